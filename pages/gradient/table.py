"""A row for each point. The means of the last two columns are the gradient."""

from collections.abc import Iterable, Sequence

from lab.working import Working
from pages.gradient.charts import MEAN_ROW
from ui.scene import Live, Panel, moving
from ui.scene.figures import sheet
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import Html, tag
from ui.words.numbers import number

ROLES = ("partial0", "partial1")


def feature_symbol(view: View) -> str:
    """What θ₁ multiplies."""
    return "z" if view.settings.scale == "standard" else "x"


def partial_of(which: int) -> str:
    return rf"\dfrac{{\partial J}}{{\partial\theta_{which}}}"


def rule_of(which: int) -> str:
    return rf"\theta_{which} \leftarrow \theta_{which} - \alpha\,{partial_of(which)}"


def errors(view: View, work: Working) -> Panel:
    """The table as far as the errors."""
    writer = Writer(view.t)
    content = grid(view, writer, _point_rows(writer, work, 1), columns=4)
    parts = _state(view, writer, work), content, tag("p.sw-aside", view.t("gradient.point"))
    return sheet("errors", view.t("chart.point_errors"), writer.markup(*parts))


def gradient(view: View, work: Working) -> Panel:
    t, writer = view.t, Writer(view.t)
    rows = _point_rows(writer, work, 2)
    if work.unlisted:
        rows.append(rest_row(view, work.unlisted, map(writer.series, work.rest.T)))
    means = [
        tag("span.sw-pill", writer.series(each), data_role=ROLES[which], data_source=which)
        for which, each in enumerate(work.gradient.T)
    ]
    foot = [
        total_row(t("gradient.sum"), map(writer.series, work.sums.T)),
        total_row(mean_label(view, writer, work.count), means, data_row=MEAN_ROW, tabindex=0),
    ]
    updates = [_update(writer, work, which) for which in (0, 1)]
    content = writer.markup(
        _state(view, writer, work),
        grid(view, writer, rows, foot),
        tag("div.sw-equations", updates, data_row=MEAN_ROW),
    )
    return sheet("table", t("chart.gradient_table"), content, 1.35)


def grid(
    view: View, writer: Writer, rows: Iterable[Html], foot: Sequence[Html] = (), columns: int = 5
) -> Html:
    x = feature_symbol(view)
    names = {
        "feature": x,
        "target": "y",
        "prediction": r"\hat y",
        "error": r"{e = \hat y - y}",
        "product": rf"e \cdot {x}",
    }
    head = [
        tag("th", tag("small", view.t(f"gradient.column.{name}", x=x)), writer.maths(tex))
        for name, tex in list(names.items())[:columns]
    ]
    return tag("table", tag("thead", tag("tr", head)), tag("tbody", rows), tag("tfoot", foot))


def rest_row(view: View, count: int, sums: Iterable[str]) -> Html:
    return total_row(view.t("gradient.rest", count=count), sums)


def mean_label(view: View, writer: Writer, count: int) -> Html:
    return writer.words(view.t.get("gradient.mean"), {"count": count})


def total_row(label: str, values: Iterable[str], **attributes: str | int) -> Html:
    return tag("tr", tag("th", label, colspan=3, scope="row"), cells(values), **attributes)


def cells(values: Iterable[str]) -> list[Html]:
    return [tag("td", each) for each in values]


def z_note(view: View, writer: Writer) -> Html:
    if feature_symbol(view) == "x":
        return Html()
    return tag("p.sw-aside", writer.words(view.t.get("gradient.on_z")))


def _point_rows(writer: Writer, work: Working, terms: int) -> list[Html]:
    rows = []
    for row, given in enumerate(zip(work.x, work.y, strict=True)):
        found = [work.predictions[:, row], *work.terms[:, row, :terms].T]
        texts = [*map(number, given), *map(writer.series, found)]
        rows.append(tag("tr", cells(texts), data_row=row, tabindex=0))
    return rows


def _state(view: View, writer: Writer, work: Working) -> Html:
    """The line whose predictions the table holds."""
    values = {f"theta{i}": Live(moving(each), "descent") for i, each in enumerate(work.theta.T)}
    given = (writer.maths(rf"\theta_{i} = \val{{theta{i}}}", values) for i in (0, 1))
    return tag("div.sw-given", given, z_note(view, writer))


def _update(writer: Writer, work: Working, which: int) -> Html:
    values = {
        "before": Live(moving(work.theta[:, which])),
        "rate": work.rate,
        "after": Live(moving(work.after[:, which]), "descent"),
    }
    slope = writer.number(Live(moving(work.gradient[:, which]), bracket=True))
    numbers = tag(
        "span",
        writer.maths(r"\;=\; \val{before} - \val{rate} \times {}", values),
        tag("span.sw-pill", slope, data_role=ROLES[which], data_from=which),
        writer.maths(r"\;=\; \val{after}", values),
    )
    return tag("p", writer.maths(rule_of(which)), numbers)
