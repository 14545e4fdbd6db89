"""Descent on one curve: a point, its tangent, and the update rule with this step's numbers."""

from functools import partial

import core
from lab.curves import CurveResult, curve_experiment
from pages.curve import charts
from pages.curve.verdict import next_step, verdict_on
from ui.events import Points
from ui.export import downloads
from ui.lesson import Lesson, Shown, Values
from ui.scene import Live, Row, Scene, moving
from ui.scene import controls as c
from ui.scene.frames import Frames, frames_for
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
    files, numbers = downloads.of_curve(result), partial(_facts, result, frames)
    return Shown(scene, settled.settings, result, code=code, downloads=files, facts=numbers)


def _facts(result: CurveResult, frames: Frames) -> Values:
    run = result.run
    x, slope = run.x[frames.steps], run.slope[frames.steps]
    return {
        "x": Live(moving(x), "descent"), "derivative": Live(moving(slope)),
        "move": Live(moving(-result.rate * slope)), "first_move": -result.rate * run.slope[0],
        "first": result.start, "second": run.x[min(1, run.steps)], "end": result.end,
        "bottom": result.bottom, "lowest": result.lowest, "limit": result.outlook.limit,
        "arrival": result.ending.arrival,
    }  # fmt: skip


def drag_start(view: View, _: str, points: Points) -> Values:
    return {"start": (float(f"{points[0][0]:.4g}"),)}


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
    gesture=drag_start,
)
