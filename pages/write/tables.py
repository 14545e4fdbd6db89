"""The names that the code is given, the values that it makes, and its first step beside ours."""

import math

import numpy as np

from core import Run
from lab.writing.attempt import Attempt
from lab.writing.interpreter import Value
from ui.scene import Panel
from ui.scene.figures import sheet
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import Html, joined, tag
from ui.words.numbers import number

_FIRST_STEP = (r"\theta_0", r"\theta_1", "J")
_LONGEST_NAME = 20


def names(view: View, tried: Attempt, *, matrix: bool = True) -> Html:
    t, rows = view.t, len(tried.correct.model.train.y)
    shapes = {"x": (rows,), "y": (rows,), "theta": (2,), "rate": (), "n": ()}
    if matrix:
        shapes["X"] = (rows, 2)

    def row(name: str) -> Html:
        scaled = name == "x" and tried.correct.model.standardise
        meaning = Writer(t).words(t.get(f"write.given.{'z' if scaled else name}"))
        shape = str(shapes[name]) if shapes[name] else t("write.one_number")
        return tag(
            "tr", tag("th", tag("code", name)), tag("td.sw-shape", shape), tag("td", meaning)
        )

    note = tag("p.sw-shape", t("write.shapes", rows=str(rows)))
    return joined(tag("table.sw-listing", map(row, shapes)), note)


def values(view: View, tried: Attempt) -> Html:
    """What was given, and what each line then made, in the first step."""
    problem = tried.correct.model.problem
    rows = len(problem.y)
    x = problem.scaling.design(problem.X[np.arange(min(rows, 4))])[:, 1]
    given = [
        Value("x", (rows,), tuple(x)),
        Value.of("y", problem.y),
        Value.of("theta", tried.run.theta[0]),
    ]

    def row(value: Value, cell: str) -> Html:
        texts = [_written(view, each) for each in value.first]
        if math.prod(value.shape) > len(texts):
            texts.append("…")
        text = f"[{', '.join(texts)}]" if value.shape else texts[0]
        shape = str(value.shape) if value.shape else ""
        name = tag("code", value.name[:_LONGEST_NAME])
        return tag("tr", tag("th", name), tag(cell, text), tag("td.sw-shape", shape))

    made = (row(each, "td.sw-yours") for each in tried.values)
    return tag("table.sw-listing", (row(each, "td") for each in given), made)


def values_panel(view: View, tried: Attempt) -> Panel:
    content = tag("div.sw-figures", values(view, tried))
    return sheet("values", view.t("write.values_title"), Writer(view.t).markup(content))


def first_step(view: View, tried: Attempt) -> Panel:
    t, writer = view.t, Writer(view.t)

    def after(run: Run, step: int) -> list[str]:
        if run.steps < step:
            return ["–"] * len(_FIRST_STEP)
        return [_written(view, each) for each in (*run.theta[step], run.loss[step])]

    columns = after(tried.run, 0), after(tried.run, 1), after(tried.correct.run, 1)
    head = (t("mark.start"), t("write.this_code"), t("write.correct"))
    rows = (
        tag(
            "tr",
            tag("td", writer.maths(name)),
            map(tag, ("td", "td.sw-yours", "td"), cells, strict=True),
        )
        for name, *cells in zip(_FIRST_STEP, *columns, strict=True)
    )
    heading = tag("thead", tag("tr", tag("td"), (tag("th", each) for each in head)))
    table = tag("table.sw-listing.sw-figures", heading, tag("tbody", rows))
    return sheet("first", t("write.first_step"), writer.markup(table), 0.9)


def _written(view: View, value: float) -> str:
    """Rounded twice, so that 2.9375 reads the same whichever way the arithmetic reached it."""
    return number(float(f"{value:.11g}")) if math.isfinite(value) else view.t("not_defined")
