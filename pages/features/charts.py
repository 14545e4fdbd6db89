"""Descent on many features: coefficients, predictions and both losses."""

from dataclasses import replace

import numpy as np

import core
from core import Array
from core.checks import may_overflow
from lab.along import affordable
from lab.experiment import Result
from lab.model import Model
from pages.features.sums import written_sums
from ui import tables
from ui.charts import losses, points
from ui.scene import Key, Mark, Panel, moving, still
from ui.scene.figures import bar_axes, padded, panel
from ui.scene.frames import Frames
from ui.tables.stepped import live, step_number
from ui.view import View
from ui.words.markup import Html, joined, tag

_MOST_BARS = 18
_MOST_ROOM = 4
_MOST_DOTS = 520
_WORKED_ROWS = 5
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@may_overflow
def coefficient_panel(view: View, result: Result, frames: Frames) -> Panel:
    """Each coefficient times its feature's spread, so that bars compare whatever the units."""
    t, model = view.t, result.model
    spreads, names = model.problem.summary.deviations, model.terms.names
    exact = model.problem.exact.coef * spreads
    shown = np.sort(np.argsort(-np.abs(exact), kind="stable")[:_MOST_BARS])
    rows, effects = still(np.arange(len(shown))), result.lines(frames.steps).coef * spreads
    bars = Mark("bars", "descent/0.85", moving(effects[:, shown]), rows, thickness=0.62)
    ticks = Mark("dots", "exact", still(exact[shown]), rows, shape="tick", size=7, width=3)
    marks = [replace(bars, sideways=True), replace(ticks, answer=True, raised=True)]
    span = padded([0, *exact[shown], *_unpenalised(model, exact)[shown]], 0.15)
    axes = bar_axes(t("axis.effect"), span, [names[i] for i in shown])
    drawn = panel(view, "coefficients", axes, marks, terms=len(names))
    if len(shown) < len(names):
        drawn = replace(drawn, title=t("chart.largest", shown=len(shown), terms=len(names)))
    keys = [Key("■", "descent", t("fit.descent")), Key("┃", "exact", t("fit.exact"))]
    return replace(drawn, keys=keys)


def _unpenalised(model: Model, effects: Array) -> Array:
    """Where the bars would be without ridge, so that it is seen to shrink them; but not so far
    out as to flatten them."""
    if not model.ridge:
        return effects
    summary, reach = model.problem.summary, _MOST_ROOM * np.abs(effects).max()
    plain = core.solve(summary, intercept=model.intercept).coef * summary.deviations
    return np.clip(plain, -reach, reach)


def prediction_panel(view: View, result: Result, frames: Frames) -> Panel:
    sample, span = points.drawn(result.model, _MOST_DOTS), points.prediction_span(result.model)
    lines = result.lines(frames.steps[-1:] if view.live else frames.steps)  # a drag shows the end
    marks, gone = [], view.t("mark.out_of_view")
    for role, part in (("train", sample.train), ("test", sample.test)):
        predicted = moving(lines.predict(part.X), span)
        marks.append(points.dots(role, still(part.y), predicted, sample.size, gone))
    return replace(points.prediction_panel(view, result.model, marks, _MOST_DOTS), weight=1.1)


def loss_panel(view: View, result: Result, frames: Frames) -> Panel:
    t, loss = view.t, result.run.loss[frames.steps]
    steps = losses.StepAxis(result.plan.steps, stretched=True)
    places = steps.place(frames.steps)
    marks, keys = losses.loss_marks("train", places, loss, view.t("mark.out_of_view")), []
    if test := result.model.test_summary:
        test_loss = test.mse(result.lines(frames.steps)) / 2
        marks += losses.loss_marks("test", places, test_loss, dash=True)
        keys = [Key("━", "train", t("train")), Key("╍", "test", t("test"))]
    return replace(losses.loss_panel(view, result.model.problem, loss[0], steps, marks), keys=keys)


def worked_predictions(
    view: View, model: Model, descent: tuple[Result, Frames] | None = None
) -> Html:
    """A few unseen rows' exact predictions written out, beside those of descent at each step."""
    t, exact = view.t, model.problem.exact
    name, part = model.judged_on
    X, y = part.X[:_WORKED_ROWS], part.y[:_WORKED_ROWS]
    order = np.argsort(np.isin(X, (0, 1)).all(axis=0), kind="stable")  # 0 × … shows nothing
    sums = written_sums(replace(exact, coef=exact.coef[order]), X[:, order], y)
    rows = [
        [t("table.row", row=int(model.terms.kept[position]) + 1), *cells, tables.cell(view, actual)]
        for position, cells, actual in zip(part.rows, sums.rows, y, strict=False)
    ]
    terms = [f"x{j}θ{j}".translate(_LOWERED) for j in order[: sums.products] + 1]
    if others := len(exact.coef) - sums.products:
        terms.append(t("features.other_terms", count=others))
    added = [*terms[:1], *(f"+ {term}" for term in terms[1:]), f"= {t('features.products')}"]
    head = [t(name), *added, "+ θ₀", f"= ŷ, {t('fit.exact')}", t("table.actual")]
    heading, text = t("features.worked"), tag("p", t("features.worked_out"))
    if descent:
        result, frames = descent
        # A page has one list of steps, which is that of the table of scores above this one.
        steps = affordable(model, frames.steps, view.settings.step, patient=view.offline)
        head.insert(-1, joined("ŷ, ", t.around("now.descent", {"step": step_number(steps)})))
        for row, predicted in zip(rows, result.lines(steps).predict(X).T, strict=True):
            row.insert(-1, live(view, np.where(np.isfinite(predicted), predicted, np.nan)))
    return tables.section(heading, text, tables.table(heading, head, rows))
