"""A panel in which the learner types. Its `html` is from `rich.py`, with no live numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ui.events import Change


@dataclass(frozen=True)
class Feedback:
    """What is said of the text, with a button if something other than the text should change."""

    tone: Literal["good", "wait", "bad", "plain"]
    html: str
    marked: tuple[int, int] | None = None  # from one character of the text up to another
    button: str | None = None
    event: Change | None = None


@dataclass(frozen=True)
class Help:
    """One of the tabs beside the text."""

    label: str
    html: str


@dataclass(frozen=True)
class Editor:
    """Its text becomes setting `id` when the learner runs it."""

    id: str
    value: str
    place: str  # such as a stop; text that has not been run stays where it was typed
    longest: int
    blank: str  # what stands where something is to be filled in
    feedback: Feedback
    helps: Sequence[Help]
    words: Mapping[str, str]  # `run`, `undo`, and as HTML `too_long`
    opening: str | None = None  # a fixed line, under which the text is indented
    fixed: bool = False  # it can be read, but not changed
