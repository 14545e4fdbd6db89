"""Descent on many features: coefficients, predictions and both losses."""

from dataclasses import dataclass, replace

import numpy as np

from core import Array, Linear, Rows
from lab.cache import cached
from lab.experiment import Result
from lab.model import Model
from ui import tables
from ui.charts import losses, points
from ui.charts.verdicts import lost
from ui.scene import Figure, Key, Mark, Panel, Readout, moving, still
from ui.scene.figures import axis, figure, labelled, padded
from ui.scene.frames import Frames
from ui.view import View
from ui.words.markup import Html, tag
from ui.words.numbers import number

_MOST_BARS = 18
_MOST_DOTS = 520
_WORKED_ROWS, _WORKED_TERMS = 5, 3


@dataclass(frozen=True)
class Path:
    """A run at each frame, in original units."""

    steps: Rows
    linear: Linear
    train_mse: Array
    test_mse: Array | None


def path_of(result: Result, frames: Frames) -> Path:
    problem, test = result.model.problem, result.model.test_summary
    linear = problem.scaling.to_model(result.run.theta[frames.steps])
    return Path(
        frames.steps, linear, problem.summary.mse(linear), test.mse(linear) if test else None
    )


def coefficient_panel(view: View, result: Result, path: Path) -> Panel:
    """Each coefficient times its feature's spread, so that bars compare whatever the units."""
    t, model = view.t, result.model
    shown, exact = _largest(model)
    rows = still(np.arange(len(shown)))
    with np.errstate(over="ignore"):
        effects = (path.linear.coef * model.problem.summary.deviations)[:, shown]
    marks = [
        Mark("bars", "descent/0.85", moving(effects), rows, thickness=0.62, sideways=True),
        Mark(
            "dots",
            "exact",
            still(exact),
            rows,
            shape="tick",
            size=7,
            width=3,
            answer=True,
            raised=True,
        ),
    ]
    terms = len(model.terms.names)
    title = (
        t("chart.coefficients")
        if terms == len(shown)
        else t("chart.largest", shown=len(shown), terms=terms)
    )
    keys = [Key("■", "descent", t("fit.descent")), Key("┃", "exact", t("fit.exact"))]
    backdrop = _bar_axes(model, t("axis.effect"))
    return Panel(
        "coefficients", title, t("summary.coefficients", terms=terms), backdrop, marks, keys=keys
    )


def prediction_panel(view: View, result: Result, path: Path) -> Panel:
    t, model = view.t, result.model
    sample, span = points.drawn(model, _MOST_DOTS), points.prediction_span(model)
    # During a drag only the end of the run is on show.
    linear = Linear(path.linear.intercept[-1:], path.linear.coef[-1:]) if view.live else path.linear
    marks = [points.diagonal(span)]
    for role, part in (("train", sample.train), ("test", sample.test)):
        predicted, gone = moving(linear.predict(part.X), span), lost(view, result.verdict)
        marks.append(points.dots(role, still(part.y), predicted, sample.size, gone))
    return Panel(
        "predictions",
        t("chart.predictions"),
        t("summary.predictions"),
        points.prediction_figure(view, model, span),
        marks,
        keys=points.point_keys(view, model, _MOST_DOTS),
        weight=1.1,
    )


def loss_panel(view: View, result: Result, path: Path) -> Panel:
    t, run = view.t, result.run
    steps = losses.StepAxis(result.plan.steps, stretched=True)
    places = steps.place(path.steps)
    marks = losses.loss_marks("train", places, run.loss[path.steps], lost(view, result.verdict))
    keys = []
    if path.test_mse is not None:
        marks += losses.loss_marks("test", places, path.test_mse / 2, dash=True)
        keys = [Key("━", "train", t("train")), Key("╍", "test", t("test"))]
    panel = losses.loss_panel(view, result.model.problem, float(run.loss[0]), steps, marks)
    return replace(panel, keys=keys)


def errors(view: View, path: Path) -> list[Readout]:
    test = None if path.test_mse is None else np.sqrt(path.test_mse)
    return losses.rmse_readouts(view, np.sqrt(path.train_mse), test)


def worked_predictions(view: View, model: Model) -> Html:
    """A few unseen rows' predictions, written out as X·w + b."""
    t, exact = view.t, model.problem.exact
    name, part = ("test", model.test) if len(model.test.y) else ("train", model.train)
    X, y = part.X[:_WORKED_ROWS], part.y[:_WORKED_ROWS]
    rows = []
    for position, x, predicted, actual in zip(part.rows, X, exact.predict(X), y, strict=False):
        pairs = zip(x[:_WORKED_TERMS].tolist(), exact.coef.tolist(), strict=False)
        products = [f"{_factor(value)} × {_factor(weight)}" for value, weight in pairs]
        written = " + ".join([*products, "…"] if len(x) > _WORKED_TERMS else products) or "0"
        numbers = (x @ exact.coef, float(exact.intercept), predicted, actual)
        label = t("table.row", row=int(model.terms.kept[position]) + 1)
        rows.append([label, written, *(tables.cell(view, each) for each in numbers)])
    head = [t(name), "x₁w₁ + x₂w₂ + …", "x·w", "b", t("table.predicted"), t("table.actual")]
    heading = t("features.worked")
    return tables.section(
        heading, tag("p", t("features.worked_text")), tables.table(heading, head, rows)
    )


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


@cached
def _largest(model: Model) -> tuple[Rows, Array]:
    """The terms that get a bar, in their own order, and the exact length of each."""
    effects = model.problem.exact.coef * model.problem.summary.deviations
    shown = np.sort(np.argsort(-np.abs(effects), kind="stable")[:_MOST_BARS])
    return shown, effects[shown]


@cached
def _bar_axes(model: Model, title: str) -> Figure:
    shown, exact = _largest(model)
    names = labelled(np.arange(len(shown)), [model.terms.names[index] for index in shown])
    across = axis(title, padded([0, *exact], 0.15), zeroline=True, zerolinecolor="@ink/0.4")
    return figure([], across, axis("", (len(shown) - 0.4, -0.6), showgrid=False, **names))
