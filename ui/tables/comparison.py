"""The scores and coefficients of descent, the exact answer and scikit-learn, in one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from core import Array, Linear, Rows, Scores
from lab.along import affordable, scores_along
from lab.comparison import Comparison, compare
from lab.experiment import Result
from lab.messages import Message
from lab.model import Fit, Model
from ui.scene.frames import Frames
from ui.tables import METRICS, cell, framed, head_row, notes, section, table
from ui.tables.stepped import live, step_number, stepped, when
from ui.view import View
from ui.words.markup import Html, joined, tag


def comparison_table(
    view: View, model: Model, *, every_metric: bool = False, heading: str = ""
) -> Html:
    """Scores and coefficients of each fit, and one sentence on the gap to scikit-learn."""
    comparison = compare(model)
    columns = _columns(view, comparison, None, every_metric, tag("p", view.t.say(comparison.gap)))
    return section(heading or view.t("table.heading"), columns)


def descent_table(view: View, result: Result, frames: Frames) -> Html:
    """The same with descent, at whichever step is on show."""
    t, comparison = view.t, compare(result.model, result)
    steps = affordable(result.model, frames.steps, view.settings.step, patient=view.offline)
    ended = steps == result.run.steps
    gap = joined(when(~ended, "p", t("now.table")), when(ended, "p", t.say(comparison.gap)))
    descent = _Descent(result, steps, ended & comparison.diverged)
    columns = _columns(view, comparison, descent, False, gap)
    return section(t("table.heading"), stepped(steps, columns))


@dataclass(frozen=True)
class _Descent:
    result: Result
    steps: Rows
    diverged: NDArray[np.bool_]  # for each of those


def _columns(
    view: View, comparison: Comparison, descent: _Descent | None, every_metric: bool, gap: Html
) -> Html:
    t, model = view.t, comparison.model
    both = {"train": model.train, "test": model.test}
    parts = {name: part for name, part in both.items() if len(part.y)}
    every_metric |= view.offline
    metrics = list(METRICS)[: None if every_metric or view.settings.more_metrics else 3]
    spans = [
        tag("th.sw-group", t(f"table.{name}", rows=len(part.y)), colspan=len(metrics), scope="col")
        for name, part in parts.items()
    ]
    head = [
        tag("tr", tag("td"), spans),
        head_row([t("table.fit"), *[METRICS[name] for name in metrics] * len(parts)]),
    ]
    body = _descent_rows(view, descent, comparison.fits["descent"], metrics) if descent else []
    for name in ("exact", "sklearn", "mean"):
        scores = (getattr(comparison.fits[name], part) for part in parts)
        cells = [tag("td", _score(view, each, metric)) for each in scores for metric in metrics]
        body.append(tag("tr", tag("th", _fit_name(view, name), scope="row"), cells))
    left = joined(
        framed(t("table.scores"), head, body),
        "" if every_metric else _more_or_fewer(view),
        gap,
        notes(view, _oddities(comparison.fits["exact"], metrics)),
    )
    return tag("div.sw-columns", tag("div", left), _values(view, comparison, descent))


def _descent_rows(view: View, descent: _Descent, end: Fit, metrics: Sequence[str]) -> list[Html]:
    name = tag("th", _descent_name(view, descent), scope="row")
    scores = scores_along(descent.result, descent.steps, end, metrics)
    cells = [
        tag("td", live(view, _tidy(metric, each)))
        for metric, each in zip(cycle(metrics), scores, strict=False)
    ]
    gone = tag("td.sw-group", view.t("verdict.short.diverged"), colspan=len(cells))
    return [when(~descent.diverged, "tr", name, cells), when(descent.diverged, "tr", name, gone)]


def _more_or_fewer(view: View) -> Html:
    """`player/connection.js` sends the setting when it is clicked."""
    more = view.settings.more_metrics
    label = view.t("table.fewer" if more else "table.more")
    return tag("button.sw-button", label, data_setting="more_metrics", value=int(not more))


def _values(view: View, comparison: Comparison, descent: _Descent | None) -> Html:
    """The coefficients. Where dependent columns leave those arbitrary, some predictions."""
    t, model = view.t, comparison.model
    if model.dependent:
        label, rows = t("table.predictions"), model.terms.kept[model.train.rows[:8]].tolist()
        names = [t("table.row", row=row + 1) for row in rows]
    else:
        label, names = t("table.coefficients"), [t("table.intercept"), *model.terms.names]

    def values(linear: Linear) -> Array:
        return linear.predict(model.train.X[:8]) if model.dependent else linear.values

    columns: dict[str, list[str]] = {label: names}
    if descent:
        name = _descent_name(view, descent)
        columns[name] = [live(view, each) for each in values(descent.result.lines(descent.steps)).T]
    for fit in ("exact", "sklearn"):
        numbers = values(comparison.fits[fit].linear).tolist()
        columns[_fit_name(view, fit)] = [cell(view, each) for each in numbers]
    return table(label, list(columns), zip(*columns.values(), strict=True))


def _descent_name(view: View, descent: _Descent) -> Html:
    return tag(
        "span",
        view.t.around("now.descent", {"step": step_number(descent.steps)}),
        data_role="descent",
    )


def _fit_name(view: View, name: str) -> Html:
    return tag("span", view.t(f"table.{name}"), data_role=name)


def _score(view: View, scores: Scores | None, metric: str) -> str:
    value = getattr(scores, metric) if scores else None
    return cell(view, None if value is None else float(_tidy(metric, np.array(value))))


def _tidy(metric: str, values: Array) -> Array:
    """The mean's R² on its own rows is 0, not 2×10⁻¹⁶."""
    return np.where(np.abs(values) < 1e-12, 0, values) if metric == "r2" else values


def _oddities(fit: Fit, metrics: Sequence[str]) -> list[Message]:
    """Why a score is negative or missing."""
    parts = [scores for scores in (fit.train, fit.test) if scores]
    found = {
        "negative_r2": any(scores.r2 is not None and scores.r2 < -1e-9 for scores in parts),
        "no_r2": any(scores.r2 is None for scores in parts),
        "no_msle": "msle" in metrics and any(scores.msle is None for scores in parts),
    }
    return [Message(f"table.{key}") for key in found if found[key]]
