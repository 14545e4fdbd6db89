"""How a run of plain steps on a curve ended. A curve has many more ways than a bowl."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .checks import Array, may_overflow
from .curve import FAR, Curve, descend_curve
from .descent import Run
from .valley import Valley, edge_between, nearby, valley_at

Kind = Literal[
    "arrived",  # at the bottom, to stay
    "off_curve",  # a step landed where the curve has no value
    "flying",  # it overshoots without bound
    "plunging",  # it speeds up, down a slope with no bottom
    "bottomless",  # it goes down such a slope, but not ever faster
    "hilltop",
    "level",  # no slope, though this is neither a top nor a bottom
    "stalled",  # the step is lost in the rounding of x
    "small_step",  # `tol` stopped it
    "bouncing",  # to and fro, and not dying down
    "narrowing",  # to and fro, and dying down
    "moving",
]
_AHEAD = 200  # further steps, to see what becomes of a bounce


@dataclass(frozen=True)
class Ending:
    kind: Kind
    valley: Valley | None = None  # the one that it ended in; None too if it was thrown out
    arrival: int | None = None  # the step from which it stayed at the bottom


@may_overflow
def ending_of(curve: Curve, run: Run) -> Ending:
    """What became of `run`.

    >>> bowl = Curve(lambda x: (x * x, 2 * x))
    >>> [ending_of(bowl, descend_curve(bowl, 4, rate, 9)).kind for rate in (0.5, 0.99, 1, 1.01)]
    ['arrived', 'narrowing', 'bouncing', 'flying']
    """
    x = run.theta[:, 0]
    if run.stop == "overflow":
        return Ending(_cut_short(curve, run))
    start, end = float(x[0]), float(x[-1])
    valley, slope = valley_at(curve, end), curve(end)[1]
    if valley:
        close = valley.close(start)
        away = np.flatnonzero(np.abs(x - valley.bottom) > close)
        stopped_there = run.stop == "small_step" and abs(end - valley.bottom) <= close
        if stopped_there or valley.holds(end, run.rate, close):
            return Ending("arrived", valley, int(away[-1]) + 1 if len(away) else 0)
    if slope == 0:
        h = nearby(end)
        return Ending("hilltop" if curve(end - h)[1] > 0 > curve(end + h)[1] else "level", valley)
    if end - run.rate * slope == end:
        return Ending("stalled", valley)
    if run.stop == "small_step":
        return Ending("small_step", valley)

    moves = np.append(np.diff(x[run.steps // 2 :]), -run.rate * slope)
    if _turns(moves).any() and (bounce := _bounce(curve, end, run.rate, moves)):
        return Ending(bounce, None if bounce == "flying" else valley)
    if valley:
        return Ending("moving", valley)
    faster = len(moves) > 2 and _growth(moves).min() > 1e-9 and not _turns(moves).any()
    return Ending("plunging" if faster else "bottomless")


def _cut_short(curve: Curve, run: Run) -> Kind:
    """Why the step after the last has no height: the curve ends, or the numbers grew too large."""
    end = float(run.theta[-1, 0])
    landing = end - run.rate * curve(end)[1]
    if not abs(landing) < FAR:
        landing = math.copysign(FAR, landing)
    edge = edge_between(lambda x: not math.isnan(curve.loss(np.array(x))), end, landing)
    height = curve(edge)[0]
    if abs(edge) + abs(height) < FAR / 2:
        return "off_curve"
    falling = height < run.loss[-1] <= run.loss[-2:][0]
    return "plunging" if falling and valley_at(curve, end) is None else "flying"


def _bounce(curve: Curve, end: float, rate: float, moves: Array) -> Kind | None:
    """A few steps cannot tell a bounce that dies down from one that lasts, so look ahead."""
    ahead = descend_curve(curve, end, rate, _AHEAD)
    if ahead.stop == "overflow":
        return "flying" if _cut_short(curve, ahead) == "flying" else None
    later = np.diff(ahead.x[_AHEAD // 2 :])
    growth = _growth(later)
    if _turns(later).all() and growth.min() > 1e-9 and growth[-2:].sum() > 0.9 * growth[:2].sum():
        return "flying"
    last = float(ahead.x[-1])
    valley = valley_at(curve, last)
    shrinks = bool((np.abs(later[2:]) < np.abs(later[:-2]) * (1 - 1e-9)).all())
    if valley and (
        valley.holds(last, rate, valley.close(end)) or (shrinks and rate < valley.limit)
    ):
        return "narrowing" if _turns(moves).all() and _growth(moves).max() < 0 else None
    return "bouncing" if _turns(later).any() else None


def _turns(moves: Array) -> np.typing.NDArray[np.bool_]:
    """Whether each move goes back on the one before."""
    turns: np.typing.NDArray[np.bool_] = moves[1:] * moves[:-1] < 0
    return turns


def _growth(moves: Array) -> Array:
    """By what share each move is longer than the one before."""
    growth: Array = np.abs(moves[1:] / moves[:-1]) - 1
    return growth
