"""What one visitor has chosen, across lessons and data sets. docs/links.md states the model."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from lab.settings import DEFAULTS, OF_DATA, OUTDATES, SHARED, TYPED
from ui.guide import Stop
from ui.lesson import WATCHING, AnyLesson, Values

Place = tuple[str, str]  # a lesson and a data set
_EVERY = ""
_GUIDE = "guide"  # in place of a data set: where the guide was left; and with a stop, what was done


class Choices:
    """Values kept by the lesson and the data set they are for; either may be every one.

    So a rate chosen for Boston waits there while the visitor looks at penguins.
    """

    def __init__(self, places: Mapping[Place, Values] | None = None) -> None:
        self.places: defaultdict[Place, dict[str, Any]] = defaultdict(dict)
        self.places.update({place: dict(values) for place, values in (places or {}).items()})

    def of(self, lesson: AnyLesson) -> dict[str, Any]:
        """Every setting that `lesson` reads: its own choices, else shared ones, else defaults.

        An open stop covers them, and so leaves them as they were.
        """
        data, values = self._data(lesson), dict(lesson.usual)
        for place in ((_EVERY, _EVERY), (_EVERY, data), (lesson.id, _EVERY), (lesson.id, data)):
            values.update(item for item in self.places[place].items() if item[0] in lesson.usual)
        if stop := self.stop(lesson):
            done = self._done_at(lesson, stop)
            values |= {**lesson.fresh, **stop.posed(done.get("guess")), **done, "stop": stop.id}
        return values

    def stop(self, lesson: AnyLesson) -> Stop | None:
        """The one that is open; none in Explore."""
        return lesson.guide.stop(self.places.get((lesson.id, _EVERY), {}).get("stop"))

    def knows(self, lesson: AnyLesson) -> bool:
        """Whether the visitor has been there."""
        return (lesson.id, _EVERY) in self.places

    def set(self, lesson: AnyLesson, values: Values, *, share: bool = True) -> None:
        """Without `share`, even shared settings change for this lesson alone, as in a preset."""
        stop = self.stop(lesson)
        for name in sorted(values, key=lambda name: name != "data"):
            data = self._data(lesson) if name in OF_DATA else _EVERY
            if stop and name not in WATCHING:
                self._done_at(lesson, stop)[name] = values[name]
            elif share and name in SHARED:
                self._outdate(lesson, name, values[name], data)
                self._drop([name], data)
                self.places[_EVERY, data][name] = values[name]
            elif values[name] != self.of(lesson)[name]:
                self.places[lesson.id, data][name] = values[name]

    def reset(self, lesson: AnyLesson, name: str) -> None:
        """Back to the default, here and in the lessons that share it."""
        if (stop := self.stop(lesson)) and name not in WATCHING:
            done = self._done_at(lesson, stop)
            done.pop(name, None)
            if name == "step":  # a stop that opens paused plays once something is changed
                done[name] = None
            return
        data = self._data(lesson) if name in OF_DATA else _EVERY
        self._outdate(lesson, name, DEFAULTS[name], data)
        for scope in (_EVERY, lesson.id):
            self.places[scope, data].pop(name, None)

    def open_stop(self, lesson: AnyLesson, stop: Stop | None, kept: Iterable[str] = TYPED) -> None:
        """Afresh, but for what was typed there; or, with None, leave the guide."""
        self.places[lesson.id, _EVERY].pop("stop", None)
        if stop:
            for place in (_EVERY, _GUIDE):
                self.places[lesson.id, place]["stop"] = stop.id
            done = self._done_at(lesson, stop)
            for name in done.keys() - kept:
                del done[name]

    def last_stop(self, lesson: AnyLesson) -> Stop | None:
        """Where the guide was left, or else its first stop."""
        first = next(iter(lesson.guide.stops), None)
        return lesson.guide.stop(self.places[lesson.id, _GUIDE].get("stop")) or first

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

    def _done_at(self, lesson: AnyLesson, stop: Stop) -> dict[str, Any]:
        return self.places[lesson.id, f"{_GUIDE}/{stop.id}"]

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
