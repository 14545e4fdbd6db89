"""The rows of a model as points: which are drawn, and how train and test are told apart."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core import Array, Linear
from lab.cache import cached
from lab.model import Model, Part
from ui.scene import Figure, Key, Live, Mark, Markup, Panel, Series, Span, moving, still
from ui.scene.figures import axis, figure, padded, panel, rounded_out, thinned
from ui.scene.rich import line_of
from ui.view import View

MOST_DRAWN = 600


@dataclass(frozen=True)
class Drawn:
    """A sample of a model's rows. The fit always uses all of them."""

    train: Part
    test: Part

    @property
    def count(self) -> int:
        return len(self.train.y) + len(self.test.y)

    @property
    def size(self) -> float:
        """A radius at which this many points can be seen, and told apart."""
        return 4.5 if self.count <= 60 else 3 if self.count <= 250 else 2.4


@cached
def drawn(model: Model, most: int = MOST_DRAWN) -> Drawn:
    def sample(part: Part) -> Part:
        share = round(most * len(part.y) / len(model.terms.y))
        kept = thinned(len(part.y), max(share, most // 10))
        return Part(part.rows[kept], part.X[kept], part.y[kept])

    return Drawn(sample(model.train), sample(model.test))


@cached
def spans(model: Model) -> tuple[Span, Span]:
    """Ranges that frame every row's first term and its target; and, if it is near, the level
    line at zero from which descent starts."""
    terms = model.terms
    low, high = padded(terms.y, 0)
    near = max(low, -high) < 0.8 * (high - low)
    return padded(terms.X[:, 0]), padded([low, high, 0] if near else [low, high], 0.08)


def point_keys(view: View, model: Model, most: int = MOST_DRAWN) -> list[Key]:
    t, shown, rows = view.t, drawn(model, most).count, len(model.terms.y)
    keys = [Key("●", "train", t("train")), Key("○", "test", t("test"))] if len(model.test.y) else []
    return keys + thinned_key(view, shown, rows)


def thinned_key(view: View, shown: int, rows: int) -> list[Key]:
    text = view.t("chart.thinned", shown=shown, rows=rows)
    return [Key("", "muted", text)] if shown < rows else []


@cached
def scatter(model: Model, x_title: str, y_title: str) -> Figure:
    """The target against the model's first term."""
    sample = drawn(model)
    dot = {"size": 2 * sample.size + 0.5, "color": "@train/0.55"}
    ring = {**dot, "color": "@test/0.8", "symbol": "circle-open"}
    traces = [
        {"x": part.X[:, 0], "y": part.y, "mode": "markers", "marker": marker, "hoverinfo": "x+y"}
        for part, marker in ((sample.train, dot), (sample.test, ring))
    ]
    across, up = spans(model)
    return figure(traces, axis(x_title, across), axis(y_title, up))


def data_panel(
    view: View, model: Model, title: str, axes: Figure, marks: list[Mark], most: int = MOST_DRAWN
) -> Panel:
    """The target against one feature."""
    terms = model.terms
    summary = view.t("summary.data", x=terms.sources[0].name, y=terms.target, rows=len(terms.y))
    return Panel("data", view.t(title), summary, axes, marks, keys=point_keys(view, model, most))


def axis_titles(view: View, model: Model) -> tuple[str, str]:
    return view.titled(model.terms.sources[0].name), view.titled(model.terms.target)


def dots(role: str, x: Series, y: Series, size: float, lost: str | None = None) -> Mark:
    """Training rows as dots, or test rows as rings."""
    if role == "train":
        return Mark("dots", "train/0.5", x, y, size=size, lost=lost)
    return Mark("dots", "test/0.8", x, y, size=size, shape="ring", width=1.2)


def line_mark(role: str, linear: Linear, span: Span, **style: Any) -> Mark:
    """A one-feature model, or one for each frame, as a line across `span`."""
    heights = np.atleast_2d(linear.predict(np.array(span)))
    line = Mark("line", role, still(span), moving(heights), width=3, side="above right")
    return replace(line, **style)


def equation(view: View, linear: Linear, role: str) -> Markup:
    """ŷ = a + b x, for one line or one for each frame."""
    intercept, slope = (moving(np.ravel(part)) for part in (linear.intercept, linear.coef))
    formula = r"$\hat y = \val{intercept}\signed{slope}\,x$"
    return line_of(view.t, formula, intercept=Live(intercept, role), slope=Live(slope, role))


def exact_line(view: View, model: Model, span: Span) -> Mark:
    label = view.t("fit.exact")
    return line_mark(
        "exact", model.problem.exact, span, label=label, side="below left", at=0.85,
        dash=True, width=2, answer=True, raised=True,
    )  # fmt: skip


@cached
def prediction_span(model: Model) -> Span:
    """One range for actual and predicted values alike, framing the exact answer's."""
    predicted: Array = model.problem.exact.predict(drawn(model).train.X)
    return rounded_out(padded([*padded(model.terms.y, 0), *padded(predicted, 0)], 0.04))


def diagonal(span: Span) -> Mark:
    """Where a perfect prediction would fall."""
    return Mark("line", "muted", still(span), still(span), width=1.2, dash=True)


def prediction_panel(view: View, model: Model, marks: list[Mark], most: int = MOST_DRAWN) -> Panel:
    """Predicted against actual."""
    span = prediction_span(model)
    actual = view.t("axis.actual", name=view.titled(model.terms.target))
    axes = figure([], axis(actual, span), axis(view.t("axis.predicted"), span))
    drawn = panel(view, "predictions", axes, [diagonal(span), *marks])
    return replace(drawn, keys=point_keys(view, model, most))
