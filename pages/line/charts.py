"""Descent on one feature: the line, the contour and the loss, on one clock."""

from dataclasses import replace

import numpy as np

from lab.experiment import Result, experiment
from lab.model import model_for
from ui.charts import landscape, losses, points, progress
from ui.charts.verdicts import badge
from ui.scene import Mark, Markup, Panel, moving
from ui.scene.frames import Frames
from ui.view import View

_MOST_LIT = 64
_NAMES = (r"\theta_0", r"\theta_1")


def data_panel(view: View, result: Result, frames: Frames) -> Panel:
    model, lines, gone = result.model, result.lines(frames.steps), view.t("mark.out_of_view")
    across, label = points.spans(model)[0], view.t("fit.descent")
    descent = points.line_mark("descent", lines, across, label=label, at=0.62, lost=gone)
    marks = [descent, *_batch(result, frames), points.exact_line(view, model, across)]
    scatter = points.scatter(model, *points.axis_titles(view, model))
    return replace(points.data_panel(view, model, "chart.data", scatter, marks), weight=1.15)


def contour_panel(view: View, result: Result, frames: Frames, *, equal: bool = False) -> Panel:
    path = result.run.theta[landscape.visible_steps(result, frames)]
    marks = landscape.path_marks("descent", path, view.t("mark.out_of_view"))
    return landscape.contour_panel(view, result.model, path[0], marks, equal=equal)


def both_contours(view: View, result: Result, frames: Frames) -> list[Panel]:
    """Raw and standardised at equal scale, from the same line, and for as many steps.

    The other one picks its own rate.
    """
    panels = []
    for scale in ("none", "standard"):
        if scale == view.settings.scale:
            each, panel = result, contour_panel(view, result, frames, equal=True)
        else:
            same = view.with_plan(result.plan).settings
            other = replace(same, scale=scale, rate=None, steps=max(result.run.steps, 1))
            theta = model_for(view.table, other).problem.scaling.to_theta(result.lines(0))
            each = experiment(view.table, replace(other, start=tuple(theta.tolist())))
            panel = replace(contour_panel(view, each, frames, equal=True), handles=())
        title = view.t(f"chart.compare.{scale}", rate=each.run.rate)
        panel = replace(panel, id=f"contour_{scale}", title=title)
        ending, meanwhile = badge(view, each.verdict), progress.badges(view, each, frames)
        panels.append(replace(panel, badge=ending, meanwhile=meanwhile))
    return panels


def loss_panel(view: View, result: Result, frames: Frames) -> Panel:
    run, loss, gone = result.run, result.run.loss[frames.steps], view.t("mark.out_of_view")
    steps = losses.StepAxis(run.steps if run.stop == "small_step" else result.plan.steps)
    marks = losses.loss_marks("descent", steps.place(frames.steps), loss, gone)
    return losses.loss_panel(view, result.model.problem, loss[0], steps, marks)


def updates(view: View, result: Result, frames: Frames) -> list[Markup]:
    """Each parameter's update, with the numbers of the step about to be taken."""
    run = result.run
    if not run.steps:
        return []
    taken = frames.of(run.steps - 1)
    before, after = run.theta[taken], run.theta[taken + 1]
    slope = (before - after) / run.rate
    if result.plan.method_id == "gd":  # the same, without the cancellation
        problem = result.model.problem
        slope = problem.offsets(before) * problem.curvatures @ problem.directions
    return [
        losses.update_readout(
            view, rf"{name} \leftarrow", before[:, i], run.rate, slope[:, i], after[:, i]
        )
        for i, name in enumerate(_NAMES)
    ]


def parameters(view: View, result: Result) -> list[Markup]:
    """Where the run ended."""
    ends = zip(_NAMES, result.run.theta[-1], strict=True)
    return [losses.value_readout(view, name, [value], "descent") for name, value in ends]


def _batch(result: Result, frames: Frames) -> list[Mark]:
    """The rows that the next step will look at."""
    train, method, steps = result.model.train, result.plan.method, result.run.steps
    if not steps or not method.noisy(len(train.y)):
        return []
    rows = method.batches(len(train.y), steps)[frames.of(steps - 1), :_MOST_LIT]
    across, up = points.spans(result.model)
    heights = np.where((frames.steps < steps)[:, None], train.y[rows], np.nan)
    x, y = moving(train.X[rows, 0], across), moving(heights, up)
    return [Mark("dots", "descent", x, y, size=7 if rows.shape[1] < 4 else 4.5, jumps=True)]
