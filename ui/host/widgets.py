"""A page's forms as Streamlit's widgets. The session's values are the truth, never a widget's."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lab.sources import Upload
from ui.events import ChangeEntry, ChangeReading, ChooseFile, RemoveFile
from ui.host.tab import Tab
from ui.host.uploads import drop_streamlits_copy
from ui.lesson import Form
from ui.scene import Control
from ui.session.files import FileForm
from ui.words import Text
from ui.words.markup import for_markdown


def fold(t: Text, heading: str, name: str) -> DeltaGenerator | None:
    """A section that folds away; and while it is open, the place for its content."""
    section = st.expander(heading, key=f"{name}_{t.language}", on_change="rerun")
    return section if section.open else None


def form(tab: Tab, t: Text, spec: Form) -> None:
    if not (section := fold(t, spec.heading, spec.setting)):
        return
    fields, answer = spec.content()
    lesson = tab.session.lesson.id  # a field may report only after the lesson has been left

    def draw(field: Control) -> None:
        key = f"{spec.setting}_{field.id}"

        def submit() -> None:
            text = st.session_state[key].strip()
            tab.send(ChangeEntry(spec.setting, field.id, text, made_in=lesson))

        _field(field, for_markdown(field.label), key, submit, width=150)

    with section.container(horizontal=True):
        for field in fields:
            draw(field)
    section.html(answer)


def file_form(tab: Tab, t: Text, spec: FileForm) -> None:
    box = f"file_{tab.files_given}"

    def chosen() -> None:
        """The session takes the file, and the box is replaced by an empty one."""
        if file := st.session_state[box]:
            tab.send(ChooseFile(Upload(file.name, file.getvalue())))
            drop_streamlits_copy(file)
            tab.files_given += 1

    def pasted() -> None:
        cells = st.session_state["cells"].encode("utf-8-sig", "replace")
        tab.send(ChooseFile(Upload(t("upload.pasted"), cells)))

    def reading(control: Control) -> None:
        key = f"reading_{control.id}_{t.language}"
        _field(
            control, control.label, key,
            lambda: tab.send(ChangeReading(control.id, st.session_state[key])), width=170,
        )  # fmt: skip

    words = f'--sw-browse: "{t("upload.browse")}"; --sw-drop: "{t("upload.drop")}"'
    st.html(f"<style>:root {{ {words} }}</style>")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.file_uploader(t("upload.file"), key=box, on_change=chosen, label_visibility="collapsed")
        if spec.name:
            name = spec.name if len(spec.name) < 30 else f"{spec.name[:28]}…"
            label = f"✕ {t('upload.remove')} {for_markdown(name)}"
            st.button(label, "remove_file", on_click=tab.send, args=(RemoveFile(),))
        with st.popover(t("upload.paste")), st.form("paste", border=False, width=420):
            st.text_area(t("upload.paste_here"), key="cells", height=200)
            st.form_submit_button(t("upload.use"), on_click=pasted)
        if spec.reading:
            with st.popover(t("upload.how")), st.container(horizontal=True, width=560):
                for control in spec.reading:
                    reading(control)
                if types := spec.column_types:
                    label, names = t("setting.column"), lambda column: types[column][0]
                    column = st.selectbox(label, types, format_func=names, key="column", width=170)
                    reading(types[column][1])
    if spec.failure:
        st.html(spec.failure)


def _field(spec: Control, label: str, key: str, on_change: Callable[[], None], width: int) -> None:
    if st.session_state.get(key) != spec.value:  # setting it would wipe what is being typed there
        st.session_state[key] = spec.value
    if spec.options:
        names = dict(spec.options)
        st.selectbox(
            label, names, format_func=names.__getitem__, key=key, on_change=on_change, width=width
        )
    else:
        st.text_input(label, key=key, placeholder=spec.hint, on_change=on_change, width=width)
