"""One feature against the target: the line, the contour and the loss, on one clock."""

from functools import partial

import core
from lab.experiment import Result, descent_code, experiment
from lab.model import require_bowl
from pages.features.charts import worked_predictions
from pages.line import charts
from pages.line.zigzag import zigzag_panel
from ui import facts
from ui.charts import landscape, losses, points, progress
from ui.charts.directions import directions_panel
from ui.charts.verdicts import verdict_on
from ui.events import Points
from ui.export import downloads
from ui.lesson import DATA, DESCENT, SPLIT, Lesson, Shown, Values
from ui.scene import Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.tables import data_notes
from ui.tables.comparison import descent_table
from ui.view import View

_NARROW = 10  # the condition number from which a valley gets a close-up


def show(view: View) -> Shown[Result]:
    view = view.on_one_feature()
    result = experiment(view.table, view.settings)
    model, run = result.model, result.run
    require_bowl(model)
    frames = frames_for(view, run.steps, 600)
    theta, loss = run.theta[frames.steps], run.loss[frames.steps]

    extras = {
        "zigzag": partial(zigzag_panel, view, result),
        "directions": partial(directions_panel, view, result, frames),
    }
    panels = [charts.data_panel(view, result, frames)]
    if view.settings.view == "compare":
        panels += charts.both_contours(view, result, frames)
    else:
        contour = charts.contour_panel(view, result, frames)
        if view.settings.view == "surface":
            contour = landscape.surface_panel(view, model, theta, loss, contour)
        panels.append(contour)
        if view.settings.view == "contour" and core.condition_number(model.problem) > _NARROW:
            panels.append(extras["zigzag"]())
        panels.append(charts.loss_panel(view, result, frames))
    if view.settings.charts == "directions":
        panels = [*(each for each in panels if each.id != "loss"), extras["directions"]()]

    settled = view.with_plan(result.plan)
    rate = c.descent_rate(settled, result)
    more = "steps", "tol", "start", "method", "axis", *SPLIT, "target", "noisy_line"
    state = [
        points.equation(view, result.lines(frames.steps), "descent"),
        losses.value_readout(view, "J", loss),
    ]
    scene = Scene(
        [Row(panels)],
        frames.timeline,
        c.controls(view, rate, c.scaling(view, model), "data", "feature", "view"),
        more=c.controls(settled, *more, c.charts(view, "directions")),
        verdict=verdict_on(view, result),
        meanwhile=progress.remarks(view, result, frames),
        readouts=[*charts.updates(view, result, frames), *state],
        last_readouts=[*charts.parameters(view, result), *state],
    )

    def details() -> list[str]:
        worked = worked_predictions(view, model, (result, frames))
        return [descent_table(view, result, frames), data_notes(view, model), worked]

    files = downloads.of_model(view.settings, model, [result])
    code, numbers = descent_code([result]), partial(facts.of_run, result, frames)
    return Shown(
        scene, settled.settings, result, details, code, files, facts=numbers, extras=extras
    )


def drag_start(view: View, _: str, places: Points) -> Values:
    return {"start": tuple(places[0])}


_RAW = {"test_size": 0.0, "scale": "none", "rate": 0.009, "steps": 1500}
_SMALL_STEPS = {
    "data": "noisy_line", "test_size": 0.0, "scale": "none", "rate": 0.02, "steps": 3000,
    "tol": 0.001, "start": (0.48467042260238463, 0.057584677414680305),
}  # fmt: skip

LESSON = Lesson(
    "line",
    (*DATA, "feature", *SPLIT, *DESCENT, "view", "charts", "axis", "more_metrics"),
    show,
    presets={
        "smooth": {},
        "zigzag": _RAW,
        "over_limit": _RAW | {"rate": 0.01},
        "one_step": {"test_size": 0.0, "rate": 1.0, "steps": 1},
        "small_steps": _SMALL_STEPS,
        "noisy": {"data": "noisy_line"},
        "batches": {"method": "minibatch", "batch": 8, "rate": 0.1, "steps": 200},
    },
    gesture=drag_start,
)
