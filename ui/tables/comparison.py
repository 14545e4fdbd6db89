"""The scores and coefficients of descent, the exact answer and scikit-learn, in one table."""

from collections.abc import Iterable, Sequence

from core import Scores
from lab.comparison import Comparison
from lab.messages import Message
from lab.model import Fit
from ui.tables import METRICS, cell, framed, head_row, notes, section, table
from ui.view import View
from ui.words.markup import Html, joined, tag


def comparison_table(view: View, comparison: Comparison, *, every_metric: bool = False) -> Html:
    """Scores and coefficients of each fit, and one sentence on the gap to scikit-learn."""
    t, model = view.t, comparison.model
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
        if name == "descent" and (comparison.diverged or fit.train is None):
            cells = [
                tag("td.sw-group", t("verdict.short.diverged"), colspan=len(metrics) * len(parts))
            ]
        else:
            cells = [
                tag("td", _score(view, getattr(fit, part), metric))
                for part in parts
                for metric in metrics
            ]
        body.append(tag("tr", tag("th", _fit_name(view, name), scope="row"), cells))
    scores = joined(
        framed(t("table.scores"), head, body),
        "" if every_metric else _more_or_fewer(view),
        tag("p", t.say(comparison.gap)),
        notes(view, _oddities(comparison.fits["exact"], metrics)),
    )
    beside = _predictions if model.dependent else _coefficients
    return section(
        t("table.heading"), tag("div.sw-columns", tag("div", scores), beside(view, comparison))
    )


def _more_or_fewer(view: View) -> Html:
    """`player/connection.js` sends the setting when it is clicked."""
    more = view.settings.more_metrics
    label = view.t("table.fewer" if more else "table.more")
    return tag("button.sw-button", label, data_setting="more_metrics", value=int(not more))


def _coefficients(view: View, comparison: Comparison) -> Html:
    t, fits = view.t, _fitted(comparison)
    columns = [fit.linear.values.tolist() for fit in fits.values()]
    names = (t("table.intercept"), *comparison.model.terms.names)
    return _columns(view, t("table.coefficients"), names, fits, columns)


def _predictions(view: View, comparison: Comparison) -> Html:
    """Dependent columns leave coefficients arbitrary; every solver still predicts the same."""
    t, model, fits = view.t, comparison.model, _fitted(comparison)
    columns = [fit.linear.predict(model.train.X[:8]).tolist() for fit in fits.values()]
    names = [t("table.row", row=int(row) + 1) for row in model.terms.kept[model.train.rows[:8]]]
    return _columns(view, t("table.predictions"), names, fits, columns)


def _columns(
    view: View, label: str, names: Sequence[str], fits: Iterable[str], columns: list[list[float]]
) -> Html:
    rows = [
        [name, *(cell(view, value) for value in values)]
        for name, *values in zip(names, *columns, strict=True)
    ]
    return table(label, [label, *(_fit_name(view, name) for name in fits)], rows)


def _fitted(comparison: Comparison) -> dict[str, Fit]:
    skipped = ("mean", "descent") if comparison.diverged else ("mean",)
    return {name: fit for name, fit in comparison.fits.items() if name not in skipped}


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
