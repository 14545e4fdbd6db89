"""One row's prediction, written out term by term: by descent at each step, and exactly."""

import numpy as np

from core import Array, Rows
from core.checks import may_overflow
from lab.experiment import Result
from ui.scene import Panel
from ui.scene.figures import sheet
from ui.scene.frames import Frames
from ui.scene.rich import Writer
from ui.tables import framed
from ui.view import View
from ui.words.markup import Html, tag
from ui.words.numbers import number

_MOST_WRITTEN = 15


@may_overflow
def sum_panel(view: View, result: Result, frames: Frames) -> Panel:
    t, model, writer = view.t, result.model, Writer(view.t)
    _, part = model.judged_on
    x, names = np.append(1, part.X[:1][0]), [t("table.intercept"), *model.terms.names]
    thetas = {
        "descent": result.lines(frames.steps).values,
        "exact": model.problem.exact.values[None],
    }
    used = np.arange(0 if model.intercept else 1, len(x))
    written, others = used[:_MOST_WRITTEN], used[_MOST_WRITTEN:]

    def cell(values: Array, role: str | None = None) -> Html:
        return tag("td", writer.series(values, role))

    def row(name: str, *cells: str | list[Html]) -> Html:
        return tag("tr", tag("th", name, scope="row"), *cells)

    def total(name: str, columns: Rows) -> Html:
        sums = [
            [tag("td"), cell(each[:, columns] @ x[columns], role)] for role, each in thetas.items()
        ]
        return row(name, tag("td"), *sums)

    body = []
    for j in written:
        pairs = [(cell(each[:, j], role), cell(each[:, j] * x[j])) for role, each in thetas.items()]
        body.append(row(names[j], tag("td", number(x[j])), *map(list, pairs)))
    if len(others):
        body.append(total(t("features.other_terms", count=len(others)), others))
    body.append(total(writer.words(t.get("sum.total")), used))
    symbols = ("x_j", *(r"\theta_j", r"x_j\theta_j") * 2)
    fits = [tag(f"th.sw-{role}", t(f"fit.{role}"), colspan=2, scope="colgroup") for role in thetas]
    head = [
        tag("tr", tag("td", colspan=2), fits),
        tag("tr", tag("td"), [tag("th", writer.maths(each), scope="col") for each in symbols]),
    ]
    title = t("chart.sum", row=int(model.terms.kept[part.rows[0]]) + 1)
    note = t.get("sum.standardised" if model.standardise else "sum.rounded")
    content = tag(
        "div.sw-sums.sw-long" if len(written) > 6 else "div.sw-sums",
        writer.maths(_formula(used.tolist()), display=True),
        framed(title, head, body, "totalled"),
        tag("p", writer.words(t.get("sum.actual"), {"y": part.y[0]})),
        tag("p.sw-aside", writer.words(note)),
    )
    return sheet("sum", title, writer.markup(content), 1.2)


def _formula(indices: list[int]) -> str:
    terms = [rf"x_{{{j}}}\theta_{{{j}}}" if j else r"1\cdot\theta_0" for j in indices]
    if len(terms) > 4:
        terms[2:-1] = [r"\cdots"]
    return r"\hat y = " + " + ".join(terms)
