"""The scores and coefficients of descent, the exact answer and scikit-learn, in one table."""

from collections.abc import Sequence

from core import Scores
from lab.comparison import Comparison, compare
from lab.experiment import Result
from lab.messages import Message
from lab.model import Fit, Model
from ui.tables import METRICS, cell, framed, head_row, notes, section, table
from ui.view import View
from ui.words.markup import Html, joined, tag


def comparison_table(
    view: View, model: Model, result: Result | None = None, *, every_metric: bool = False
) -> Html:
    """Scores and coefficients of each fit, and one sentence on the gap to scikit-learn."""
    t, comparison = view.t, compare(model, result)
    rows = {"train": len(model.train.y), "test": len(model.test.y)}
    parts = [part for part in rows if rows[part]]
    every_metric |= view.offline
    metrics = list(METRICS)[: None if every_metric or view.settings.more_metrics else 3]
    spans = [
        tag("th.sw-group", t(f"table.{part}", rows=rows[part]), colspan=len(metrics), scope="col")
        for part in parts
    ]
    head = [
        tag("tr", tag("td"), spans),
        head_row([t("table.fit"), *[METRICS[name] for name in metrics] * len(parts)]),
    ]
    body = []
    for name, fit in comparison.fits.items():
        scores = [_score(view, getattr(fit, part), metric) for part in parts for metric in metrics]
        cells = [tag("td", each) for each in scores]
        if name == "descent" and (comparison.diverged or fit.train is None):
            cells = [tag("td.sw-group", t("verdict.short.diverged"), colspan=len(cells))]
        body.append(tag("tr", tag("th", _fit_name(view, name), scope="row"), cells))
    left = joined(
        framed(t("table.scores"), head, body),
        "" if every_metric else _more_or_fewer(view),
        tag("p", t.say(comparison.gap)),
        notes(view, _oddities(comparison.fits["exact"], metrics)),
    )
    columns = tag("div.sw-columns", tag("div", left), _values(view, comparison))
    return section(t("table.heading"), columns)


def _more_or_fewer(view: View) -> Html:
    """`player/connection.js` sends the setting when it is clicked."""
    more = view.settings.more_metrics
    label = view.t("table.fewer" if more else "table.more")
    return tag("button.sw-button", label, data_setting="more_metrics", value=int(not more))


def _values(view: View, comparison: Comparison) -> Html:
    """The coefficients. Where dependent columns leave those arbitrary, some predictions."""
    t, model = view.t, comparison.model
    skipped = ("mean", "descent") if comparison.diverged else ("mean",)
    fits = {name: fit.linear for name, fit in comparison.fits.items() if name not in skipped}
    if model.dependent:
        label, rows = t("table.predictions"), model.terms.kept[model.train.rows[:8]].tolist()
        names = [t("table.row", row=row + 1) for row in rows]
        columns = [fit.predict(model.train.X[:8]) for fit in fits.values()]
    else:
        label, names = t("table.coefficients"), [t("table.intercept"), *model.terms.names]
        columns = [fit.values for fit in fits.values()]
    cells = ([cell(view, value) for value in column.tolist()] for column in columns)
    head = [label, *(_fit_name(view, name) for name in fits)]
    return table(label, head, zip(names, *cells, strict=True))


def _fit_name(view: View, name: str) -> Html:
    return tag("span", view.t(f"table.{name}"), data_role=name)


def _score(view: View, scores: Scores | None, metric: str) -> str:
    value = getattr(scores, metric) if scores else None
    if metric == "r2" and value is not None:
        value = round(value, 12)  # the mean's R² on its own rows is 0, not 2×10⁻¹⁶
    return cell(view, value)


def _oddities(fit: Fit, metrics: Sequence[str]) -> list[Message]:
    """Why a score is negative or missing."""
    parts = [scores for scores in (fit.train, fit.test) if scores]
    found = {
        "negative_r2": any(scores.r2 is not None and scores.r2 < -1e-9 for scores in parts),
        "no_r2": any(scores.r2 is None for scores in parts),
        "no_msle": "msle" in metrics and any(scores.msle is None for scores in parts),
    }
    return [Message(f"table.{key}") for key in found if found[key]]
