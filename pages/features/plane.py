"""Two features and the target in a box, with the model as a plane through the points.

The box is projected here, so it is drawn like any flat chart and needs no WebGL.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core import Array, Linear
from core.checks import may_overflow
from lab.cache import cached
from lab.experiment import Result
from lab.model import Model
from ui.charts import points
from ui.scene import Key, Mark, Panel, Series, moving, still
from ui.scene.figures import encoded, padded, panel, round_step
from ui.scene.frames import Frames
from ui.view import View
from ui.words.numbers import number

_MOST_DOTS = 260
_TILT, _HEIGHT = 0.36, 0.95  # on screen, of a unit of depth and of a unit of the target
_ACROSS, _UP = (-1.95, 1.6), (-1.85, 1.5)
_SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
_RULED = np.linspace(-1, 1, 7)
_ROWS = np.array([[x * (-1) ** i, y] for i, y in enumerate(_RULED) for x in (-1, 1)])
_MESH = np.vstack([_ROWS, _ROWS[::-1, ::-1]])  # one stroke, which turns along the plane's edge


@dataclass(frozen=True)
class Box:
    """A cube from −1 to 1 each way, seen from a little above, with verticals upright."""

    middle: Array  # of the two features and the target
    half: Array
    turn: float

    @property
    def right(self) -> Array:
        return np.array([math.cos(self.turn), math.sin(self.turn)])

    @property
    def away(self) -> Array:
        return np.array([-math.sin(self.turn), math.cos(self.turn)])

    def project(self, ground: ArrayLike, heights: ArrayLike) -> tuple[Series, Series]:
        """Places (points, 2) in the cube, at heights (points,) or (frames, points)."""
        up = _TILT * np.dot(ground, self.away) + _HEIGHT * np.asarray(heights)
        return still(np.dot(ground, self.right)), moving(np.atleast_2d(up))

    @may_overflow
    def heights(self, linear: Linear, ground: Array) -> Array:
        """Of a model over these places. A canvas cannot fill a shape that is 10¹⁰⁰ tall."""
        predicted = linear.predict(self.middle[:2] + ground * self.half[:2])
        heights: Array = np.nan_to_num((predicted - self.middle[2]) / self.half[2]).clip(-50, 50)
        return heights


def plane_panel(view: View, result: Result, frames: Frames) -> Panel:
    t, model = view.t, result.model
    box, lines, sample = _box(model), result.lines(frames.steps), points.drawn(model, _MOST_DOTS)
    ground = (sample.train.X[:] - box.middle[:2]) / box.half[:2]
    actual, predicted = (sample.train.y - box.middle[2]) / box.half[2], box.heights(lines, ground)
    x, y = box.project(ground, actual)
    feet = replace(box.project(ground, predicted)[1], span=_UP)
    above = moving(np.where(actual >= predicted, y.values, np.nan), _UP)
    edge = box.project(_SQUARE, box.heights(lines, _SQUARE))
    exact = box.project(_SQUARE, box.heights(model.problem.exact, _SQUARE))
    marks = [
        *_walls(view, model, box),
        Mark("dots", "train/0.5", x, y, size=sample.size),  # seen through the plane
        Mark("patch", "paper/0.35", *edge),
        Mark("patch", "descent/0.17", *edge),
        Mark("line", "descent/0.35", *box.project(_MESH, box.heights(lines, _MESH)), width=1),
        Mark("stems", "train/0.3", x, y, to=Mark("dots", "descent", x, feet), width=1),
        Mark("line", "descent", *edge, width=2.5, lost=t("mark.out_of_view")),
        Mark("line", "exact", *exact, width=1.8, dash=True, answer=True, raised=True),
        Mark("dots", "train", x, above, size=sample.size, jumps=True),
    ]
    axes = {
        "xaxis": {"range": _ACROSS, "visible": False},
        "yaxis": {"range": _UP, "visible": False},
        "margin": dict.fromkeys("lrtb", 0),
    }
    first, second = model.terms.names
    names = {"first": first, "second": second, "target": model.terms.target}
    keys = [Key("■", "descent", t("fit.descent")), Key("╍", "exact", t("fit.exact"))]
    keys += points.thinned_key(view, len(actual), len(model.train.y))
    drawn = panel(view, "plane", encoded({"data": [], "layout": axes}), marks, **names)
    return replace(drawn, keys=keys, weight=1.7)


@cached
def _box(model: Model) -> Box:
    """It holds the points and the exact plane, turned so that the plane is not seen edge on."""
    exact, X = model.problem.exact, model.train.X[:]
    spans = np.array([padded(column, 0.03) for column in X.T])
    corners = exact.predict(spans.mean(axis=1) + _SQUARE * np.ptp(spans, axis=1) / 2)
    spans = np.vstack([spans, padded([*points.spans(model)[1], *corners], 0)])
    middle, half = spans.mean(axis=1), np.ptp(spans, axis=1) / 2
    boxes = [Box(middle, half, math.radians(32 + 90 * quarter)) for quarter in range(4)]
    uphill = exact.coef * half[:2]
    facing = [each for each in boxes if uphill @ each.away >= 0]
    return max(facing, key=lambda each: abs(uphill @ each.right))


def _walls(view: View, model: Model, box: Box) -> list[Mark]:
    """The floor and the two far walls, ruled at round values, and the three axes' names."""

    def line(role: str, ground: ArrayLike, heights: ArrayLike) -> Mark:
        return Mark("line", role, *box.project(ground, heights), width=1)

    def words(text: str, ground: ArrayLike, heights: ArrayLike, size: float = 12) -> Mark:
        return Mark("caption", "muted", *box.project(ground, heights), label=text, size=size)

    far = np.sign(box.away)
    left, right = sorted([far * [1, -1], far * [-1, 1]], key=lambda corner: corner @ box.right)
    floor = box.project(_SQUARE, np.full(5, -1))
    marks = [Mark("patch", "land/0.07", *floor), Mark("line", "ink/0.35", *floor, width=1)]
    marks += [line("ink/0.2", [each, each], [-1, 1]) for each in (left, far, right)]
    for i, name in enumerate(model.terms.names):
        along, near = np.eye(2)[i], -far * np.eye(2)[1 - i]
        for at, text in _ticks(box, i):
            marks.append(line("ink/0.1", [at * along + near, at * along - near], [-1, -1]))
            marks.append(words(text, [at * along + 1.1 * near], [-1.06]))
        title = view.titled(name) if name in [each.name for each in model.terms.sources] else name
        marks.append(words(title, [1.25 * near - along, 1.25 * near + along], [-1.22] * 2, 13))
    for at, text in _ticks(box, 2):
        marks.append(line("ink/0.1", [left, far, right], [at] * 3))
        marks.append(words(text, [left - 0.16 * box.right], [at]))
    beside = left - 0.42 * box.right
    return [*marks, words(view.titled(model.terms.target), [beside, beside], [-1, 1], 13)]


def _ticks(box: Box, index: int) -> list[tuple[float, str]]:
    middle, half = box.middle[index], box.half[index]
    step = round_step(half / 2)
    values = step * np.arange(np.ceil((middle - 0.95 * half) / step), (middle + half) / step)
    return [((each - middle) / half, number(each, digits=6)) for each in values[:8]]
