"""Descent in one dimension, on a curve of any shape."""

import math
from dataclasses import dataclass

import numpy as np

from .checks import Array, finite, not_negative, positive
from .descent import Stop
from .formula import Curve
from .goal import CONVERGED
from .verdict import Verdict

_FAR = 1e100


@dataclass(frozen=True)
class CurveRun:
    """The position, height and slope at the start and after each step."""

    x: Array
    height: Array
    slope: Array
    stop: Stop  # "overflow" also covers a step to where the curve has no value

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.x) - 1


def descend_curve(curve: Curve, start: float, rate: float, steps: int, tol: float = 0) -> CurveRun:
    """x ← x − α f′(x), until a step is shorter than `tol`.

    >>> descend_curve(lambda x: (x * x, 2 * x), start=4, rate=0.25, steps=2).x.tolist()
    [4.0, 2.0, 1.0]
    """
    x, rate = float(finite(start, "start")), float(positive(rate, "rate"))
    not_negative([steps, tol], "steps and tol")
    height, slope = curve(x)
    if math.isnan(height):
        raise ValueError(f"the curve has no value or no slope at the start, x = {x}")
    path = [(x, height, slope)]
    stop: Stop = "step_limit"
    for _ in range(steps):
        move = rate * slope
        x = x - move
        height, slope = curve(x)
        if not abs(x) + abs(height) < _FAR:
            stop = "overflow"
            break
        path.append((x, height, slope))
        if abs(move) < tol:
            stop = "small_step"
            break
    xs, heights, slopes = np.array(path).T
    return CurveRun(xs, heights, slopes, stop)


def valley_below(curve: Curve, x: float) -> float | None:
    """The bottom of the valley that `x` lies in; None if the curve falls without end.

    Found without descent: stride downhill until the slope turns, then bisect.
    """
    stride = 1e-7 * max(abs(x), 1e-3)
    slope = curve(x)[1]
    if slope == 0 and curve(x - stride)[1] < 0 < curve(x + stride)[1]:
        return x
    downhill = -math.copysign(1, slope or curve(x + stride)[1])
    near = x
    while abs(near - x) < 1e9 * max(abs(x), 1):
        far = near + downhill * stride
        ahead = curve(far)[1] * downhill
        if math.isnan(ahead):
            return None
        if ahead > 0:
            return _bisect(curve, near, far, downhill)
        near, stride = far, stride * 1.2
    return None


def judge_curve(curve: Curve, run: CurveRun) -> Verdict:
    """The verdict on `run`, against the true bottom of the valley in which it ended."""
    if run.stop == "overflow":
        return "diverged"
    start, end = float(run.x[0]), float(run.x[-1])
    bottom = valley_below(curve, end)
    if bottom is not None:
        reach = (CONVERGED.parameters or 0) * max(abs(start - bottom), abs(bottom), 1e-12)
        # Crossing the bottom at speed is not arriving: the next step must stay close too.
        onward = abs(run.slope[-1] / run.slope[-2] * (end - run.x[-2])) if _moved(run) else 0
        if max(abs(end - bottom), onward / 2) <= reach:
            return "converged"
    if run.stop == "small_step":
        return "stopped_early"

    moves = np.diff(run.x)
    late = moves[len(moves) // 2 :] if len(moves) > 3 else moves
    if len(late) < 2:
        return "unfinished"
    lengths = np.abs(late)
    turns = np.sign(late[1:]) != np.sign(late[:-1])
    if (lengths[1:] > lengths[:-1] * (1 + 1e-9)).all() and (bottom is None or turns.all()):
        return "diverged"
    before, after = (half.max() for half in np.array_split(lengths, 2))
    return "oscillating" if turns.mean() > 0.25 and after > 0.9 * before else "unfinished"


def _moved(run: CurveRun) -> bool:
    return run.steps > 0 and run.slope[-2] != 0


def _bisect(curve: Curve, near: float, far: float, downhill: float) -> float | None:
    rim = max(abs(curve(near)[1]), abs(curve(far)[1]))
    for _ in range(70):
        middle = (near + far) / 2
        if curve(middle)[1] * downhill > 0:
            far = middle
        else:
            near = middle
    # The slope also changes sign at a pole, but there it grows instead of levelling.
    return near if abs(curve(near)[1]) <= 2 * rim else None
