"""The one-dimensional experiment: descent on a curve."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import core
from core import Array
from core.curve import FAR
from lab.cache import read_only
from lab.messages import Refusal
from lab.settings import Settings

MOST_CURVE_STEPS = 10_000  # a typed formula is slow to evaluate, and its length is not ours


@dataclass(frozen=True)
class Shape:
    """A formula, with a start and a rate that suit it, and the stretch of x worth seeing."""

    formula: str
    start: float
    rate: float
    window: tuple[float, float] | None = None


SHAPES = {
    "parabola": Shape("(x + 4.3)^2 + 7.5x + 6", 4, 0.01, (-22, 6)),
    "valleys": Shape("x^4/4 - 2x^2 + x + 7", 3, 0.01, (-3.4, 3.3)),
    "plateau": Shape("5 - 5exp(-x^2/2) + x^2/200", 5.5, 0.3, (-4, 7)),
}


@dataclass(frozen=True)
class CurveResult:
    """A run on a curve. `bottom` is that of the valley it ended in, `lowest` the best in view."""

    formula: str
    curve: core.Curve
    rate: float
    steps: int
    tol: float
    run: core.CurveRun
    verdict: core.Verdict
    window: tuple[float, float]
    bottom: float | None
    lowest: float | None
    limit: float | None  # the largest stable rate at `bottom`, where it is smooth and curved

    @property
    def trapped(self) -> bool:
        """Whether a lower valley is in view than the one that the run ended in."""
        if self.bottom is None or self.lowest is None:
            return False
        here, best = self.curve(self.bottom)[0], self.curve(self.lowest)[0]
        return here - best > 1e-9 * (abs(here) + abs(best) + 1)


def curve_experiment(settings: Settings) -> CurveResult:
    """Run descent on the chosen curve."""
    shape = SHAPES.get(settings.curve) or Shape(settings.formula, 4, 0.01)
    curve = _parsed(shape.formula)
    if settings.start is not None and len(settings.start) != 1:
        raise Refusal("start", ("start",), needed=1, given=len(settings.start))
    start = settings.start[0] if settings.start else _default_start(curve, shape.start)
    if not abs(start) + abs(curve(start)[0]) + abs(curve(start)[1]) < FAR:
        raise Refusal("undefined_start", ("start", "formula"), x=float(start))
    rate, steps = settings.rate or shape.rate, settings.steps or 3000
    if steps > MOST_CURVE_STEPS:
        raise Refusal("work", ("steps",), steps=steps, most=MOST_CURVE_STEPS)

    run = core.descend_curve(curve, start, rate, steps, settings.tol)
    verdict = core.judge(curve, run)
    bottom = _valley(shape.formula, start if verdict == "diverged" else float(run.x[-1]))
    window = _window(shape, start)
    xs, heights = sample(shape.formula, window)
    deepest = float(xs[np.nanargmin(heights)]) if np.isfinite(heights).any() else start
    lowest = _valley(shape.formula, deepest)
    limit = None if bottom is None else _limit(curve, bottom)
    return CurveResult(
        shape.formula, curve, rate, steps, settings.tol, run, verdict, window, bottom, lowest, limit
    )


@lru_cache(maxsize=64)
def sample(formula: str, window: tuple[float, float]) -> tuple[Array, Array]:
    """Points to draw the curve through; NaN where it has no value."""
    xs = np.linspace(*window, 400)
    heights = np.array([_parsed(formula)(x)[0] for x in xs])
    return read_only((xs, np.where(np.abs(heights) < FAR, heights, np.nan)))


@lru_cache(maxsize=64)
def _parsed(formula: str) -> core.Curve:
    try:
        return core.parse(formula)
    except core.FormulaError as error:
        raise Refusal(f"formula.{error.fault}", ("formula",), piece=error.piece) from None


@lru_cache(maxsize=256)
def _valley(formula: str, x: float) -> float | None:
    return core.valley_below(_parsed(formula), x)


def _default_start(curve: core.Curve, usual: float) -> float:
    """The usual start, unless the curve has no value there."""
    return next((x for x in (usual, 0.5, -usual, 20) if not math.isnan(curve(x)[0])), usual)


def _window(shape: Shape, start: float) -> tuple[float, float]:
    """A stretch of x that holds still while the start moves inside it."""
    if shape.window:
        low, high = shape.window
    else:
        usual = _default_start(_parsed(shape.formula), shape.start)
        middle = _valley(shape.formula, usual) or 0.0
        reach = 1.3 * max(abs(usual - middle), 3)
        low, high = middle - reach, middle + reach
    if low <= start <= high:
        return low, high
    margin = 0.1 * (max(high, start) - min(low, start))
    return min(low, start - margin), max(high, start + margin)


def _limit(curve: core.Curve, bottom: float) -> float | None:
    """2/f″ at the bottom; None at a kink or a flat bottom, where f″ has no steady value."""
    near, far = (
        (curve(bottom + h)[1] - curve(bottom - h)[1]) / (2 * h)
        for h in (1e-5 * max(abs(bottom), 1), 1e-4 * max(abs(bottom), 1))
    )
    smooth = 1e-100 < near < 1e100 and math.isclose(near, far, rel_tol=1e-3)
    return float(f"{2 / near:.8g}") if smooth else None
