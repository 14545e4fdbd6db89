"""The learner's path, over a broad pale track that shows where correct descent goes."""

from dataclasses import replace

from core import Array, Run
from lab.writing.attempt import Attempt
from ui.charts import landscape, losses, points
from ui.scene import Mark, Panel, moving
from ui.scene.frames import Frames
from ui.view import View

_CORRECT, _TRACK, _BROAD = "muted", "muted/0.3", 8


def panels(view: View, tried: Attempt, frames: Frames) -> list[Panel]:
    return [each(view, tried, frames) for each in (_data, _contour, _loss)]


def start_panel(view: View, tried: Attempt) -> Panel:
    """The points, and the line that θ stands for before any step."""
    model, line = tried.correct.model, tried.correct.lines(0)
    mark = points.line_mark("descent", line, points.spans(model)[0], label="y_hat", at=0.35)
    return replace(_on_points(view, tried, [replace(mark, side="above left")]), id="line")


def _data(view: View, tried: Attempt, frames: Frames) -> Panel:
    t, model = view.t, tried.correct.model

    def line(role: str, run: Run) -> Mark:
        lines = model.problem.scaling.to_model(run.theta[frames.of(run.steps)])
        return points.line_mark(role, lines, points.spans(model)[0])

    correct = line(_CORRECT, tried.correct.run)
    marks = [
        replace(correct, role=_TRACK, width=_BROAD),
        replace(correct, width=0.5, label=t("write.correct"), side="below right", at=0.62),
        replace(
            line("descent", tried.run),
            label=t("write.this_code"), side="above left", at=0.45, lost=t("mark.out_of_view"),
        ),
    ]  # fmt: skip
    return _on_points(view, tried, marks)


def _on_points(view: View, tried: Attempt, marks: list[Mark]) -> Panel:
    model = tried.correct.model
    scatter = points.scatter(model, *points.axis_titles(view, model))
    return points.data_panel(view, model, "chart.data", scatter, marks)


def _contour(view: View, tried: Attempt, frames: Frames) -> Panel:
    model, start = tried.correct.model, tried.run.theta[0]

    def path(run: Run) -> Array:
        return run.theta[landscape.until_far(model.problem, run, frames.of(run.steps))]

    marks = [
        *_track(*path(tried.correct.run).T),
        *landscape.path_marks("descent", path(tried.run), view.t("mark.out_of_view")),
    ]
    return landscape.contour_panel(view, model, start, marks)


def _loss(view: View, tried: Attempt, frames: Frames) -> Panel:
    correct, gone = tried.correct, view.t("mark.out_of_view")
    axis = losses.StepAxis(correct.plan.steps)

    def curve(run: Run) -> tuple[Array, Array]:
        steps = frames.of(run.steps)
        return axis.place(steps), run.loss[steps]

    marks = [*_track(*curve(correct.run)), *losses.loss_marks("descent", *curve(tried.run), gone)]
    return losses.loss_panel(view, correct.model.problem, tried.run.loss[0], axis, marks)


def _track(x: Array, y: Array) -> list[Mark]:
    across, up = moving(x), moving(y)
    return [
        Mark("trail", _TRACK, across, up, width=_BROAD),
        Mark("point", _CORRECT, across, up, shape="ring", size=8),
    ]
