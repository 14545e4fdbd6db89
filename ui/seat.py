"""One browser tab: its visitor, and where its conversation with the player has got to."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from lab.messages import Message
from lab.reading.options import Options
from lab.settings import Settings
from lab.sources import Upload
from ui import links
from ui.lesson import Lesson
from ui.markup import Html
from ui.scene import Changes
from ui.visitor import Visitor


@dataclass
class Seat:
    visitor: Visitor
    event: dict[str, Any] = field(default_factory=dict)  # from the player, not yet answered
    answered: str | None = None
    serial: int = 0
    details: Html = field(
        default_factory=Html
    )  # what stands below the stage, kept while a drag is under way
    surround: object = None  # what the rest of the page was drawn for
    refused: tuple[Upload, Options, Message] | None = None  # a file that could not be read so
    _address: tuple[str, links.Query] | None = None
    _touched: bool = False
    _arriving: bool = False

    def change(self, lesson: Lesson, changes: Changes) -> None:
        """For the callback of any control."""
        self._touched = True
        self.visitor.change(lesson, changes)

    def follow_address(self, lesson: Lesson) -> None:
        """Open the link, if the address is not the one we wrote: a new visit, or Back.

        Streamlit empties the query on a change of page, and a control may be used before the
        browser has our last address. Neither is a link.
        """
        query, before = _query(), self._address
        moved = before is not None and before[0] != lesson.id
        self._arriving = moved
        if moved:
            self.visitor.notices = []
        if not (self._touched or before == (lesson.id, query) or (moved and not query)):
            self.visitor.open_link(lesson, query)
        self._address = lesson.id, query

    def write_address(self, lesson: Lesson, settings: Settings) -> bool:
        """False if it must wait for another run: just after a change of page, the browser may
        still be on the old path, and would put this lesson's query on the last one's address."""
        query, arriving = links.address(lesson, settings), self._arriving
        self._touched = self._arriving = False
        if self._address != (lesson.id, query):
            if arriving:
                return False
            st.query_params.from_dict(query)
            self._address = lesson.id, query
        return True


def seat() -> Seat:
    if "seat" not in st.session_state:
        chinese = (st.context.locale or "").lower().startswith("zh")
        st.session_state.seat = Seat(Visitor("zh" if chinese else "en"))
    found: Seat = st.session_state.seat
    return found


def _query() -> links.Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}
