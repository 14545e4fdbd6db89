"""A guide is a list of stops, and a stop is data. docs/architecture.md describes the files."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from lab.settings import KINDS, read

Values = Mapping[str, Any]  # some settings, by name
Words = Mapping[str, str]  # a template for `ui/scene/rich.py`, in each language

EXPLORE = "explore"  # in an address, in the place of a stop


@dataclass(frozen=True)
class Option:
    """One answer to a question, and the reply that speaks to it."""

    id: str
    answer: Words
    reply: Words
    right: bool = False


@dataclass(frozen=True)
class Goal:
    """Something to achieve with the controls: one of the run's facts, within bounds."""

    fact: str
    won: Words
    lost: Words | None = None
    at_least: float = float("-inf")
    at_most: float = float("inf")

    def is_met(self, facts: Values) -> bool:
        value = facts[self.fact]
        return value is not None and self.at_least <= value <= self.at_most


@dataclass(frozen=True)
class Stop:
    """One idea: a run, the parts of the stage that show it, words, and one thing to do."""

    id: str
    title: Words
    text: Words
    ask: Words | None = None
    settings: Values = field(default_factory=dict)  # over the lesson's defaults
    panels: Sequence[Sequence[str]] = ()  # rows of ids or patterns; none means the lesson's own
    controls: Sequence[str] = ()
    handles: Sequence[str] = ()
    frees: Sequence[str] = ()  # settings that the learner may change, besides those of `controls`
    hides: Sequence[str] = ()  # the roles of marks that it does not talk about
    plays: bool = True  # else it is the first frame alone, with no transport
    verdict: bool = False
    readouts: bool = False
    options: Sequence[Option] = ()
    then: Values | None = None  # it makes the question a prediction: this runs once it is answered
    goal: Goal | None = None

    @property
    def free(self) -> frozenset[str]:
        return frozenset({*self.controls, *self.frees}) & frozenset(KINDS)

    def option(self, guess: str | None) -> Option | None:
        return next((each for each in self.options if each.id == guess), None)

    def posed(self, guess: str | None) -> Values:
        """Its settings, before or after the learner has answered."""
        return {**self.settings, **self.then} if self.then and self.option(guess) else self.settings


@dataclass(frozen=True)
class Guide:
    stops: Sequence[Stop] = ()
    opens: bool = False  # whether the lesson opens on it

    def stop(self, name: str | None) -> Stop | None:
        return next((each for each in self.stops if each.id == name), None)

    def beside(self, stop: Stop, by: int) -> Stop | None:
        """The stop so many places on. None, which is Explore, follows the last."""
        position = max(self.stops.index(stop) + by, 0)
        return self.stops[position] if position < len(self.stops) else None


def read_guide(path: Path) -> Guide:
    file = tomllib.loads(path.read_text("utf-8"))
    return Guide([_stop(**each) for each in file["stop"]], file.get("opens", True))


def _stop(
    link: str = "",
    then: str | None = None,
    option: Sequence[Values] = (),
    goal: Values | None = None,
    panels: Sequence[Any] = (),
    **plain: Any,
) -> Stop:
    return Stop(
        settings=_settings(link),
        then=None if then is None else _settings(then),
        options=[Option(**each) for each in option],
        goal=Goal(**goal) if goal else None,
        panels=[panels] if panels and isinstance(panels[0], str) else panels,
        **plain,
    )


def _settings(query: str) -> Values:
    return {name: read(name, texts) for name, texts in parse_qs(query).items()}
