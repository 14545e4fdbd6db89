"""Taking a visitor's file, and letting them say how it is to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import get_args

from lab.defaults import target_of
from lab.messages import Refusal
from lab.reading.options import Options, Progress, options_of
from lab.settings import ENCODINGS, SEPARATORS, UPLOAD, Settings, read
from lab.sources import Upload
from lab.table import ColumnType, Table
from ui.events import ChangeReading
from ui.lesson import AnyLesson
from ui.scene import Control
from ui.session.visitor import Rejected, Visitor
from ui.view import View
from ui.words import Text
from ui.words.markup import message_box

_FOR_ANY = {"decimal": ("point", "comma"), "date_order": ("dmy", "mdy")}
_FOR_TEXT = {"separator": tuple(SEPARATORS), **_FOR_ANY, "encoding": ENCODINGS}


@dataclass(frozen=True)
class FileForm:
    """What stands beside the box for a file. Each control sends a `ChangeReading`."""

    failure: str  # why the last file could not be used, as markup
    reading: Sequence[Control]
    column_types: Mapping[str, tuple[str, Control]]  # each column's name and menu, by position


def choose(visitor: Visitor, lesson: AnyLesson, upload: Upload | None, progress: Progress) -> None:
    """A new file is read afresh, unless a link that was waiting for it says how."""
    visitor.rejected, visitor.choosing_file = None, True
    if upload:
        options = Options() if visitor.upload else options_of(visitor.view(lesson).settings)
        _try(visitor, lesson, upload, options, progress)


def change_reading(
    visitor: Visitor, lesson: AnyLesson, event: ChangeReading, progress: Progress
) -> None:
    """For the file that was rejected, if there is one; else for the one in use."""
    name, texts, rejected = event.setting, [event.text], visitor.rejected
    if name == "missing":
        texts = [mark.strip() for mark in event.text.split(";")]
    elif name == "types":  # "@2=date" declares a column's type, and "@2=" takes that back
        column, _, kind = event.text.rpartition("=")
        declared = visitor.view(lesson).settings.types
        texts = [each for each in declared if not each.startswith(f"{column}=")]
        texts.append(event.text if kind else "")
    if not rejected:
        visitor.change(lesson, {name: texts})
        return
    try:
        options = replace(rejected.options, **{name: read(name, texts)})
    except Refusal as refusal:
        visitor.rejected = replace(rejected, why=refusal.message)
    else:
        _try(visitor, lesson, rejected.upload, options, progress)


def file_form(visitor: Visitor, view: View) -> FileForm:
    t, options = view.t, options_of(view.settings)
    if rejected := visitor.rejected:
        why = t("upload.failed", name=rejected.upload.name, why=rejected.why)
        return FileForm(message_box(why, "bad"), _reading(t, rejected.options, ()), {})
    if not (view.settings.data == UPLOAD and view.upload):
        return FileForm("", [], {})
    table = view.upload.last_table
    sheets = table.origin.sheets if table and table.origin else ()
    return FileForm("", _reading(t, options, sheets), _types(t, options, table) if table else {})


def _try(
    visitor: Visitor, lesson: AnyLesson, upload: Upload, options: Options, progress: Progress
) -> None:
    """Only a file that can be used replaces the data that the visitor had."""
    try:
        target_of(upload.table(options, progress), Settings())
    except Refusal as refusal:
        visitor.rejected = Rejected(upload, options, refusal.message)
    else:
        visitor.take(lesson, upload, asdict(options))


def _reading(t: Text, options: Options, sheets: Sequence[str]) -> list[Control]:
    menus = {"sheet": [(f"@{i}", name) for i, name in enumerate(sheets, 1)]} if sheets else {}
    for name, ids in (_FOR_ANY if sheets else _FOR_TEXT).items():
        menus[name] = [(each, t.get(f"option.{name}.{each}", each)) for each in ids]
    controls, auto = [], ("", t("option.auto"))
    for name, choices in menus.items():
        value = getattr(options, name) if getattr(options, name) in dict(choices) else ""
        controls.append(Control("menu", name, t(f"setting.{name}"), value, [auto, *choices]))
    line = "" if options.header_row is None else str(options.header_row)
    return controls + [
        Control("text", name, t(f"setting.{name}"), text, hint=t(f"upload.hint.{name}"))
        for name, text in (("header_row", line), ("missing", "; ".join(options.missing)))
    ]


def _types(t: Text, options: Options, table: Table) -> dict[str, tuple[str, Control]]:
    kinds = {"": t("option.auto")} | {
        each: t(f"option.type.{each}") for each in get_args(ColumnType)
    }
    declared, menus = {entry.rpartition("=")[0] for entry in options.types}, {}
    for column in table.columns:
        name = table.reference(column)
        value = f"{name}={column.type if name in declared else ''}"
        choices = [(f"{name}={kind}", label) for kind, label in kinds.items()]
        menus[name] = column.name, Control("menu", "types", t("setting.types"), value, choices)
    return menus
