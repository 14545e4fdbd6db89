"""Everything that a visitor can do. `Session.handle` answers these with a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from lab.sources import Upload

Changes = Mapping[str, list[str]]  # settings, as text
Points = Sequence[Sequence[float]]


@dataclass(frozen=True, kw_only=True)
class Event:
    """By itself, it only asks for the page. An `id` that was seen before changes nothing."""

    id: str | None = None
    made_in: str | None = None  # the lesson that was on screen, which may since have been left
    live: bool | None = None  # a drag is under way, and another event will follow at once


@dataclass(frozen=True)
class Change(Event):
    settings: Changes
    replay: bool | None = None  # play from the start, even if the run stays the same
    this_lesson: bool | None = None  # even settings that would follow the visitor stay here


@dataclass(frozen=True)
class Gesture(Event):
    """A drag or a click on a chart, in the chart's units."""

    name: str
    points: Points


@dataclass(frozen=True)
class OpenExample(Event):
    name: str  # of a preset


@dataclass(frozen=True)
class OpenStop(Event):
    """A stop of a guide, or `explore`. With no name, the stop that was left last, or the first."""

    name: str | None = None
    lesson: str | None = None  # if not the one on show


@dataclass(frozen=True)
class Turn(Event):
    """A clicker's Next or Back in a guide. It counts from wherever earlier events have led."""

    by: int


@dataclass(frozen=True)
class Share(Event):
    address: str
    copied: bool


@dataclass(frozen=True)
class GoTo(Event):
    """A lesson, as the visitor left it; or, with a `link`, as that says."""

    lesson: str
    link: Changes | None = None
    returning: bool = False  # by Back or Forward: the link may be older than their choices


@dataclass(frozen=True)
class Restore(Event):
    """The tab had another session before this one, which left it this `Stage.memory`."""

    memory: str


@dataclass(frozen=True)
class ChangeEntry(Event):
    """One field of a lesson's `Form` or of a sheet: a `key=text` entry of `setting`."""

    setting: str
    key: str
    text: str


@dataclass(frozen=True)
class ChooseFile(Event):
    upload: Upload


@dataclass(frozen=True)
class RemoveFile(Event):
    """The file that could not be read, if there is one; else the one in use."""


@dataclass(frozen=True)
class ChangeReading(Event):
    """One field of the form on how the file is read."""

    setting: str
    text: str


PlayerEvent = (
    Event | Change | ChangeEntry | Gesture | OpenExample | OpenStop | Turn | Share | Restore
)


def from_json(fields: Mapping[str, Any]) -> Event:
    """An event as the player sends it: its fields, and the name of its class as `type`."""
    kinds: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(PlayerEvent)}
    return kinds[fields["type"]](**{name: fields[name] for name in fields.keys() - {"type"}})
