"""Tables and notes for below the stage, as HTML."""

from collections.abc import Iterable, Sequence

from core import Scores
from lab.comparison import Comparison
from lab.messages import Message
from lab.model import Fit, Model
from lab.notes import model_notes
from ui.markup import Html, joined, tag
from ui.numbers import number
from ui.view import View

METRICS = {"mae": "MAE", "rmse": "RMSE", "r2": "R²", "mse": "MSE", "msle": "MSLE"}


def section(heading: str, *content: str | Iterable[str]) -> Html:
    return tag("section", tag("h2", heading), *content)


def table(label: str, head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> Html:
    """A table whose first column names its rows."""
    return _framed(label, [_head_row(head)], map(_row, rows), kind)


def cell(view: View, value: float | None) -> str:
    return view.t("not_defined") if value is None else number(value, padded=True)


def notes(view: View, messages: Iterable[Message]) -> Html:
    items = [tag("li", view.t.say(message)) for message in messages]
    return tag("ul.sw-notes", items) if items else Html()


def data_notes(view: View, model: Model) -> Html:
    return notes(view, model_notes(view.table, view.settings, model))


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
        _head_row([t("table.fit"), *[METRICS[name] for name in metrics] * len(parts)]),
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
        _framed(t("table.scores"), head, body),
        "" if every_metric else _more_or_fewer(view),
        tag("p", t.say(comparison.gap)),
        notes(view, _oddities(comparison.fits["exact"], metrics)),
    )
    beside = _predictions if model.dependent else _coefficients
    return section(
        t("table.heading"), tag("div.sw-columns", tag("div", scores), beside(view, comparison))
    )


def _more_or_fewer(view: View) -> Html:
    """`player/streamlit.js` sends the setting when it is clicked."""
    more = view.settings.more_metrics
    label = view.t("table.fewer" if more else "table.more")
    return tag("button.sw-button", label, data_setting="more_metrics", value=int(not more))


def _coefficients(view: View, comparison: Comparison) -> Html:
    t, fits = view.t, _fitted(comparison)
    columns = [fit.linear.values.tolist() for fit in fits.values()]
    names = (t("table.intercept"), *comparison.model.terms.names)
    return _side_by_side(view, t("table.coefficients"), names, fits, columns)


def _predictions(view: View, comparison: Comparison) -> Html:
    """Dependent columns leave coefficients arbitrary; every solver still predicts the same."""
    t, model, fits = view.t, comparison.model, _fitted(comparison)
    columns = [fit.linear.predict(model.train.X[:8]).tolist() for fit in fits.values()]
    names = [t("table.row", row=int(row) + 1) for row in model.terms.kept[model.train.rows[:8]]]
    return _side_by_side(view, t("table.predictions"), names, fits, columns)


def _side_by_side(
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


def _head_row(names: Sequence[str]) -> Html:
    return tag("tr", [tag("th", name, scope="col") for name in names])


def _row(cells: Sequence[str]) -> Html:
    rest = "</td><td>".join(map(joined, cells[1:]))  # in one go: a table has hundreds of cells
    return Html(f'<tr><th scope="row">{joined(cells[0])}</th><td>{rest}</td></tr>')


def _framed(label: str, head: Iterable[Html], body: Iterable[Html], kind: str = "") -> Html:
    """In a box that scrolls, and that the keyboard can reach in order to scroll it."""
    content = tag("table", tag("thead", head), tag("tbody", body))
    box = f"div.sw-table.sw-{kind}" if kind else "div.sw-table"
    return tag(box, content, tabindex=0, role="group", aria_label=label)
