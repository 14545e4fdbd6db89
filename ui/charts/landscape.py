"""The loss over the parameters: as contours, and as a bowl to turn in the hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

import core
from core import Array, Problem, Rows
from lab.cache import cached
from lab.experiment import Result
from lab.model import Model
from ui.charts.contours import Contours, levels
from ui.scene import Figure, Handles, Mark, Panel, Span, moving, still
from ui.scene.figures import Spec, axis, encoded, figure, panel
from ui.scene.frames import Frames
from ui.view import View
from ui.words.markup import for_plotly

_SLIVER = 30  # the condition number from which, at equal scale, the values have no room
_ROOM = 1.15  # the frame, as a multiple of the contour through the start
_HIGHEST, _CONTOURS = 4, 18  # they go up to so many times its height, and are about so many


@dataclass(frozen=True)
class Plane:
    """The two directions in which a problem is drawn, and the bowl as seen in them."""

    centre: Array
    curvatures: Array
    directions: Array
    basis: Array  # (2, parameters)
    origin: Array

    def place(self, theta: Array) -> Array:
        """Parameters (..., size) as points (..., 2)."""
        return np.asarray((theta - self.origin) @ self.basis.T)

    def excess(self, point: Array) -> float:
        return float(((point - self.centre) @ self.directions.T) ** 2 @ self.curvatures / 2)

    def rings(self, excesses: Array, points: int = 97) -> Array:
        return self.centre + core.ellipses(self.curvatures, self.directions, excesses, points)

    def reach(self, excess: float) -> Array:
        """Half the width and height of the contour at `excess`."""
        half: Array = np.sqrt(2 * excess * (1 / self.curvatures) @ self.directions**2)
        return half


def plane_of(problem: Problem) -> Plane:
    """θ₀ and θ₁ themselves; with more parameters, the flattest and the steepest direction."""
    curvatures, directions = problem.curvatures, problem.directions
    if problem.size == 2:
        return Plane(problem.optimum, curvatures, directions, np.eye(2), np.zeros(2))
    ends = [-1, 0]
    basis = directions[ends]
    basis = basis * np.where(basis @ problem.optimum < 0, -1, 1)[:, None]  # start at lower left
    return Plane(np.zeros(2), curvatures[ends], np.eye(2), basis, problem.optimum)


def framed_excess(problem: Problem, start: Array) -> float:
    """The height of the contour that the frame holds: that through zero, which holds still
    while the start is dragged inside the frame. Plain descent never climbs out of it."""
    plane = plane_of(problem)
    excess = max(plane.excess(plane.place(np.zeros(problem.size))), problem.floor / 4, 1e-200)
    if excess == 1e-200:  # the answer is zero, and perfect
        excess = 1.0
    place = plane.place(start)
    # Equal scales stretch the frame one way or the other, so allow for that.
    slack = 2 if _equal(problem) else 1.001
    if (np.abs(place - plane.centre) > slack * _ROOM * plane.reach(excess)).any():
        return plane.excess(place)
    return excess


def contour_panel(
    view: View, model: Model, start: Array, paths: Sequence[Mark], *, equal: bool = False
) -> Panel:
    """Contours with the answer marked, `paths` over them, and a start to drag."""
    t, problem = view.t, model.problem
    plane, own = plane_of(problem), problem.size == 2
    titles = axis_titles(view, model)
    backdrop, values = _contours(
        model, framed_excess(problem, start), titles, equal or _equal(problem)
    )
    place = plane.place(start).tolist()
    handles = [Handles("start", "ink", t("handle.start"), [place])] if own else []
    x, y = map(still, place)
    begin = Mark("point", "ink", x, y, size=2.5, label=t("mark.start"), side="below left")
    marks = [*values, begin, *paths, answer_mark(view, plane.centre)]
    condition = core.condition_number(problem)
    return replace(panel(view, "contour", backdrop, marks, condition=condition), handles=handles)


def visible_steps(result: Result, frames: Frames) -> Rows:
    """The steps of a path worth drawing. A diverging one ends once it is well outside the frame:
    its later swings would cross it and paint over everything."""
    steps = frames.of(result.run.steps)
    return (
        until_far(result.model.problem, result.run, steps)
        if result.verdict == "diverged"
        else steps
    )


def until_far(problem: Problem, run: core.Run, steps: Rows) -> Rows:
    """`steps`, up to the first that is well outside the frame, if the last one is."""
    far = run.loss[steps] - problem.floor > 9 * framed_excess(problem, run.theta[0])
    return steps[: far.argmax() + 1] if far[-1] else steps


def path_marks(
    role: str, places: Array, lost: str | None = None, width: float = 2, *, beads: bool = True
) -> list[Mark]:
    """A trail and its head, through (frames, 2 or 3) places."""
    x, y, *rest = (moving(values) for values in places.T)
    z = rest[0] if rest else None
    return [
        Mark("trail", role, x, y, z, beads=beads, width=width),
        Mark("point", role, x, y, z, lost=lost, size=2 + 2 * width),
    ]


def answer_mark(view: View, place: Array) -> Mark:
    x, y, *z = map(still, place)
    label = view.t("fit.exact")
    return Mark(
        "point", "exact", x, y, z[0] if z else None,
        shape="cross", size=5, label=label, side="above right", answer=True, raised=True,
    )  # fmt: skip


def surface_panel(view: View, model: Model, theta: Array, loss: Array, contour: Panel) -> Panel:
    """The bowl with the path on it; `contour` stands in where the browser has no WebGL."""
    t, problem = view.t, model.problem
    excess = max(framed_excess(problem, theta[0]), float(problem.excess(theta[0])))
    bowl = _bowl(model, excess, ("θ₀", "θ₁", t("axis.loss")))
    marks = [
        *path_marks("descent", np.column_stack([theta, loss])),
        answer_mark(view, np.append(problem.optimum, problem.floor)),
    ]
    instead = replace(contour, title=t("chart.no_webgl"))
    return Panel(
        "surface", t("chart.surface"), contour.summary, bowl, marks, weight=1.3, instead=instead
    )


def contours_of(problem: Problem, excess: float, units: Array | float = 1) -> Contours:
    """Those around the one at `excess`."""
    excesses = levels(problem.floor, 0, _HIGHEST * excess, _CONTOURS)
    return Contours(problem.floor + excesses, plane_of(problem).rings(excesses) * units)


def _equal(problem: Problem) -> bool:
    """A round bowl must look round. A narrow valley needs each axis at its own scale."""
    return problem.size == 2 and core.condition_number(problem) < 4


def axis_titles(view: View, model: Model) -> tuple[str, str]:
    if model.problem.size != 2:
        return view.t("axis.flattest"), view.t("axis.steepest")
    scale = "standard" if model.standardise else "none"
    return view.t(f"axis.theta0.{scale}"), view.t(f"axis.theta1.{scale}")


def _frame(plane: Plane, excess: float, equal: bool) -> list[Span]:
    reach = _ROOM * plane.reach(excess)
    if equal:
        reach[:] = reach.max()
    return [(mid - half, mid + half) for mid, half in zip(plane.centre, reach, strict=True)]


@cached
def _contours(
    model: Model, excess: float, titles: tuple[str, str], equal: bool
) -> tuple[Figure, list[Mark]]:
    plane, contours = plane_of(model.problem), contours_of(model.problem, excess)
    across, up = _frame(plane, excess, equal)
    tied: Spec = {"scaleanchor": "x"} if equal else {}
    axes = axis(titles[0], across, showgrid=False), axis(titles[1], up, showgrid=False, **tied)
    # The values go where the contours are furthest apart, at the end that a path from zero misses.
    half = np.ptp([across, up], axis=1) / 2
    along = np.array([1.0, -1]) if _equal(model.problem) else plane.directions[-1] / half
    if along @ ((plane.place(np.zeros(model.problem.size)) - plane.centre) / half) > 0:
        along = -along
    values = contours.values([across, up], along.tolist(), plane.centre[None])
    sliver = equal and core.condition_number(model.problem) > _SLIVER
    return figure(contours.traces(), *axes), [] if sliver else values


@cached
def _bowl(model: Model, excess: float, titles: tuple[str, str, str]) -> Figure:
    problem = model.problem
    plane = plane_of(problem)
    rings = plane.rings(excess * np.linspace(0, 1.1, 16) ** 2, 49)
    plain = {"highlight": False}
    surface = {
        "type": "surface",
        "x": rings[..., 0],
        "y": rings[..., 1],
        "z": problem.loss(rings),
        "colorscale": [[0, "#3f5f96"], [1, "#c9d8f0"]],
        "opacity": 0.7,
        "showscale": False,
        "hoverinfo": "skip",
        "contours": {"x": plain, "y": plain, "z": {**plain, "show": True, "color": "@land"}},
    }
    heights = (problem.floor - 0.03 * excess, problem.floor + 1.25 * excess)
    ranges = (*_frame(plane, excess, False), heights)
    scene: Spec = {
        f"{name}axis": {"title": {"text": for_plotly(title)}, "range": span, "nticks": 4}
        for name, title, span in zip("xyz", titles, ranges, strict=True)
    }
    scene |= {
        "aspectratio": {"x": 1, "y": 1, "z": 0.6},
        "camera": {"eye": {"x": 0.55, "y": -1.7, "z": 1.1}, "center": {"z": -0.18}},
    }
    return encoded({"data": [surface], "layout": {"scene": scene}})
