"""The gradient by hand: a table of it, slices that check it, its derivation, and a step to work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import core
from lab.datasets import of_points
from lab.defaults import feature_of
from lab.experiment import Result, descent_code, experiment, worked_out
from lab.model import model_for, require_bowl
from lab.working import Working, working
from lab.worksheet import Cell, worksheet
from pages.gradient import charts, slices, table
from pages.gradient.derivation import derivation
from pages.gradient.turn import Turn
from ui import facts
from ui.charts import losses, points, progress
from ui.charts.verdicts import verdict_on
from ui.export import downloads
from ui.lesson import DATA, Lesson, Shown, Values
from ui.scene import Panel, Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for, timeless
from ui.tables import data_notes
from ui.tables.comparison import descent_table
from ui.view import View


def show(view: View) -> Shown[Result]:
    view = view.on_one_feature().but(test_size=0.0, method="gd")
    result = _descent(view)
    model, run = result.model, result.run
    frames = frames_for(view, run.steps, 150)
    work = working(model.problem, run.theta[frames.steps], run.rate)
    # Checking a step takes a server.
    turn = Turn(view, result) if view.settings.part == "turn" and not view.offline else None

    if turn:  # nothing plays and nothing is read out, since either would give the answers away
        scene = Scene([Row(turn.panels())], timeless(view))
    else:
        scene = Scene(
            [Row(_panels(view, result, work))],
            frames.timeline,
            verdict=verdict_on(view, result),
            meanwhile=progress.remarks(view, result, frames),
            readouts=[
                points.equation(view, result.lines(frames.steps), "descent"),
                losses.value_readout(view, "J", run.loss[frames.steps]),
            ],
        )
    settled = view.with_plan(result.plan)
    part, rate = replace(c.control(view, "part"), kind="segments"), c.descent_rate(settled, result)
    restore = [c.button(view, "restore_points", points=None)] if view.settings.points else []
    scene = replace(
        scene,
        controls=c.controls(settled, part, rate, c.scaling(view, model), "data", *restore),
        more=c.controls(settled, "steps", "start", "feature", "target", "noisy_line"),
    )

    def details() -> list[str]:
        return [*([] if turn else [descent_table(view, result, frames)]), data_notes(view, model)]

    def numbers() -> Values:
        own = turn.facts() if turn else {}
        return {**facts.of_run(result, frames), **_first_step(result, work), **own}

    extras: dict[str, Callable[[], Panel]] = {
        "errors": partial(table.errors, view, work),
        "errors_line": lambda: replace(charts.line_panel(view, model, work), id="errors_line"),
    }
    files = downloads.of_model(settled.settings, model, [result])
    code = descent_code([result])
    return Shown(
        scene, settled.settings, result, details, code, files, facts=numbers, extras=extras
    )


def _descent(view: View) -> Result:
    """On the data, or on `points` in their place. A rate that nobody chose has a single digit."""
    rows, settings = view.table, view.settings
    if settings.points:
        names = feature_of(rows, settings).name, view.target.name
        rows = of_points(rows, names, settings.points)
        settings = replace(settings, features=names[:1], target=names[1])
    model = model_for(rows, settings)
    require_bowl(model)
    rate = settings.rate or core.round_to(worked_out(model, core.suggest_rate), 1)
    return experiment(rows, replace(settings, rate=rate))


def _panels(view: View, result: Result, work: Working) -> list[Panel]:
    if view.settings.part == "slices":
        return slices.panels(view, result.model.problem, work)
    if view.settings.part == "derivation":
        return [derivation(view, work)]
    return [table.gradient(view, work), charts.pulled_line(view, result.model, work)]


def _first_step(result: Result, work: Working) -> Values:
    """Its numbers, and those of the last point but one, which the guide takes as its example."""
    sheet = worksheet(result.model.problem, work.theta[0], work.rate)
    (error, product), x = work.terms[0, -2], work.x[-2]
    return {
        "point_x": x,
        "point_y": work.y[-2],
        "point_prediction": work.predictions[0, -2],
        "point_error": error,
        "point_residual": -error,
        "point_product": product,
        "point_sum": error + x,
        "by_bias": work.gradient[0, 0],
        "by_weight": work.gradient[0, 1],
        "new_bias": work.after[0, 0],
        "new_weight": work.after[0, 1],
        "weight_in_turn": float(sheet.outcomes(Cell("theta", 1), sheet.answers)["in_turn"]),
    }


_NEW_NUMBERS = {
    "points": (-2.0, -6.0, 1.0, -2.0, 4.0, 11.0), "start": (1.0, 2.0), "rate": 0.1,
    "part": "turn", "worked": ("step=1",),
}  # fmt: skip

LESSON = Lesson(
    "gradient",
    (
        *DATA, "feature", "points", "scale", "rate", "steps", "start",
        "part", "worked", "unfolded", "more_metrics",
    ),
    show,
    defaults={"data": "four_points", "scale": "none", "steps": 8},
    presets={
        "paper": {},
        "over_limit": {"rate": 0.25},
        "boston": {"data": "boston", "scale": "standard", "rate": 0.5},
        "new_numbers": _NEW_NUMBERS,
    },
)  # fmt: skip
