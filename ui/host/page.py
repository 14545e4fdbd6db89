"""A session's page in Streamlit's elements, from top to bottom."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from lab.reading.options import Progress
from ui.host import assets, player, widgets
from ui.host.tab import Tab, current_tab
from ui.lesson import HOME, AnyLesson
from ui.player import styles
from ui.session.page import MARK, Surround, menu
from ui.words.markup import tag


def draw(lessons: Sequence[AnyLesson]) -> None:
    """One run of the whole script."""
    tab = current_tab(lessons)
    menu_words = tab.words
    routes = {id: _route(id, name) for id, name in menu(lessons, menu_words).items()}
    chosen = st.navigation(list(routes.values()), position="top")
    path = next(name for name in routes if routes[name] is chosen)
    tab.follow_address(path)

    heading = st.container(key="heading", horizontal=True, vertical_alignment="center")
    above = st.container(key="above")
    page = tab.answer(_progress_bar(tab))
    if page.lesson != path:
        st.switch_page(routes[page.lesson])
    around = page.surround
    if around.t != menu_words:
        st.rerun()
    st.set_page_config(around.title, MARK, "wide")
    sheets = [
        styles(),
        f':root {{ --sw-menu: "{around.t("guide.menu")}" }}',
        assets.text("host.css"),
        assets.text("presenter.css") if around.present else "",
    ]
    st.html(f"<style>{''.join(sheets)}</style>")
    heading.html(around.heading)
    for name, action in around.switches.items():
        heading.button(action.label, name, type="tertiary", on_click=tab.send, args=(action.event,))
    if start := around.start:
        above.button(start.label, "start", type="primary", on_click=tab.send, args=(start.event,))
    if around.file_form:
        with above:
            widgets.file_form(tab, around.t, around.file_form)

    _stage(tab, around)
    _teaching(tab, around)
    with st.container(key="contents"):
        for lesson, label in around.contents.items():
            st.page_link(routes[lesson], label=label)
    if around.credit:
        st.html(around.credit)
    if around.takeaway:
        st.html(around.takeaway)
    for lesson, label in around.onward.items():
        st.page_link(routes[lesson], label=label)


@st.fragment
def _stage(tab: Tab, around: Surround) -> None:
    """Most events rerun only this."""
    page = tab.answer(_progress_bar(tab))
    if page.surround != around:
        st.rerun()
    written = page.stage.live or tab.write_address(page.address)
    player.draw(tab, replace(page.stage, again=not written))
    tab.unsent = None
    if around.present:
        return
    # The stage is already on its way, so the picture never waits for scikit-learn.
    if not page.stage.live:
        tab.details = page.details()
    st.html(tab.details or tag("div"))
    if page.form:
        widgets.form(tab, around.t, page.form)


def _teaching(tab: Tab, around: Surround) -> None:
    t = around.t
    if around.code and (fold := widgets.fold(t, t("page.code"), "code")):
        for path, source in around.code:
            fold.caption(f"`{path}`")
            fold.code(source, "python")
    if around.downloads and (fold := widgets.fold(t, t("page.take_away"), "downloads")):
        row = fold.container(horizontal=True)
        for name, label in around.downloads.items():
            file = f"slopewalk-{tab.session.lesson.id}-{name}"
            row.download_button(
                label, partial(tab.download, name), file, key=name, on_click="ignore"
            )
        fold.caption(t("download.about"))


def _route(lesson: str, name: str) -> st.Page:
    def nothing() -> None:
        """Streamlit only routes; `draw` draws whichever lesson it chose."""

    return st.Page(nothing, title=name, url_path=lesson, default=lesson == HOME)


def _progress_bar(tab: Tab) -> Progress:
    """It appears here, and only if a file is being read."""
    place = st.empty()
    return lambda share: (
        place.progress(share, tab.words("upload.reading")) if share < 1 else place.empty()
    )
