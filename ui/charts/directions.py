"""The distance to the minimum, split by direction. A plain step multiplies each part by 1 − αc."""

from dataclasses import replace

import numpy as np

from core import Array, Rows
from core.checks import may_overflow
from lab.experiment import Result
from ui.charts.losses import StepAxis
from ui.charts.progress import Flags
from ui.scene import Mark, Panel, moving, still
from ui.scene.figures import axis, figure, labelled, panel
from ui.scene.frames import Frames
from ui.view import View
from ui.words.numbers import apart, number

_EVEN_UP_TO = 80  # steps; in a longer run, a zigzag shows only on a stretched axis
_SWAMPING = 1e9
_PARTS = (("flat", -1, 1), ("steep", 0, -1))  # its role, its direction, and its label's side


def directions_panel(view: View, result: Result, frames: Frames) -> Panel:
    t, run, curvatures = view.t, result.run, result.model.problem.curvatures
    last = run.steps if run.stop == "small_step" else result.plan.steps
    steps, taken = StepAxis(last, stretched=last > _EVEN_UP_TO), frames.of(run.steps)
    top, (left, right) = 3.0 if result.verdict == "diverged" else 1.6, steps.span
    band = still([left, right, right, left]), still([-1, -1, 1, 1])
    marks = [Mark("patch", "land/0.07", *band)]
    for level in (-1, 0, 1):
        ends = still(steps.span), still([level, level])
        marks.append(Mark("line", "muted" if level else "exact", *ends, width=1, dash=True))
    labels, shares = [], shares_left(result, taken)
    # Beside a part that has grown so much, the others are lost in rounding.
    shares = _until(shares, np.nan_to_num(np.abs(shares)).max(axis=1) > _SWAMPING)
    for role, index, side in _PARTS[-len(curvatures) :]:
        share = _until(shares[:, index], np.abs(shares[:, index]) > top)  # or it paints over all
        x, y = moving(steps.place(taken[: len(share)])), moving(share)
        marks += [
            Mark("trail", role, x, y, width=4 if role == "flat" else 2, beads=role == "steep"),
            Mark("point", role, x, y, size=5),
        ]
        name = t(f"directions.{role}", c=curvatures[index])
        text = "\n".join([name, *_pace(view, result, curvatures[index], share[0])])
        place = still(right), still(side * (1 + 0.3 * top) * 0.9)
        labels.append(Mark("label", role, *place, label=text, side="left", raised=True))
    if is_plain(result):
        limit = t("directions.limit", limit=apart(result.limit or 0, run.rate)[0])
        place = still(right), still(-1)
        marks.append(Mark("label", "muted", *place, label=limit, side="above left", raised=True))
    ticks = range(-int(top), int(top) + 1)
    up = axis(t("axis.share_left"), (-top, top), **labelled(ticks, map(number, ticks)))
    axes = figure([], steps.spec(view), up | {"showgrid": False})
    told = t.sentences(*(str(each.label).replace("\n", "; ") + "." for each in labels))
    return replace(panel(view, "directions", axes, marks + labels, parts=told), weight=1.25)


@may_overflow
def shares_left(result: Result, steps: Rows) -> Array:
    """θ − θ* along each direction, over what it was at the start; NaN where that was nothing."""
    problem, theta = result.model.problem, result.run.theta
    start = problem.offsets(theta[0])
    rounding = 1e-12 * (np.abs(theta[0]) + np.abs(problem.optimum)) @ np.abs(problem.directions.T)
    whole: Array = np.where(np.abs(start) > rounding, start, np.nan)
    return problem.offsets(theta[steps]) / whole


def is_plain(result: Result) -> bool:
    """Whether every step is −α times the gradient on all the rows."""
    method = result.plan.method
    return method.beta == 0 and not method.noisy(len(result.model.train.y))


def _until(values: Array, ends: Flags) -> Array:
    """Up to the first that `ends` them, and with it."""
    return values[: ends.argmax() + 1] if ends.any() else values


def _pace(view: View, result: Result, curvature: float, first_share: float) -> list[str]:
    if np.isnan(first_share):
        return [view.t("directions.none")]
    if not is_plain(result):
        return []
    factor = 1 - result.run.rate * float(curvature)
    if abs(factor) < 1e-12:
        factor = 0.0
    return [view.t("directions.factor", factor=apart(factor, 1 if factor > 0 else -1)[0])]
