"""The lessons as a site: navigation, and the way from each to the next."""

from collections.abc import Sequence

import streamlit as st

from lab.settings import LANGUAGES
from ui import page
from ui.lesson import HOME, Lesson
from ui.seat import seat
from ui.text import Text


def run(lessons: Sequence[Lesson]) -> None:
    here = seat()
    # The menu needs the language before there is a lesson to read the link for.
    asked = None if here.serial else st.query_params.get("lang")
    t = Text(asked) if asked in LANGUAGES and asked else here.visitor.view(lessons[0]).t
    pages = {lesson.id: _page(lesson, t) for lesson in lessons}
    chosen = st.navigation(list(pages.values()), position="top")
    lesson = next(lesson for lesson in lessons if pages[lesson.id] is chosen)
    here.follow_address(lesson)
    if here.visitor.view(lesson).t != t:
        here.serial += 1
        st.rerun()
    st.set_page_config(f"{t(f'{lesson.id}.name')} · Slopewalk", page.ICON, "wide")
    page.draw(here, lesson, pages)


def _page(lesson: Lesson, t: Text) -> st.Page:
    def nothing() -> None:
        """Streamlit only routes; `run` draws whichever page it chose."""

    title = t(f"{lesson.id}.name")
    return st.Page(nothing, title=title, url_path=lesson.id, default=lesson.id == HOME)
