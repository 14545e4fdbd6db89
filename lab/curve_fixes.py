"""Changes that would bring a run on a curve to a bottom. Each is tried before it is offered."""

import math
from collections.abc import Iterator

import core
from core.valley import Valley
from lab.curves import MOST_CURVE_STEPS, USUAL_CURVE_STEPS, CurveResult
from lab.fixes import Fix

_THROWN = ("flying", "bouncing", "narrowing", "off_curve", "plunging", "bottomless")


def curve_fixes(result: CurveResult) -> list[Fix]:
    """What is worth offering. Whichever is taken, the run converges."""
    kind = result.ending.kind
    if kind == "arrived":
        found = [_other_side(result)] if result.trapped else []
    elif kind in ("hilltop", "level"):
        found = [_nudge(result)]
    elif kind in _THROWN:
        found = [_safe_rate(result) or _best_rate(result) or _into_valley(result)]
    else:
        found = [_further(result), _best_rate(result) or _other_rate(result)]
    return [fix for fix in found if fix and fix.allowed]


def _further(result: CurveResult) -> Fix | None:
    valley, stopped = result.ending.valley, result.run.stop == "small_step"
    if valley is None:
        return None
    tol = 0 if stopped else result.tol
    needed = valley.steps_needed(result.start, result.rate, MOST_CURVE_STEPS, tol)
    if needed is None or needed <= result.run.steps:  # it has passed that way, and not stayed
        return None
    steps = _enough(result, needed)
    return Fix("keep_going", {"tol": 0, **steps}) if stopped else Fix("more_steps", steps)


def _best_rate(result: CurveResult) -> Fix | None:
    """It was tried when it was found: it lands in one step."""
    best = result.outlook.best
    return Fix("best_rate", {"rate": best}) if best and best != result.rate else None


def _safe_rate(result: CurveResult) -> Fix | None:
    return _first_rate("safe_rate", result, (r for r in _rates(result) if r < result.rate))


def _other_rate(result: CurveResult) -> Fix | None:
    bolder = (rate for rate in reversed(_rates(result)) if rate > result.rate)
    return _first_rate("larger_rate", result, bolder) or _safe_rate(result)


def _rates(result: CurveResult) -> list[float]:
    limit = result.outlook.limit
    return [core.round_to(share * limit, 2) for share in (0.1, 0.4, 0.8)] if limit else []


def _first_rate(name: str, result: CurveResult, rates: Iterator[float]) -> Fix | None:
    changes = (_tried(result, result.outlook.valley, result.start, rate) for rate in rates)
    return next((Fix(name, each) for each in changes if each), None)


def _other_side(result: CurveResult) -> Fix | None:
    return _first_start("other_side", result, result.deepest, result.end, (1.2, 1.05))


def _into_valley(result: CurveResult) -> Fix | None:
    """For a start with no bottom below it, when there is one in view."""
    if result.outlook.valley:
        return None
    return _first_start("into_valley", result, result.deepest, result.start, (0.7, 1.3))


def _nudge(result: CurveResult) -> Fix | None:
    """Off the level ground that it started on; if a step threw it there, a gentler step."""
    if result.end != result.start:
        return _safe_rate(result) or _best_rate(result)
    fix = _first_start("nudge", result, result.ending.valley, result.start, (0.1, 0.3))
    return fix or _first_start("into_valley", result, result.deepest, result.start, (0.7, 0.95))


def _first_start(
    name: str, result: CurveResult, valley: Valley | None, x: float, shares: tuple[float, ...]
) -> Fix | None:
    """A start that is one of these `shares` of the way from `x` to the bottom of `valley`."""
    if valley is None or not (way := valley.bottom - x):
        return None
    places = 2 - math.floor(math.log10(abs(way)))
    for start in (round(x + share * way, places) for share in shares):
        if changes := _tried(result, valley, start, result.rate):
            return Fix(name, changes)
    return None


def _tried(
    result: CurveResult, valley: Valley | None, start: float, rate: float
) -> dict[str, object] | None:
    """The settings that differ from the run's, if descent from `start` at `rate` converges."""
    most = max(result.steps, USUAL_CURVE_STEPS)
    needed = valley.steps_needed(start, rate, most, result.tol) if valley else None
    if needed is None:
        return None
    changes = {"start": (start,)} if start != result.start else {"rate": rate}
    return {**changes, **_enough(result, needed)}


def _enough(result: CurveResult, needed: int) -> dict[str, int]:
    if needed <= result.steps:
        return {}
    return {"steps": min(int(core.round_to(needed, 2, up=True)), MOST_CURVE_STEPS)}
