"""Descent on one curve: a point, its tangent, and the update rule with this step's numbers."""

import core
from lab.curves import CurveResult, curve_experiment
from lab.messages import Message
from pages.curve import charts
from pages.curve.verdict import next_step, verdict_on
from ui.events import Points
from ui.export import downloads
from ui.lesson import Challenge, Lesson, Shown, Values
from ui.scene import Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.view import View


def show(view: View) -> Shown[CurveResult]:
    result = curve_experiment(view.settings)
    frames = frames_for(view, result.run.steps, 600)
    settled = view.but(rate=result.rate, steps=result.steps, start=(result.start,))
    limit, best = result.outlook.limit, result.outlook.best
    typed = ["formula"] if view.settings.curve == "typed" else []
    rate = c.rate_slider(settled, limit, best, reach=min(30 * (limit or 1), 2))
    panels = [charts.curve_panel(view, result, frames), charts.height_panel(view, result, frames)]
    scene = Scene(
        [Row(panels)],
        frames.timeline,
        c.controls(settled, rate, "curve", *typed, "start", "tol", "steps"),
        verdict=verdict_on(view, result),
        meanwhile=next_step(view, result, frames),
        readouts=charts.update(view, result, frames),
        last_readouts=charts.end(view, result),
    )
    code = core.Curve, core.Plain, core.descend
    return Shown(scene, settled.settings, result, code=code, downloads=downloads.of_curve(result))


def drag_start(view: View, _: str, points: Points) -> Values:
    return {"start": (float(f"{points[0][0]:.4g}"),)}


def _verdict(shown: Shown[CurveResult]) -> Message:
    xs = shown.result.run.x
    return Message(shown.result.verdict, here=float(xs[0]), there=float(xs[min(1, len(xs) - 1)]))


def _valley(shown: Shown[CurveResult]) -> Message:
    answer = "near_valley" if shown.result.trapped else "deep_valley"
    return Message(answer, end=shown.result.end, lowest=shown.result.lowest)


def _quick(shown: Shown[CurveResult]) -> Message:
    result = shown.result
    won = result.ending.arrival is not None and result.ending.arrival <= 10
    return Message("won" if won else "lost", rate=result.rate, end=result.end, bottom=result.bottom)


_ENDINGS, _VALLEYS = ("converged", "oscillating", "diverged"), ("near_valley", "deep_valley")

LESSON = Lesson(
    "curve",
    ("curve", "formula", "start", "rate", "tol", "steps"),
    show,
    defaults={"tol": 1e-4},
    presets={
        "steady": {},
        "one_step": {"rate": 0.5},
        "bounce": {"rate": 1.0, "steps": 30},
        "diverge": {"rate": 1.1, "steps": 30},
        "valleys": {"curve": "valleys"},
        "plateau": {"curve": "plateau"},
    },
    challenges=(
        Challenge("double", {"rate": 0.5, "steps": 12}, _verdict, _ENDINGS, {"rate": 1.0}),
        Challenge("valley", {"curve": "valleys", "steps": 1}, _valley, _VALLEYS, {"steps": None}),
        Challenge("ten", {"steps": 10}, _quick, entry="rate"),
    ),
    gesture=drag_start,
)
