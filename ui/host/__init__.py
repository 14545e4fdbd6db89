"""Streamlit as a host: it carries events to a session, and draws the page that comes back."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from ui.host import assets, page, patches
from ui.host.tab import current_tab
from ui.lesson import HOME, AnyLesson
from ui.words import Text


def server_options() -> dict[str, Any]:
    """For `st.App`, which Streamlit expects to find in `app.py` itself."""
    patches.keep_uploads_in_memory()
    shell = Middleware(patches.AmendedShell)
    return {"routes": [assets.ROUTE], "middleware": [shell], "lifespan": assets.warm_up}


def run(lessons: Sequence[AnyLesson]) -> None:
    """One run of the whole script."""
    tab = current_tab(lessons)
    t = tab.words
    routes = {lesson.id: _route(lesson.id, t) for lesson in lessons}
    chosen = st.navigation(list(routes.values()), position="top")
    tab.follow_address(next(name for name in routes if routes[name] is chosen))
    page.draw(tab, routes, t)


def _route(lesson: str, t: Text) -> st.Page:
    def nothing() -> None:
        """Streamlit only routes; `run` draws whichever lesson it chose."""

    return st.Page(nothing, title=t(f"{lesson}.name"), url_path=lesson, default=lesson == HOME)
