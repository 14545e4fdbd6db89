"""One browser tab: its session, the events that wait for it, and its address."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from lab.reading.options import Progress
from lab.settings import LANGUAGES
from ui.events import Event, GoTo
from ui.lesson import AnyLesson, Downloads
from ui.session import Session
from ui.session.links import Query
from ui.session.page import Page
from ui.words import Text

_PATIENCE_S = 60


@dataclass
class Tab:
    session: Session
    words: Text  # for the menu, which is drawn before there is a page
    events: list[Event] = field(default_factory=list)
    figures: Sequence[str] = ()  # those that the player has already
    unsent: Page | None = None  # kept only until its stage is drawn, since it is large
    downloads: Downloads = field(default_factory=dict)
    details: str = ""  # what stands below the stage, kept while a drag is under way
    files_given: int = 0
    _address: tuple[str, Query] | None = None  # the lesson and query that the browser has
    _arriving: bool = False
    _up_to_date: threading.Event = field(default_factory=threading.Event)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def send(self, *events: Event) -> None:
        """For the callback of any widget."""
        self._up_to_date.clear()
        self.events += events

    def answer(self, progress: Progress) -> Page:
        """The page for the events so far. Streamlit may interrupt a run, or start the next one
        beside it; neither loses an event."""
        with self._lock:
            if (events := self.events[:]) or self.unsent is None:
                page = self.unsent = self.session.handle(*events, progress=progress)
                self.words, self.downloads = page.surround.t, page.downloads
                del self.events[: len(events)]
            if not self.events:
                self._up_to_date.set()
            return self.unsent

    def download(self, name: str) -> bytes:
        """Streamlit calls this from another thread, perhaps while a change is being answered."""
        if not self._up_to_date.wait(_PATIENCE_S):
            raise TimeoutError("the last change has not been answered")
        return self.downloads[name]()

    def follow_address(self, lesson: str) -> None:
        """The address that a tab starts with is a link. After that, only its lesson counts.

        Streamlit empties the query on a click in the menu, and Back brings an old one.
        """
        query = {name: st.query_params.get_all(name) for name in st.query_params}
        moved = self._address is not None and self._address[0] != lesson
        if self._address is None:
            self.send(GoTo(lesson, query))
        elif moved:
            self.send(GoTo(lesson, query or None, returning=True))
        self._address, self._arriving = (lesson, query), moved

    def write_address(self, query: Query) -> bool:
        """False if it must wait for another run: just after a change of page, the browser may
        still be on the old path, and would put this lesson's query on the last one's address."""
        arriving, self._arriving = self._arriving, False
        if self._address != (address := (self.session.lesson.id, query)):
            if arriving:
                return False
            st.query_params.from_dict(query)
            self._address = address
        return True


def current_tab(lessons: Sequence[AnyLesson]) -> Tab:
    if "tab" not in st.session_state:
        language = "zh" if (st.context.locale or "").lower().startswith("zh") else "en"
        asked = st.query_params.get("lang", language)
        words = Text(asked if asked in LANGUAGES else language)
        st.session_state.tab = Tab(Session(lessons, language), words)
    found: Tab = st.session_state.tab
    return found
