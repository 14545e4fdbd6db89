"""A run on a curve in words: where each step leads, how it ended, and what to do about that."""

import math
from dataclasses import replace

import numpy as np

from lab.curve_fixes import curve_fixes
from lab.curves import CurveResult
from ui.charts.progress import first_true, following
from ui.charts.verdicts import banner, buttons
from ui.scene import Banner, Remark, Remarks, moving
from ui.scene.frames import Frames
from ui.view import View
from ui.words.numbers import apart

# Endings that the heading of their verdict would misname.
_HEADINGS = {
    "off_curve": "off_curve",
    "plunging": "no_bottom",
    "bottomless": "no_bottom",
    "hilltop": "stuck",
    "level": "stuck",
    "stalled": "stuck",
}


def next_step(view: View, result: CurveResult, frames: Frames) -> Remarks:
    slopes = result.run.slope[frames.steps]
    live = following(slope=slopes)
    lost = np.abs(slopes) <= 2 * np.spacing(np.abs(result.run.x[frames.steps])) / result.rate
    options = [
        Remark("plain", view.t(f"now.{way}.heading"), view.t.around(f"now.{way}.why", live))
        for way in ("flat", "lost", "left", "right")
    ]
    return Remarks(options, moving(first_true([slopes == 0, lost, slopes > 0])))


def verdict_on(view: View, result: CurveResult) -> Banner:
    kind = result.ending.kind
    text = _arrived(view, result) if kind == "arrived" else _short_of_it(view, result)
    said = banner(view, result.verdict, text, buttons(view, lambda: curve_fixes(result)))
    if kind in _HEADINGS:
        return replace(said, heading=view.t(f"curve.heading.{_HEADINGS[kind]}"))
    return said


def _arrived(view: View, result: CurveResult) -> str:
    t, run, steps, bottom = view.t, result.run, result.ending.arrival or 0, result.bottom or 0.0
    landed = abs(run.x[steps] - bottom) <= 1e-5 * min(abs(result.start - bottom), 100)
    key = "began_there" if steps == 0 else "landed" if landed else "arrived"
    text = t(f"curve.verdict.{key}", bottom=_place(result, bottom), steps=steps)
    if (home := result.outlook.valley) and not home.rims[0] < bottom < home.rims[1]:
        text = t.sentences(t("curve.verdict.jumped_out"), text)
    if result.trapped and result.lowest is not None:
        return t.sentences(text, t("curve.verdict.trapped", lowest=_place(result, result.lowest)))
    if key == "arrived" and run.stop == "small_step" and run.steps > steps:
        return t.sentences(text, t("curve.verdict.then_stopped", steps=run.steps))
    return text


def _short_of_it(view: View, result: CurveResult) -> str:
    """What it did; then the limit that it broke, or else where the bottom is."""
    t, run, kind, limit = view.t, result.run, result.ending.kind, result.outlook.limit
    x, bottom = _places(result, result.end, result.end if result.bottom is None else result.bottom)
    late = run.x[run.steps // 2 :]
    low, high = _places(result, float(late.min()), float(late.max()))
    landing = _place(result, result.end - result.rate * float(run.slope[-1]))
    places = {"x": x, "low": low, "high": high, "landing": landing}
    what = t(f"curve.verdict.{kind}", steps=run.steps, rate=result.rate, **places)

    if kind in ("flying", "bouncing") and limit and result.rate > limit * (1 + 1e-9):
        rate, over = apart(result.rate, limit)
        return t.sentences(what, t("curve.verdict.over_limit", rate=rate, limit=over))
    if result.ending.valley:
        sharp = kind == "bouncing" and not result.ending.valley.limit
        return t.sentences(what, t(f"curve.verdict.{'kink' if sharp else 'bottom'}", bottom=bottom))
    if result.outlook.valley:
        return t.sentences(what, t("curve.verdict.left_behind", bottom=bottom))
    if kind in ("off_curve", "small_step", "stalled") and run.slope[0]:
        return t.sentences(what, t("curve.verdict.no_bottom"))
    return what


def _place(result: CurveResult, x: float) -> str:
    return _places(result, x, x)[0]


def _places(result: CurveResult, first: float, second: float) -> tuple[str, str]:
    """Two values of x, as finely as the run's own scale needs, however far from zero it is."""
    scale = abs(result.start - (result.end if result.bottom is None else result.bottom)) or 1
    first, second = (0.0 if abs(x) < 1e-12 * min(scale, 1) else x for x in (first, second))
    near = min(abs(first), abs(second), abs(result.start))
    spare = math.floor(math.log10(max(near / scale, 1)))
    return apart(first, second, fewest=min(4 + spare, 12))
