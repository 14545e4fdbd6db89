"""Where the scores come from: the model's misses, beside those of a level line at the mean."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from core import Array, Linear
from lab.cache import cached
from lab.model import Model, Part, exact_fit
from ui import tables
from ui.charts import points
from ui.scene import Figure, Mark, Panel, Span, still
from ui.scene.figures import axis, figure, padded, panel, sheet
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import tag

_FORMULAS = {
    "mae": r"\text{MAE} = \frac{1}{n}\sum |y - \hat y|",
    "rmse": r"\text{RMSE} = \sqrt{\frac{1}{n}\sum (y - \hat y)^2}",
    "r2": r"R^2 = 1 - \frac{\sum (y - \hat y)^2}{\sum (y - \bar y)^2}",
}


def panels(view: View, model: Model) -> dict[str, Callable[[], Panel]]:
    makers = {"split": _split, "baseline": _baseline, "misses": _misses, "scores": _scores}
    return {name: partial(make, view, model) for name, make in makers.items()}


@cached
def sums(model: Model) -> dict[str, float]:
    """Of the squared errors on the rows that are scored. R² is 1 less their ratio."""
    _, part = model.judged_on
    return {
        "model_squares": float(np.sum((part.y - model.problem.exact.predict(part.X)) ** 2)),
        "mean_squares": float(np.var(part.y) * len(part.y)) if np.ptp(part.y) else 0.0,
    }


def _split(view: View, model: Model) -> Panel:
    sample = points.drawn(model)
    marks = [
        points.dots(role, still(_across(model, part)), still(part.y), sample.size + 0.6)
        for role, part in (("train", sample.train), ("test", sample.test))
    ]
    marks.append(_model_line(model, view.t("squares.fitted")))
    drawn = panel(view, "split", _axes(view, model), marks)
    return replace(drawn, keys=points.point_keys(view, model))


def _misses(view: View, model: Model) -> Panel:
    line = _model_line(model, view.t("squares.model"))
    return _sticks(view, model, "misses", line, sums(model)["model_squares"])


def _baseline(view: View, model: Model) -> Panel:
    _, part = model.judged_on
    mean = part.y.mean()
    level, label = Linear(np.asarray(mean), np.zeros(1)), view.t("squares.mean", mean=mean)
    line = points.line_mark("ink", level, _frame(model)[0], label=label, side="above left", at=0.98)
    return _sticks(view, model, "baseline", line, sums(model)["mean_squares"])


def _sticks(view: View, model: Model, id: str, line: Mark, total: float) -> Panel:
    sample, (role, whole) = points.drawn(model), model.judged_on
    part = sample.test if role == "test" else sample.train
    x, y = still(_across(model, part)), still(part.y)
    sticks = Mark("sticks", role, x, y, to=line, width=0.9)
    marks = [sticks, replace(points.dots(role, x, y, sample.size + 0.6), raised=True), line]
    drawn = panel(view, id, _axes(view, model), marks, total=total)
    return replace(drawn, keys=points.thinned_key(view, len(part.y), len(whole.y)))


def _scores(view: View, model: Model) -> Panel:
    t, writer, fit = view.t, Writer(view.t), exact_fit(model)
    parts = {name: each for name in ("train", "test") if (each := getattr(fit, name))}
    head = [tag("td"), *(tag(f"th.sw-{name}", t(name), scope="col") for name in parts)]
    body = [
        tag(
            "tr",
            tag("th", writer.maths(rf"\displaystyle {tex}"), scope="row"),
            [
                tag(f"td.sw-{name}", tables.cell(view, getattr(parts[name], metric)))
                for name in parts
            ],
        )
        for metric, tex in _FORMULAS.items()
    ]
    title = t("table.scores")
    table = tables.framed(title, [tag("tr", head)], body, "formulas")
    content = tag("div.sw-sums", table, tag("p.sw-aside", writer.words(t.get("squares.symbols"))))
    return sheet("scores", title, writer.markup(content), 1.1)


def _across(model: Model, part: Part) -> Array:
    """The feature. With several, the prediction, against which the model is again a line."""
    return part.X[:, 0] if len(model.terms.names) == 1 else model.problem.exact.predict(part.X)


def _model_line(model: Model, label: str) -> Mark:
    one = len(model.terms.names) == 1
    line = model.problem.exact if one else Linear(np.zeros(()), np.ones(1))
    style = {"label": label, "side": "below left", "at": 0.9, "raised": True}
    return points.line_mark("exact", line, _frame(model)[0], **style)


@cached
def _frame(model: Model) -> tuple[Span, Span]:
    """It holds both ends of every stick."""
    sample = points.drawn(model)
    across = np.concatenate([_across(model, part) for part in (sample.train, sample.test)])
    predicted = model.problem.exact.predict(model.terms.X)
    return padded(across), padded([*padded(model.terms.y, 0), *padded(predicted, 0)])


def _axes(view: View, model: Model) -> Figure:
    (across, up), one = _frame(model), len(model.terms.names) == 1
    title = points.axis_titles(view, model)[0] if one else view.t("axis.predicted")
    return figure([], axis(title, across), axis(view.titled(model.terms.target), up))
