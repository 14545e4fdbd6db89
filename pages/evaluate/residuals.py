"""The exact fit's errors, three ways."""

import numpy as np

from core import Array, residuals
from lab.cache import cached
from lab.model import Model
from ui.charts import points
from ui.scene import Mark, Panel, Span, still
from ui.scene.figures import axis, figure, padded, panel, rounded_out
from ui.view import View

_BINS = 30


def panels(view: View, model: Model) -> list[Panel]:
    t, sample, exact = view.t, points.drawn(model), model.problem.exact
    span, errors = _frame(model)
    zero = Mark("line", "muted", still(span), still([0, 0]), width=1.2, dash=True)
    predictions, scatter = [], [zero]
    for role, part in (("train", sample.train), ("test", sample.test)):
        predicted = exact.predict(part.X)
        heights = still(predicted)
        predictions.append(points.dots(role, still(part.y), heights, sample.size))
        scatter.append(points.dots(role, heights, still(residuals(part.y, predicted)), sample.size))
    if (cap := _cap(model))[1]:
        label = t("mark.cap", rows=cap[1], value=cap[0])
        place = still(cap[0]), still(span[0] + 0.1 * (span[1] - span[0]))
        predictions.append(Mark("label", "ink", *place, label=label, side="left"))

    centres, shares = _histograms(model)
    width, styles = centres[1] - centres[0], (("train/0.55", 0.92), ("test/0.85", 0.35))
    bars = [
        Mark("bars", role, still(centres), still(heights), thickness=thickness * width)
        for heights, (role, thickness) in zip(shares, styles, strict=False)
    ]
    top = 10 * np.ceil(max(map(np.max, shares)) / 10 + 0.05)
    against = figure([], axis(t("axis.predicted"), span), axis(t("axis.residual_short"), errors))
    counted = figure([], axis(t("axis.residual"), errors), axis(t("axis.share"), (0, top)))
    return [
        points.prediction_panel(view, model, predictions),
        panel(view, "residuals", against, scatter),
        panel(view, "histogram", counted, bars),
    ]


@cached
def _residuals(model: Model) -> list[Array]:
    parts = [part for part in (model.train, model.test) if len(part.y)]
    return [residuals(part.y, model.problem.exact.predict(part.X)) for part in parts]


@cached
def _frame(model: Model) -> tuple[Span, Span]:
    """Ranges for predictions and residuals, rounded so that most new splits keep them."""
    every = np.concatenate(_residuals(model))
    noise = 1e-9 * np.abs(model.terms.y).max()  # a perfect fit's residuals are rounding, not shape
    errors = rounded_out(padded([every.min(), every.max(), -noise, noise]))
    return points.prediction_span(model), errors


@cached
def _histograms(model: Model) -> tuple[Array, list[Array]]:
    edges = np.linspace(*_frame(model)[1], _BINS + 1)
    shares = [100 * np.histogram(each, edges)[0] / len(each) for each in _residuals(model)]
    return (edges[1:] + edges[:-1]) / 2, shares


@cached
def _cap(model: Model) -> tuple[float, int]:
    """A ceiling on the target: its greatest value, if rows pile up there, and how many do."""
    values, counts = np.unique(model.terms.y, return_counts=True)
    piled = len(values) > 30 and counts[-1] >= max(5, 4 * int(counts[-10:-1].max()))
    return (float(values[-1]), int(counts[-1])) if piled else (np.nan, 0)
