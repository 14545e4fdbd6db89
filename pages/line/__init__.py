"""One feature against the target: the line, the contour and the loss, on one clock."""

from lab.comparison import compare
from lab.experiment import Result, descent_code, experiment
from lab.messages import Message
from lab.model import require_bowl
from pages.line import charts
from ui.charts import landscape, points
from ui.charts.verdicts import verdict_on
from ui.events import Points
from ui.export import downloads
from ui.lesson import DATA, DESCENT, SPLIT, Challenge, Lesson, Shown, Values
from ui.scene import Live, Row, Scene, moving
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.tables import data_notes
from ui.tables.comparison import comparison_table
from ui.view import View
from ui.words.markup import joined


def show(view: View) -> Shown[Result]:
    view = view.on_one_feature()
    result = experiment(view.table, view.settings)
    model, run = result.model, result.run
    require_bowl(model)
    frames = frames_for(view, run.steps, 600)
    theta, loss = run.theta[frames.steps], run.loss[frames.steps]

    if view.settings.view == "compare":
        panels = charts.both_contours(view, result, frames)
    else:
        panels = [
            charts.contour_panel(view, result, frames),
            charts.loss_panel(view, result, frames),
        ]
    if view.settings.view == "surface":
        panels[0] = landscape.surface_panel(view, model, theta, loss, panels[0])

    settled = view.with_plan(result.plan)
    scene = Scene(
        [Row([charts.data_panel(view, result, frames), *panels])],
        frames.timeline,
        controls=[
            c.descent_rate(settled, result),
            c.control(view, "scale"),
            c.data_menu(view),
            c.feature_menu(view),
            c.control(view, "view"),
        ],
        more=[
            *c.controls(settled, "steps", "tol", "start"),
            *c.method_controls(settled),
            *c.controls(view, "axis", "test_size", "seed"),
            c.target_menu(view),
            *c.noisy_line_controls(view),
        ],
        verdict=verdict_on(view, result),
        readouts=[
            *charts.updates(result, frames),
            points.equation(model.problem.scaling.to_model(theta), "descent"),
            ["J = ", Live(moving(loss))],
        ],
    )
    return Shown(
        scene,
        settled.settings,
        result,
        lambda: joined(comparison_table(view, compare(model, result)), data_notes(view, model)),
        descent_code([result]),
        downloads.of_model(view.settings, model, [result]),
    )


def drag_start(view: View, _: str, places: Points) -> Values:
    return {"start": tuple(places[0])}


def verdict(shown: Shown[Result]) -> Message:
    """For a challenge that asks how the run will end."""
    result = shown.result
    problem, run = result.model.problem, result.run
    return Message(
        result.verdict,
        rate=run.rate,
        limit=result.limit,
        steps=run.steps,
        loss=float(run.loss[-1]),
        reached=float(result.fit().linear.intercept),
        exact=float(problem.exact.intercept),
    )


def _in_time(shown: Shown[Result]) -> Message:
    result = shown.result
    won = result.verdict == "converged" and result.run.steps < 20
    ended = Message(f"verdict.short.{result.verdict}")
    return Message("won" if won else "lost", rate=result.run.rate, ended=ended, best=result.best)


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
        Challenge("limit", _RAW, verdict, ("converged", "unfinished", "diverged"), {"rate": 0.01}),
        Challenge("twenty", {"rate": 0.01, "steps": 19}, _in_time, entry="rate"),
        Challenge(
            "stopping",
            _RAW | {"steps": 100, "tol": 0.025},
            verdict,
            ("converged", "stopped_early"),
            {"steps": 3000},
        ),
    ),
    gesture=drag_start,
)
