"""What one visitor has chosen, across lessons and data sets."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from lab.settings import DEFAULTS, DISPLAY, OF_DATA, OUTDATES, SHARED
from ui.lesson import AnyLesson, Values

_EVERY = ""


class Choices:
    """Values kept by the lesson and the data set they are for; either may be every one.

    So a rate chosen for Boston waits there while the visitor looks at penguins.
    """

    def __init__(self) -> None:
        self._values: defaultdict[tuple[str, str], dict[str, Any]] = defaultdict(dict)

    def of(self, lesson: AnyLesson) -> dict[str, Any]:
        """Every setting that `lesson` reads: its own choices, else shared ones, else defaults."""
        data, values = self._data(lesson), dict(lesson.usual)
        for place in ((_EVERY, _EVERY), (_EVERY, data), (lesson.id, _EVERY), (lesson.id, data)):
            values.update(item for item in self._values[place].items() if item[0] in lesson.usual)
        return values

    def set(self, lesson: AnyLesson, values: Values, *, share: bool = True) -> None:
        """Without `share`, even shared settings change for this lesson alone, as in a preset."""
        for name in sorted(values, key=lambda name: name != "data"):
            data = self._data(lesson) if name in OF_DATA else _EVERY
            scope = _EVERY if share and name in SHARED else lesson.id
            if scope == _EVERY:
                self._outdate(lesson, name, values[name], data)
                self._drop([name], data)
            self._values[scope, data][name] = values[name]

    def reset(self, lesson: AnyLesson, name: str) -> None:
        """Back to the default, here and in the lessons that share it."""
        data = self._data(lesson) if name in OF_DATA else _EVERY
        self._outdate(lesson, name, DEFAULTS[name], data)
        for scope in (_EVERY, lesson.id):
            self._values[scope, data].pop(name, None)

    def forget(self, data: str) -> None:
        """Drop all that was chosen for one data set."""
        for place, values in self._values.items():
            if place[1] == data:
                values.clear()

    def _outdate(self, lesson: AnyLesson, name: str, value: Any, data: str) -> None:
        """A new shared value outdates what other lessons built on the old, challenges included."""
        old = self._values[_EVERY, data].get(name, DEFAULTS[name])
        if name in SHARED - DISPLAY and value != old:
            self._drop(OUTDATES.get(name, ()), self._data(lesson), but=(lesson.id, _EVERY))
            self._drop(("challenge", "guess"), None, but=(lesson.id,))

    def _drop(self, names: Iterable[str], data: str | None, but: tuple[str, ...] = ()) -> None:
        """From every lesson `but` some, for one data set or, with None, for any."""
        for (scope, kept_for), values in self._values.items():
            if scope not in but and data in (None, kept_for):
                for name in names:
                    values.pop(name, None)

    def _data(self, lesson: AnyLesson) -> str:
        if "data" not in lesson.usual:
            return _EVERY
        shared = self._values[_EVERY, _EVERY].get("data", lesson.usual["data"])
        return str(self._values[lesson.id, _EVERY].get("data", shared))
