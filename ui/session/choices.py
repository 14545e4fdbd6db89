"""What one visitor has chosen, across lessons and data sets. docs/links.md states the model."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from lab.settings import DEFAULTS, OF_DATA, OUTDATES, SHARED
from ui.lesson import WATCHING, AnyLesson, Values

Place = tuple[str, str]  # a lesson and a data set
_EVERY = ""
_ATTEMPT = "challenge"  # in place of a data set: what was done in a lesson's open challenge


class Choices:
    """Values kept by the lesson and the data set they are for; either may be every one.

    So a rate chosen for Boston waits there while the visitor looks at penguins.
    """

    def __init__(self, places: Mapping[Place, Values] | None = None) -> None:
        self.places: defaultdict[Place, dict[str, Any]] = defaultdict(dict)
        self.places.update({place: dict(values) for place, values in (places or {}).items()})

    def of(self, lesson: AnyLesson) -> dict[str, Any]:
        """Every setting that `lesson` reads: its own choices, else shared ones, else defaults.

        An open challenge covers them, and so leaves them as they were.
        """
        data, values = self._data(lesson), dict(lesson.usual)
        for place in ((_EVERY, _EVERY), (_EVERY, data), (lesson.id, _EVERY), (lesson.id, data)):
            values.update(item for item in self.places[place].items() if item[0] in lesson.usual)
        attempt = self.places[lesson.id, _ATTEMPT]
        if challenge := lesson.challenge(attempt.get("challenge")):
            then = challenge.then if attempt.get("guess") else {}
            values |= {**lesson.fresh, **challenge.setup, **then, **attempt}
        return values

    def knows(self, lesson: AnyLesson) -> bool:
        """Whether the visitor has been there."""
        return (lesson.id, _EVERY) in self.places

    def set(self, lesson: AnyLesson, values: Values, *, share: bool = True) -> None:
        """Without `share`, even shared settings change for this lesson alone, as in a preset."""
        attempt = self.places[lesson.id, _ATTEMPT]
        for name in sorted(values, key=lambda name: name != "data"):
            data = self._data(lesson) if name in OF_DATA else _EVERY
            if attempt and name not in WATCHING:
                attempt[name] = values[name]
            elif share and name in SHARED:
                self._outdate(lesson, name, values[name], data)
                self._drop([name], data)
                self.places[_EVERY, data][name] = values[name]
            elif values[name] != self.of(lesson)[name]:
                self.places[lesson.id, data][name] = values[name]

    def reset(self, lesson: AnyLesson, name: str) -> None:
        """Back to the default, here and in the lessons that share it."""
        if (attempt := self.places[lesson.id, _ATTEMPT]) and name not in WATCHING:
            attempt.pop(name, None)
            return
        data = self._data(lesson) if name in OF_DATA else _EVERY
        self._outdate(lesson, name, DEFAULTS[name], data)
        for scope in (_EVERY, lesson.id):
            self.places[scope, data].pop(name, None)

    def attempt(self, lesson: AnyLesson, challenge: str | None) -> None:
        """Open a challenge afresh; or, with None, leave it."""
        self.places[lesson.id, _ATTEMPT] = {"challenge": challenge} if challenge else {}

    def replace_feature(self, lesson: AnyLesson, old: str, new: str) -> None:
        """In every lesson that has column `old` of this lesson's data as a feature."""
        data = self._data(lesson)
        for values in [values for place, values in self.places.items() if place[1] == data]:
            if values.get("feature") == old:
                values["feature"] = new
            if features := values.get("features"):
                values["features"] = tuple(new if each == old else each for each in features)

    def forget(self, data: str) -> None:
        """Drop all that was chosen for one data set, and the choice of it."""
        for place, values in self.places.items():
            if place[1] == data:
                values.clear()
            elif values.get("data") == data:
                del values["data"]

    def _outdate(self, lesson: AnyLesson, name: str, value: Any, data: str) -> None:
        """A new shared value outdates what other lessons built on the old."""
        if name in SHARED and value != self.places[_EVERY, data].get(name, DEFAULTS[name]):
            self._drop(OUTDATES.get(name, ()), self._data(lesson), but=(lesson.id, _EVERY))

    def _drop(self, names: Iterable[str], data: str, but: tuple[str, ...] = ()) -> None:
        """For one data set, from every lesson `but` some."""
        for (scope, kept_for), values in self.places.items():
            if scope not in but and kept_for == data:
                for name in names:
                    values.pop(name, None)

    def _data(self, lesson: AnyLesson) -> str:
        if "data" not in lesson.usual:
            return _EVERY
        shared = self.places[_EVERY, _EVERY].get("data", lesson.usual["data"])
        return str(self.places[lesson.id, _EVERY].get("data", shared))
