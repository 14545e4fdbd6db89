"""A lesson on the page, from top to bottom."""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from lab.messages import Refusal
from lab.settings import LANGUAGES, UPLOAD, write
from ui import stage, takeaways, uploading
from ui.files import styles
from ui.lesson import HOME, Lesson, Shown
from ui.markup import tag
from ui.seat import Seat
from ui.text import Text
from ui.view import View

# As an address of its own, so that nothing is fetched from elsewhere to draw it.
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="none">'
    '<path d="M3 4Q16 50 29 4" stroke="#1d5fc2" stroke-width="4"/>'
    '<circle cx="9" cy="18" r="6" fill="#c74a00"/></svg>'
)


@dataclass(frozen=True)
class Surround:
    """What the page around the stage depends on. While it stays the same, only the stage reruns."""

    t: Text
    present: bool
    data: str
    reading: object
    code: tuple[Callable[..., Any], ...] = ()
    downloads: tuple[str, ...] = ()


def draw(seat: Seat, lesson: Lesson, pages: Mapping[str, st.Page]) -> None:
    view = seat.visitor.view(lesson)
    t, present = view.t, view.settings.present
    st.html(f"<style>{styles('host', *['presenter'] * present)}</style>")
    _heading(seat, lesson, view)
    with st.container(key="above"):
        if lesson.uploads or (view.settings.data == UPLOAD and not view.upload):
            uploading.offer(seat, lesson)
    seat.surround = None
    _stage(seat, lesson, pages["data"])
    if present or not isinstance(around := seat.surround, Surround):
        return
    if lesson.id == HOME:
        _contents(t, pages)
    else:
        _teach(seat, lesson, t, around)
    if around.data == "boston" and ("data" in lesson.usual or lesson.id == HOME):
        st.caption(t.get("prose.boston"))
    ids = list(pages)
    if lesson.id != HOME:
        st.html(
            tag("p.sw-takeaway", tag("strong", t("page.takeaway")), " ", t(f"{lesson.id}.takeaway"))
        )
        following = "line" if lesson.id == ids[-1] else ids[ids.index(lesson.id) + 1]
        st.page_link(pages[following], label=t("page.next", question=t(f"{following}.question")))


def _heading(seat: Seat, lesson: Lesson, view: View) -> None:
    t, present = view.t, view.settings.present
    other = next(language for language in LANGUAGES if language != t.language)
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        lead = tag("p", t("home.lead")) if lesson.id == HOME and not present else ""
        st.html(tag("div.sw-heading", tag("h1", t(f"{lesson.id}.question")), lead, lang=t.language))
        buttons = {
            "lang": (Text(other)("language"), other),
            "present": (t("page.leave_present" if present else "page.present"), not present),
        }
        for name, (label, value) in buttons.items():
            changes = {name: write(name, value)}
            st.button(
                label, key=name, type="tertiary", on_click=seat.change, args=(lesson, changes)
            )


@st.fragment
def _stage(seat: Seat, lesson: Lesson, data_page: st.Page) -> None:
    live, status = bool(seat.event.get("live")), st.empty()
    try:
        view, shown = seat.visitor.show(
            lesson, live=live, progress=uploading.meter(seat, lesson, status)
        )
    except Refusal as refusal:
        view = seat.visitor.view(lesson)
        _settle(seat, lesson, view, None)
        status.html(tag("p.sw-result", view.t.say(refusal.message), data_tone="bad", role="alert"))
        if not lesson.uploads:
            st.page_link(data_page, label=view.t("page.to_data"))
        return
    stage.play(seat, lesson, view, shown, again=not _settle(seat, lesson, view, shown))
    if view.settings.present:
        return
    # The stage is already on its way, so the picture never waits for scikit-learn.
    if not live:
        undecided = lesson.challenge(view.settings) and view.settings.guess is None
        seat.details = tag(
            "div.sw-details", "" if undecided else shown.details(), lang=view.t.language
        )
    st.html(seat.details)
    if lesson.below:
        lesson.below(view, shown, partial(seat.change, lesson))


def _settle(seat: Seat, lesson: Lesson, view: View, shown: Shown | None) -> bool:
    """Bring the rest of the page into line with the stage, and the address if it can be yet."""
    settings = view.settings
    around = Surround(
        view.t,
        settings.present,
        settings.data,
        uploading.state(view),
        tuple(shown.code) if shown else (),
        takeaways.offered(shown) if shown else (),
    )
    if seat.surround is not None and seat.surround != around:
        st.rerun()
    seat.surround = around
    return view.live or seat.write_address(lesson, settings)


def _contents(t: Text, pages: Mapping[str, st.Page]) -> None:
    with st.container(key="contents"):
        for name, link in list(pages.items())[1:]:
            st.page_link(link, label=f"**{t(f'{name}.name')}**　{t(f'{name}.question')}")


def _teach(seat: Seat, lesson: Lesson, t: Text, around: Surround) -> None:
    with st.container(key="prose"):
        st.markdown(t.get(f"prose.{lesson.id}"))
    if lesson.challenges:
        st.html(tag("h2.sw-subheading", t("challenge.heading_list")))
        with st.container(horizontal=True):
            for challenge in lesson.challenges:
                changes = {"open": [challenge.id]}
                label, key = t(f"challenge.{challenge.id}.name"), f"challenge_{challenge.id}"
                st.button(label, key=key, on_click=seat.change, args=(lesson, changes))
    if around.code:
        fold = st.expander(t("page.code"), key=f"code_{t.language}", on_change="rerun")
        for function in around.code if fold.open else ():
            fold.caption(f"`{function.__module__.replace('.', '/')}.py`")
            fold.code(textwrap.dedent(inspect.getsource(function)), "python")
    if around.downloads:
        fold = st.expander(t("page.take_away"), key=f"take_{t.language}", on_change="rerun")
        if fold.open:
            with fold.container(horizontal=True):
                for name in around.downloads:
                    make = partial(takeaways.make, name, lesson, seat.visitor)
                    file, label = (
                        f"slopewalk-{lesson.id}-{name}",
                        t(f"download.{name.replace('.', '_')}"),
                    )
                    st.download_button(label, make, file, key=name, on_click="ignore")
            fold.caption(t("download.about"))
