"""Settings in the address. A link is a stored format: see docs/links.md before changing it."""

from collections.abc import Mapping
from difflib import get_close_matches
from urllib.parse import urlencode

from lab.messages import Message
from lab.settings import KINDS, NOISY_LINE, READING, UPLOAD, Settings, write
from ui.lesson import AnyLesson

Query = dict[str, list[str]]

VERSION = "1"
_CELLS = ("points", "row")  # these hold values from the table, and an upload's stay out of links


def read_link(lesson: AnyLesson, query: Mapping[str, list[str]]) -> tuple[Query, list[Message]]:
    """The parameters that are settings of `lesson`, and what to say about the others."""
    given, notices = dict(query), []
    if (version := given.pop("v", [VERSION])[-1]) != VERSION:
        notices.append(Message("link.version", version=version[:20]))
    if "features" in given and "features" not in lesson.usual and "feature" in lesson.usual:
        given.setdefault("feature", given.pop("features")[:1])  # as `fit` spells it
    for name in [name for name in given if name not in lesson.usual]:
        del given[name]
        if name in KINDS:
            notices.append(Message("link.unused", name=name))
        elif close := get_close_matches(name[:40], lesson.usual, 1, 0.8):
            notices.append(Message("link.misspelt", name=name[:40], meant=close[0]))
        # Anything else was added on the way, as mail and chat programs do.
    return given, notices


def address(lesson: AnyLesson, settings: Settings) -> Query:
    """The shortest link that restores the page: only what differs from the defaults."""
    return {
        name: write(name, value)
        for name in _linked(lesson, settings)
        if (value := getattr(settings, name)) != lesson.usual[name]
    }


def spelled_link(lesson: AnyLesson, settings: Settings) -> str:
    """A query that names every setting, so that later defaults cannot change what it opens."""
    query = {"v": [VERSION]} | {
        name: write(name, value)
        for name in _linked(lesson, settings)
        if name != "step" and (value := getattr(settings, name)) is not None
    }
    return urlencode(query, doseq=True, safe=",@")


def _linked(lesson: AnyLesson, settings: Settings) -> list[str]:
    idle: tuple[str, ...] = _CELLS if settings.data == UPLOAD else READING
    if settings.data != "noisy_line":
        idle += NOISY_LINE
    return [name for name in lesson.usual if name not in idle]
