"""A curve in one dimension, of any shape, as something to descend."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from .checks import Array
from .descent import Run, descend

HeightAndSlope = Callable[[float], tuple[float, float]]
FAR = 1e100  # a curve ends where x or its height passes this


@dataclass(frozen=True)
class Curve:
    """f(x) as a loss. Its one parameter is x, and its gradient is the slope f′(x)."""

    at: HeightAndSlope

    def __call__(self, x: float) -> tuple[float, float]:
        return self.at(x)

    def loss(self, theta: Array) -> float:
        x = theta.item()
        height, _ = self.at(x)
        return height if abs(x) + abs(height) < FAR else math.nan

    def gradient(self, theta: Array) -> Array:
        _, slope = self.at(theta.item())
        return np.array([math.nan if math.isnan(self.loss(theta)) else slope])


@dataclass(frozen=True)
class CurveRun(Run):
    """A run, with the position, height and slope at the start and after each step."""

    x: Array
    height: Array
    slope: Array


def descend_curve(
    curve: HeightAndSlope, start: float, rate: float, steps: int, tol: float = 0
) -> CurveRun:
    """x ← x − α f′(x), until a step is shorter than `tol`.

    >>> descend_curve(lambda x: (x * x, 2 * x), start=4, rate=0.25, steps=2).x.tolist()
    [4.0, 2.0, 1.0]
    """
    curve = cache(curve)  # a typed formula is slow, and each x is asked for several times
    run = descend(Curve(curve), rate, steps, start=start, tol=tol)
    slope = np.array([curve(x)[1] for x in run.theta[:, 0].tolist()])
    return CurveRun(**vars(run), x=run.theta[:, 0], height=run.loss, slope=slope)
