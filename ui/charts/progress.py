"""What is true of a run at each step on its way. The verdict waits for the last one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

import core
from core import Rows
from lab.experiment import Result
from ui.charts.verdicts import badge
from ui.scene import Live, Remark, Remarks, Tone, moving
from ui.scene.frames import Frames
from ui.view import View

Flags = NDArray[np.bool_]

_STATES: dict[str, Tone] = {
    "start": "plain", "higher": "wait", "near": "plain", "lower": "plain", "level": "plain",
}  # fmt: skip
_VISIBLE = 1e-3  # a smaller change of the loss may not show in the digits that are printed


def remarks(view: View, result: Result, frames: Frames) -> Remarks:
    """For the banner."""
    run = result.run
    live = following(loss=run.loss[frames.steps])
    values = {"start": run.loss[0], "floor": result.model.problem.floor}
    options = [
        Remark(tone, view.t(f"now.heading.{state}"), view.t.around(f"now.{state}", live, **values))
        for state, tone in _STATES.items()
    ]
    return Remarks(options, moving(states(result, frames.steps)))


def badges(view: View, result: Result, frames: Frames) -> Remarks:
    """For a run among others. If it ends before them, its verdict is known from then on."""
    options = [Remark(tone, view.t(f"now.short.{state}")) for state, tone in _STATES.items()]
    which = states(result, frames.of(result.run.steps))
    which[frames.steps >= result.run.steps] = len(options)
    return Remarks([*options, badge(view, result.verdict)], moving(which))


def states(result: Result, steps: Rows) -> Rows:
    """At each of `steps`, the position of its state in `_STATES`."""
    loss, start = result.run.loss[steps], result.run.loss[0]
    higher, lower = loss > start * (1 + _VISIBLE), loss < start * (1 - _VISIBLE)
    near = is_near(result, steps)
    return first_true([steps == 0, higher & ~near, near, lower])


def is_near(result: Result, steps: Rows) -> Flags:
    """Whether each of `steps` is inside a race's finishing line."""
    problem, theta = result.model.problem, result.run.theta
    return core.NEAR.met(problem, theta[0], problem.offsets(theta[steps]))


def following(**values: ArrayLike) -> dict[str, Live]:
    """Numbers with a value for each frame, for `Text.around`."""
    return {name: Live(moving(each)) for name, each in values.items()}


def first_true(cases: Sequence[Flags]) -> Rows:
    """For each frame, the position of the first case that holds; past them all if none does."""
    which: Rows = np.vstack([*cases, np.ones_like(cases[0])]).argmax(axis=0)
    return which
