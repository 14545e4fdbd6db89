"""The first steps from close up. Only at equal scale does a right angle look like one."""

from dataclasses import replace

import numpy as np

from core import Array, Problem
from core.contours import arcs
from lab.experiment import Result
from ui.charts import landscape
from ui.charts.contours import Contours, levels
from ui.charts.directions import is_plain
from ui.scene import Mark, Panel, Series, moving
from ui.scene.figures import axis, figure, panel
from ui.view import View

_STEPS = 12
_GROWN, _FLUNG = 6, 1000  # J − J* over its start: enough to see it diverge, and too much to frame
_BEYOND = 3  # how far the contours go, in frames: a wide or tall panel shows more than the frame


def zigzag_panel(view: View, result: Result) -> Panel:
    """It plays its few steps, and then holds still."""
    t, problem = view.t, result.model.problem
    path, ahead = _first_steps(result)
    flung = ~(problem.excess(ahead) <= _FLUNG * problem.excess(path[0]))
    mirrored = path[0] - 2 * problem.offsets(path[0])[0] * problem.directions[0]
    framed = np.vstack([path, ahead[~flung], mirrored])  # every safe first step stops short of it
    size = _size(problem, framed)
    to_go = problem.optimum - path
    goals = path + np.minimum(0.55 * size, np.hypot(*to_go.T))[:, None] * _unit(to_go)
    clear, behind = ("right", "left") if to_go[0, 0] > 0 else ("left", "right")  # of the path
    middle, half = _frame(np.vstack([framed, goals]), size)
    frame = [(mid - each, mid + each) for mid, each in zip(middle, half, strict=True)]

    def rings(excesses: Array) -> Array:
        along, reach = problem.offsets(middle)[1], _BEYOND * half.max()
        shape = problem.curvatures, problem.directions
        return problem.optimum + arcs(*shape, excesses, along - reach, along + reach)

    grid = middle + 1.3 * half.max() * (np.indices((15, 15)).reshape(2, -1).T / 7 - 1)
    low, high = (float(each) for each in np.quantile(problem.excess(grid), [0, 1]))
    excesses = levels(problem.floor, low, max(high, low * (1 + 1e-9), 1e-290), 22)
    contours = Contours(problem.floor + excesses, rings(excesses))
    across, up = landscape.axis_titles(view, result.model)
    axes = axis(across, frame[0], showgrid=False), axis(up, frame[1], showgrid=False)
    backdrop = figure(contours.traces(), axes[0], axes[1] | {"scaleanchor": "x"})

    plain, last, start = is_plain(result), len(path) - 1, _series(path[:1, None])
    trail, head = landscape.path_marks("descent", path)
    marks = [
        *contours.values(frame, (0.8, -1), path[:1]),
        Mark("line", "land", *_series(rings(problem.excess(path))), width=2, jumps=True),
        trail,
        Mark(
            "arrow", "exact/0.75", *_series(np.stack([path, goals], axis=1)), dash=True,
            label=t("zigzag.minimum"), side=f"below {clear}", jumps=True, answer=True,
        ),
        Mark(
            "arrow", "ink", *_series(np.stack([path, ahead], axis=1)), width=2.5, jumps=True,
            label=t("zigzag.downhill" if plain else "zigzag.next"), side=f"above {clear}",
        ),
        head,
        Mark("label", "ink", *start, label=t("mark.start"), side=f"below {behind}", raised=True),
    ]  # fmt: skip
    if plain:
        corner = _series(_right_angles(path, ahead, goals, 0.05 * size))
        marks.insert(-1, Mark("line", "ink", *corner, width=1.3, jumps=True))
    if (np.abs(problem.optimum - middle) < half).all():
        marks.append(replace(landscape.answer_mark(view, problem.optimum), label=None))
    return replace(panel(view, "zigzag", backdrop, marks, steps=last), weight=1.15)


def _first_steps(result: Result) -> tuple[Array, Array]:
    """The places to show, and where the step from each of them goes: NaN if there is none."""
    theta = result.run.theta[: _STEPS + 2]
    excess = result.model.problem.excess(theta)
    grown = np.flatnonzero(excess > _GROWN * excess[0])
    count = _STEPS + 1
    if len(grown) and result.verdict == "diverged":
        count = min(count, int(grown[0]))
    return theta[:count], np.vstack([theta[1:], [np.nan, np.nan]])[:count]


def _size(problem: Problem, path: Array) -> float:
    """How far the path reaches, rounded up by at most a fifth."""
    least = 1e-6 * np.abs([*path[0], *problem.optimum]).max()
    reach = max(np.ptp(path, axis=0).max(), least) or 1.0
    return float(2 ** (np.ceil(4 * np.log2(reach)) / 4))


def _frame(seen: Array, size: float) -> tuple[Array, Array]:
    """Its middle and half its extent, in notches: axes that hold still need no drawing anew."""
    notch, room = size / 5, size / 20
    low = np.floor((seen.min(axis=0) - room) / notch) * notch
    high = np.ceil((seen.max(axis=0) + room) / notch) * notch
    return (low + high) / 2, np.maximum((high - low) / 2, 0.4 * size)


def _right_angles(path: Array, ahead: Array, goals: Array, side: float) -> Array:
    """A small square between each step and the contour that it leaves, on the minimum's side."""
    step = side * _unit(ahead - path)
    along = step[:, ::-1] * [1, -1]
    along *= np.where((along * (goals - path)).sum(axis=1, keepdims=True) < 0, -1, 1)
    return path[:, None] + np.stack([step, step + along, along], axis=1)


def _unit(vectors: Array) -> Array:
    lengths = np.hypot(*vectors.T)[:, None]
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def _series(places: Array) -> tuple[Series, Series]:
    """(frames, points, 2) as x and y."""
    return moving(places[..., 0]), moving(places[..., 1])
