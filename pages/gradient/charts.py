"""The line among the points, with marks that light up for each row of a table."""

from dataclasses import replace

from core import Array
from core.checks import may_overflow
from lab.model import Model
from lab.working import Working
from ui.charts import points
from ui.scene import Mark, Panel, moving, still
from ui.view import View

MEAN_ROW = -1  # as the row that is pointed at


@may_overflow
def line_panel(view: View, model: Model, work: Working, *more: Mark) -> Panel:
    """The line, with the errors of the listed rows."""
    x, gone = model.train.X[work.rows][:, 0], view.t("mark.out_of_view")
    line = line_at(model, work.theta, lost=gone)
    marks = [Mark("sticks", "descent", still(x), still(work.y), to=line, width=1.5), line]
    marks.append(Mark("dots", "train", still(x), still(work.y), size=5, raised=True))
    for row, (across, y) in enumerate(zip(x, work.y, strict=True)):
        on_line, upright = work.predictions[:, row, None], still([across, across])
        whole, half = (moving(on_line + (y - on_line) * [0, share]) for share in (1, 0.55))
        marks += [
            Mark("line", "ink", upright, whole, width=2.5, lit=row),
            Mark("arrow", "ink", upright, half, width=2.5, lit=row),
            Mark("point", "ink", still([across]), still([y]), shape="ring", size=8, lit=row),
        ]
    scatter = points.scatter(model, *points.axis_titles(view, model))
    return points.data_panel(view, model, "chart.data", scatter, [*marks, *more])


@may_overflow
def pulled_line(view: View, model: Model, work: Working) -> Panel:
    """A row's pull is the step that it would take alone. The real step is the mean of those."""
    alone = work.theta[:, None] - work.rate * work.terms
    pulls = [
        _ahead(model, alone[:, row], view.t("gradient.pull"), row) for row in range(len(work.rows))
    ]
    step = _ahead(model, work.after, view.t("gradient.after"), MEAN_ROW)
    return line_panel(view, model, work, *pulls, step)


def line_at(model: Model, theta: Array, role: str = "descent", lost: str | None = None) -> Mark:
    lines = model.problem.scaling.to_model(theta)
    return points.line_mark(role, lines, points.spans(model)[0], lost=lost)


def _ahead(model: Model, theta: Array, label: str, row: int) -> Mark:
    line = line_at(model, theta, "ink")
    return replace(line, label=label, side="below right", at=0.3, dash=True, width=1.5, lit=row)
