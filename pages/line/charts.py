"""Descent on one feature: the line, the contour and the loss, on one clock."""

from dataclasses import replace

from core import Array
from lab.experiment import Result, experiment
from lab.model import model_for
from ui.charts import landscape, losses, points
from ui.charts.verdicts import badge, lost
from ui.scene import Live, Mark, Panel, Readout, moving
from ui.scene.frames import Frames
from ui.view import View

_MOST_LIT = 64


def data_panel(view: View, result: Result, frames: Frames) -> Panel:
    t, model = view.t, result.model
    x_name, y_name = model.terms.sources[0].name, model.terms.target
    across, _ = points.spans(model)
    lines = model.problem.scaling.to_model(result.run.theta[frames.steps])
    descent = points.line_mark(
        "descent",
        lines,
        across,
        width=3,
        label=t("fit.descent"),
        at=0.62,
        side="above right",
        lost=lost(view, result.verdict),
    )
    return Panel(
        "data",
        t("chart.data"),
        t("summary.data", x=x_name, y=y_name, rows=len(model.terms.y)),
        points.scatter(model, view.titled(x_name), view.titled(y_name)),
        [descent, *_batch(result, frames), points.exact_line(view, model, across)],
        keys=points.point_keys(view, model),
        weight=1.15,
    )


def contour_panel(view: View, result: Result, frames: Frames, *, equal: bool = False) -> Panel:
    path = result.run.theta[landscape.visible_steps(result, frames)]
    marks = landscape.path_marks("descent", path, lost(view, result.verdict))
    return landscape.contour_panel(view, result.model, path[0], marks, equal=equal)


def both_contours(view: View, result: Result, frames: Frames) -> list[Panel]:
    """Raw and standardised at equal scale, from the same line. The other one picks its own rate."""
    start = result.model.problem.scaling.to_model(result.run.theta[0])
    panels = []
    for scale in ("none", "standard"):
        own = scale == view.settings.scale
        each = result
        if not own:
            other = replace(view.settings, scale=scale, rate=None, start=None)
            theta = model_for(view.table, other).problem.scaling.to_theta(start)
            each = experiment(view.table, replace(other, start=tuple(theta.tolist())))
        panel = contour_panel(view, each, frames, equal=True)
        panels.append(
            replace(
                panel,
                id=f"contour_{scale}",
                title=view.t(f"chart.compare.{scale}", rate=each.plan.rate),
                badge=badge(view, each.verdict),
                handles=panel.handles if own else (),
            )
        )
    return panels


def loss_panel(view: View, result: Result, frames: Frames) -> Panel:
    run = result.run
    steps = losses.StepAxis(run.steps if run.stop == "small_step" else result.plan.steps)
    marks = losses.loss_marks(
        "descent", steps.place(frames.steps), run.loss[frames.steps], lost(view, result.verdict)
    )
    return losses.loss_panel(view, result.model.problem, float(run.loss[0]), steps, marks)


def updates(result: Result, frames: Frames) -> list[Readout]:
    """Each parameter's update, with the numbers of the step about to be taken."""
    run = result.run
    if not run.steps:
        return []
    taken = frames.of(run.steps - 1)  # at the end, the last one stays
    before, after = run.theta[taken], run.theta[taken + 1]
    heading: Array = (before - after) / run.rate
    if result.plan.method_id == "gd":  # the same, without the cancellation
        problem = result.model.problem
        heading = problem.offsets(before) * problem.curvatures @ problem.directions
    rate = Live(moving([run.rate]))
    return [
        [
            f"{name} ← ", Live(moving(before[:, i])), " − ", rate, " × ",
            Live(moving(heading[:, i]), bracket=True), " = ", Live(moving(after[:, i]), "descent"),
        ]
        for i, name in enumerate(("θ₀", "θ₁"))
    ]  # fmt: skip


def _batch(result: Result, frames: Frames) -> list[Mark]:
    """The rows that the next step will look at."""
    train, method, steps = result.model.train, result.plan.method, result.run.steps
    if not steps or not method.noisy(len(train.y)):
        return []
    rows = method.batches(len(train.y), steps)[frames.of(steps - 1), :_MOST_LIT]
    across, up = points.spans(result.model)
    x, y = moving(train.X[rows, 0], across), moving(train.y[rows], up)
    return [Mark("dots", "descent", x, y, size=7 if rows.shape[1] < 4 else 4.5, jumps=True)]
