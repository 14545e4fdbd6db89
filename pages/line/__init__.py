"""One feature against the target: the line, the contour and the loss, on one clock."""

from lab.experiment import Result, descent_code, experiment
from lab.messages import Message
from lab.model import require_bowl
from pages.line import charts
from ui.charts import landscape, losses, points, progress
from ui.charts.verdicts import verdict_on
from ui.events import Points
from ui.export import downloads
from ui.lesson import DATA, DESCENT, SPLIT, Challenge, Lesson, Shown, Values
from ui.scene import Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.tables import data_notes
from ui.tables.comparison import descent_table
from ui.view import View


def show(view: View) -> Shown[Result]:
    view = view.on_one_feature()
    result = experiment(view.table, view.settings)
    model, run = result.model, result.run
    require_bowl(model)
    frames = frames_for(view, run.steps, 600)
    theta, loss = run.theta[frames.steps], run.loss[frames.steps]

    panels = [charts.data_panel(view, result, frames)]
    if view.settings.view == "compare":
        panels += charts.both_contours(view, result, frames)
    else:
        contour = charts.contour_panel(view, result, frames)
        if view.settings.view == "surface":
            contour = landscape.surface_panel(view, model, theta, loss, contour)
        panels += [contour, charts.loss_panel(view, result, frames)]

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
        more=c.controls(settled, *more),
        verdict=verdict_on(view, result),
        meanwhile=progress.remarks(view, result, frames),
        readouts=[*charts.updates(view, result, frames), *state],
        last_readouts=[*charts.parameters(view, result), *state],
    )

    def details() -> list[str]:
        return [descent_table(view, result, frames), data_notes(view, model)]

    files = downloads.of_model(view.settings, model, [result])
    return Shown(scene, settled.settings, result, details, descent_code([result]), files)


def drag_start(view: View, _: str, places: Points) -> Values:
    return {"start": tuple(places[0])}


def verdict(shown: Shown[Result]) -> Message:
    """For a challenge that asks how the run will end."""
    result, run = shown.result, shown.result.run
    ends = {"reached": result.lines(-1).intercept, "exact": result.model.problem.exact.intercept}
    numbers = {"rate": run.rate, "limit": result.limit, "steps": run.steps, "loss": run.loss[-1]}
    return Message(result.verdict, **numbers, **ends)


def _in_time(shown: Shown[Result]) -> Message:
    result = shown.result
    won = result.verdict == "converged" and result.run.steps < 20
    ended = Message(f"verdict.short.{result.verdict}")
    return Message("won" if won else "lost", rate=result.run.rate, ended=ended, best=result.best)


ENDINGS, _STOPS = ("converged", "unfinished", "diverged"), ("converged", "stopped_early")
_RAW = {"test_size": 0.0, "scale": "none", "rate": 0.009, "steps": 1500}
_SMALL_STEPS = {
    "data": "noisy_line", "test_size": 0.0, "scale": "none", "rate": 0.02, "steps": 3000,
    "tol": 0.001, "start": (0.48467042260238463, 0.057584677414680305),
}  # fmt: skip

LESSON = Lesson(
    "line",
    (*DATA, "feature", *SPLIT, *DESCENT, "view", "axis", "more_metrics"),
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
    challenges=(
        Challenge("limit", _RAW, verdict, ENDINGS, {"rate": 0.01}),
        Challenge("twenty", {"rate": 0.01, "steps": 19}, _in_time, entry="rate"),
        Challenge(
            "stopping", _RAW | {"steps": 100, "tol": 0.025}, verdict, _STOPS, {"steps": 3000}
        ),
    ),
    gesture=drag_start,
)
