"""The one-dimensional experiment: descent on a curve."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import core
from core import Array
from core.curve import FAR
from core.ending import Ending, ending_of
from core.valley import Valley, valley_at
from core.verdict import verdict_of
from lab.cache import read_only
from lab.messages import Refusal
from lab.settings import Settings

USUAL_CURVE_STEPS = 3000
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
class Outlook:
    """What is known from the start alone, so that it holds still while the rate changes."""

    valley: Valley | None = None  # the one that the start lies in
    limit: float | None = None  # the rate above which descent stops closing in on its bottom
    best: float | None = None  # the rate that lands there in one step


@dataclass(frozen=True)
class CurveResult:
    """A run on a curve. `deepest` is the lowest valley in view."""

    formula: str
    curve: core.Curve
    rate: float
    steps: int
    tol: float
    run: core.CurveRun
    ending: Ending
    outlook: Outlook
    window: tuple[float, float]
    deepest: Valley | None

    @property
    def start(self) -> float:
        return float(self.run.x[0])

    @property
    def end(self) -> float:
        return float(self.run.x[-1])

    @property
    def verdict(self) -> core.Verdict:
        return verdict_of(self.ending, self.run)

    @property
    def bottom(self) -> float | None:
        """That of the valley that it ended in, or else of the one that it left."""
        valley = self.ending.valley or self.outlook.valley
        return valley.bottom if valley else None

    @property
    def lowest(self) -> float | None:
        return self.deepest.bottom if self.deepest else None

    @property
    def trapped(self) -> bool:
        """Whether a lower valley is in view than the one that the run ended in."""
        if self.bottom is None or self.lowest is None:
            return False
        here, best = self.curve(self.bottom)[0], self.curve(self.lowest)[0]
        apart = abs(self.bottom - self.lowest) > 1e-4  # or it is one bottom, found twice
        return apart and here - best > 1e-12 * (abs(here) + abs(best)) + 1e-9


def curve_experiment(settings: Settings) -> CurveResult:
    """Run descent on the chosen curve."""
    shape = SHAPES.get(settings.curve) or Shape(settings.formula, 4, 0.01)
    curve = _parsed(shape.formula)
    if settings.start is not None and len(settings.start) != 1:
        raise Refusal("start", ("start",), needed=1, given=len(settings.start))
    start = settings.start[0] if settings.start else _default_start(curve, shape.start)
    if not abs(start) + abs(curve(start)[0]) + abs(curve(start)[1]) < FAR:
        raise Refusal("undefined_start", ("start", "formula"), x=float(start))
    rate, steps = settings.rate or shape.rate, settings.steps or USUAL_CURVE_STEPS
    if steps > MOST_CURVE_STEPS:
        raise Refusal("work", ("steps",), steps=steps, most=MOST_CURVE_STEPS)

    run = core.descend_curve(curve, start, rate, steps, settings.tol)
    ending, outlook = ending_of(curve, run), _outlook(shape.formula, start)
    window = _window(shape, start)
    deepest = _deepest(shape.formula, window)
    return CurveResult(
        shape.formula, curve, rate, steps, settings.tol, run, ending, outlook, window, deepest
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
def _valley(formula: str, x: float) -> Valley | None:
    return valley_at(_parsed(formula), x)


@lru_cache(maxsize=64)
def _deepest(formula: str, window: tuple[float, float]) -> Valley | None:
    """The lowest dip in view that is a valley, and not a pole or the edge of the chart."""
    xs, heights = sample(formula, window)
    inner = heights[1:-1]
    dips = 1 + np.flatnonzero((inner < heights[:-2]) & (inner <= heights[2:]))
    valleys = (_valley(formula, float(xs[i])) for i in dips[heights[dips].argsort()][:4])
    return next((each for each in valleys if each), None)


@lru_cache(maxsize=256)
def _outlook(formula: str, start: float) -> Outlook:
    valley = _valley(formula, start)
    if valley is None:
        return Outlook()
    valley = _kept(valley)
    return Outlook(valley, valley.limit_from(start), valley.one_step_rate(start))


@lru_cache(maxsize=64)
def _kept(valley: Valley) -> Valley:
    """An equal valley from before, so that a drag of the start finds its rims only once."""
    return valley


def _default_start(curve: core.Curve, usual: float) -> float:
    """The usual start, unless the curve has no value there."""
    return next((x for x in (usual, 0.5, -usual, 20) if not math.isnan(curve(x)[0])), usual)


def _window(shape: Shape, start: float) -> tuple[float, float]:
    """A stretch of x that holds still while the start moves inside it."""
    if shape.window:
        low, high = shape.window
    else:
        usual = _default_start(_parsed(shape.formula), shape.start)
        valley = _valley(shape.formula, usual)
        middle = valley.bottom if valley else 0.0
        reach = 1.3 * max(abs(usual - middle), 3)
        low, high = middle - reach, middle + reach
    if low <= start <= high:
        return low, high
    margin = 0.1 * (max(high, start) - min(low, start))
    return min(low, start - margin), max(high, start + margin)
