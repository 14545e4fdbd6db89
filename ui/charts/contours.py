"""Contours as on a map: at even, round values of J, shaded by depth, with their values on them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import Array
from ui.scene import Mark, Span, still
from ui.scene.figures import Spec, round_step
from ui.words.numbers import number

_DEEPEST = 0.6  # the sum of the opacities that lie over the bottom
_MOST_NAMED, _MOST_DIGITS = 5, 7
_CLEAR = 0.17  # between two values, where the frame is 2 across


@dataclass(frozen=True)
class Contours:
    """Lowest first. Where they crowd together, the bowl is steep."""

    losses: Array
    rings: Array  # (losses, points, 2)

    def traces(self) -> list[Spec]:
        """Each is tinted over those outside it, so the colour deepens toward the bottom."""
        shades = _DEEPEST * np.diff(np.linspace(0, 1, len(self.losses) + 1) ** 0.65)
        line = {"color": "@land/0.45", "width": 1, "simplify": False}
        style = {"mode": "lines", "fill": "toself", "hoveron": "points", "line": line}
        traces = [
            {"x": x, "y": y, "fillcolor": f"@depth/{shade:.3f}", **style}
            | {"hovertemplate": f"J = {number(J, digits=_MOST_DIGITS)}<extra></extra>"}
            for (x, y), J, shade in zip(self.rings.mT, self.losses, shades, strict=True)
        ]
        return traces[::-1]

    def values(self, frame: Sequence[Span], toward: Sequence[float], clear_of: Array) -> list[Mark]:
        """J on a few of them, in a file from the middle of the frame `toward` one side of it."""
        if self.losses[-1] > 10**_MOST_DIGITS * (self.losses[1] - self.losses[0]):
            return []  # they would all read the same
        middle, half = np.mean(frame, axis=1), np.ptp(frame, axis=1) / 2
        way = np.array(toward) / math.hypot(*toward)
        places = ((self.rings[:, 1:] + self.rings[:, :-1]) / 2 - middle) / half
        aim = places @ way / np.maximum(np.linalg.norm(places, axis=-1), 1e-9)
        aim[(np.abs(places) > 0.9).any(axis=-1)] = -1
        taken, marks = list((clear_of - middle) / half), list[Mark]()
        for level, at in enumerate(aim.argmax(axis=1)):
            place = places[level, at]
            if aim[level, at] < 0.8 or any(math.dist(place, each) < _CLEAR for each in taken):
                continue
            taken.append(place)
            text = number(self.losses[level], digits=_MOST_DIGITS)
            x, y = map(still, self.rings[level, at : at + 2].T)
            marks.append(Mark("caption", "ink/0.85", x, y, label=text if marks else f"J = {text}"))
        return marks[:_MOST_NAMED]


def levels(floor: float, low: float, high: float, about: int) -> Array:
    """Heights above `floor`, between `low` and `high`, at which J is a round number."""
    step = round_step((high - low) / about)
    first = low + step - (floor + low) % step
    return first + step * np.arange(max(math.ceil((high - first) / step), 2))
