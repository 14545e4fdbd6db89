"""Taking a file or pasted cells, and letting the visitor say how they are to be read."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any, get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lab.defaults import target_of
from lab.messages import Refusal
from lab.reading.options import Options, Progress, options_of
from lab.settings import ENCODINGS, SEPARATORS, UPLOAD, Settings, read, write
from lab.sources import Upload
from lab.table import ColumnType, Table
from ui.lesson import Lesson
from ui.markup import tag
from ui.seat import Seat
from ui.text import Text
from ui.view import View

_WAITING = "waiting_upload"  # set by a callback, and read where progress can be shown
_CHOICES = {
    "separator": tuple(SEPARATORS),
    "decimal": ("point", "comma"),
    "date_order": ("dmy", "mdy"),
    "encoding": ENCODINGS,
}


def offer(seat: Seat, lesson: Lesson) -> None:
    t = seat.visitor.view(lesson).t
    words = f'--sw-browse: "{t("upload.browse")}"; --sw-drop: "{t("upload.drop")}"'
    st.html(f"<style>:root {{ {words} }}</style>")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.file_uploader(
            t("upload.file"),
            key="file",
            on_change=_chose_file,
            args=(seat, lesson),
            label_visibility="collapsed",
        )
        with st.popover(t("upload.paste")), st.form("paste", border=False, width=420):
            st.text_area(t("upload.paste_here"), key="cells", height=200)
            st.form_submit_button(t("upload.use"), on_click=_pasted, args=(seat, lesson))
        options = st.container(width="content")
    status = st.empty()
    if waiting := st.session_state.pop(_WAITING, None):
        _try(seat, lesson, waiting[0], waiting[1], meter(seat, lesson, status))
    view = seat.visitor.view(lesson)
    if seat.refused:
        upload, _, why = seat.refused
        text = t("upload.failed", name=upload.name, why=why)
        status.html(tag("p.sw-result", text, data_tone="bad", role="alert"))
    if seat.refused or (view.settings.data == UPLOAD and view.upload):
        with options.popover(t("upload.how")):
            _reading_options(seat, lesson, view)


def meter(seat: Seat, lesson: Lesson, status: DeltaGenerator) -> Progress:
    """A progress bar that appears only if a file is being read."""

    def show(share: float) -> None:
        if share >= 1:
            status.empty()
        else:
            status.progress(share, seat.visitor.view(lesson).t("upload.reading"))

    return show


def state(view: View) -> object:
    """What `offer` depends on."""
    return options_of(view.settings) if view.settings.data == UPLOAD else None


def _chose_file(seat: Seat, lesson: Lesson) -> None:
    seat.refused = None
    if file := st.session_state["file"]:
        _queue(seat, lesson, Upload(file.name, file.getvalue()))


def _pasted(seat: Seat, lesson: Lesson) -> None:
    name = seat.visitor.view(lesson).t("upload.pasted")
    _queue(seat, lesson, Upload(name, st.session_state["cells"].encode("utf-8-sig", "replace")))


def _queue(seat: Seat, lesson: Lesson, upload: Upload) -> None:
    """A new file is read afresh, unless a link that was waiting for it says how."""
    seat.change(lesson, {})
    view = seat.visitor.view(lesson)
    st.session_state[_WAITING] = upload, Options() if view.upload else options_of(view.settings)


def _try(seat: Seat, lesson: Lesson, upload: Upload, options: Options, progress: Progress) -> None:
    """Only a file that can be used replaces the data that the visitor had."""
    try:
        target_of(upload.table(options, progress), Settings())
    except Refusal as refusal:
        seat.refused = upload, options, refusal.message
    else:
        seat.refused = None
        seat.visitor.take(lesson, upload, asdict(options))


def _reading_options(seat: Seat, lesson: Lesson, view: View) -> None:
    t = view.t
    upload, options = seat.refused[:2] if seat.refused else (view.upload, options_of(view.settings))
    table = None if seat.refused or not upload else upload.last_table

    def apply(name: str, texts: list[str]) -> None:
        if not seat.refused:
            seat.change(lesson, {name: texts})
            return
        seat.change(lesson, {})
        try:
            st.session_state[_WAITING] = upload, replace(options, **{name: read(name, texts)})
        except Refusal as refusal:
            seat.refused = seat.refused[0], options, refusal.message

    sheets = table.origin.sheets if table and table.origin else ()
    menus = {"sheet": {f"@{i}": name for i, name in enumerate(sheets, 1)}} if sheets else {}
    for name, ids in _CHOICES.items():
        if not sheets or name in ("decimal", "date_order"):
            menus[name] = {each: t.get(f"option.{name}.{each}", each) for each in ids}
    with st.container(horizontal=True, width=560):
        for name, labels in menus.items():
            value = getattr(options, name) or ""
            _menu(t, name, {"": t("option.auto"), **labels}, value, lambda v, n=name: apply(n, [v]))
        line = "" if options.header_row is None else write("header_row", options.header_row)[0]
        _box(t, "header_row", line, lambda text: apply("header_row", [text]))
        marks = "; ".join(options.missing)
        _box(
            t, "missing", marks, lambda text: apply("missing", [m.strip() for m in text.split(";")])
        )
        if table:
            _column_type(t, table, options, partial(apply, "types"))


def _column_type(
    t: Text, table: Table, options: Options, apply: Callable[[list[str]], None]
) -> None:
    names = {table.reference(column): column.name for column in table.columns}
    chosen = st.selectbox(
        t("setting.column"), names, format_func=names.__getitem__, key="column", width=170
    )
    others = [entry for entry in options.types if not entry.startswith(f"{chosen}=")]
    types = {kind: t(f"option.type.{kind}") for kind in get_args(ColumnType)}
    _menu(
        t,
        "types",
        {"": t("option.auto"), **types},
        table.column(chosen).type if len(others) < len(options.types) else "",
        lambda kind: apply([*others, f"{chosen}={kind}"] if kind else others or [""]),
    )


def _menu(
    t: Text, name: str, labels: dict[str, str], value: str, apply: Callable[..., None]
) -> None:
    key = _showing(t, name, value if value in labels else "")
    st.selectbox(
        t(f"setting.{name}"),
        labels,
        format_func=labels.__getitem__,
        key=key,
        width=170,
        on_change=lambda: apply(st.session_state[key]),
    )


def _box(t: Text, name: str, value: str, apply: Callable[[str], None]) -> None:
    key = _showing(t, name, value)
    st.text_input(
        t(f"setting.{name}"),
        key=key,
        width=170,
        placeholder=t(f"upload.hint.{name}"),
        on_change=lambda: apply(st.session_state[key]),
    )


def _showing(t: Text, name: str, value: Any) -> str:
    """The key of a widget that shows `value`. The settings are the truth, never the widget."""
    key = f"reading_{name}_{t.language}"
    st.session_state[key] = value
    return key
