"""Tables and notes for below the stage, as HTML."""

from collections.abc import Iterable, Sequence

from lab.messages import Message
from lab.model import Model
from lab.notes import model_notes
from ui.view import View
from ui.words.markup import Html, joined, tag
from ui.words.numbers import number

METRICS = {"mae": "MAE", "rmse": "RMSE", "r2": "R²", "mse": "MSE", "msle": "MSLE"}


def section(heading: str, *content: str | Iterable[str]) -> Html:
    return tag("section", tag("h2", heading), *content)


def table(label: str, head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> Html:
    """A table whose first column names its rows."""
    return framed(label, [head_row(head)], map(_row, rows), kind)


def cell(view: View, value: float | None) -> str:
    return view.t("not_defined") if value is None else number(value, padded=True)


def notes(view: View, messages: Iterable[Message]) -> Html:
    items = [tag("li", view.t.say(message)) for message in messages]
    return tag("ul.sw-notes", items) if items else Html()


def data_notes(view: View, model: Model) -> Html:
    return notes(view, model_notes(view.table, view.settings, model))


def head_row(names: Sequence[str]) -> Html:
    return tag("tr", [tag("th", name, scope="col") for name in names])


def _row(cells: Sequence[str]) -> Html:
    rest = "</td><td>".join(map(joined, cells[1:]))  # in one go: a table has hundreds of cells
    return Html(f'<tr><th scope="row">{joined(cells[0])}</th><td>{rest}</td></tr>')


def framed(label: str, head: Iterable[Html], body: Iterable[Html], kind: str = "") -> Html:
    """In a box that scrolls, and that the keyboard can reach in order to scroll it."""
    content = tag("table", tag("thead", head), tag("tbody", body))
    box = f"div.sw-table.sw-{kind}" if kind else "div.sw-table"
    return tag(box, content, tabindex=0, role="group", aria_label=label)
