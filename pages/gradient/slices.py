"""J along each parameter with the other held still: a tangent, and finite differences beside it."""

import math

import numpy as np

from core import Problem
from core.checks import may_overflow
from lab.working import Working, loss_along, rise, slice_bottoms
from pages.gradient.table import ROLES, cells, partial_of
from ui.scene import Mark, Panel, Span, moving, still
from ui.scene.figures import axis, figure, padded, panel, sheet
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import tag
from ui.words.numbers import number

_TANGENT = 0.2  # how far it reaches on each side, as a share of the chart's width
_NUDGES = 3


def panels(view: View, problem: Problem, work: Working) -> list[Panel]:
    """Each frames the start, its mirror image across the slice, and the exact answer."""
    start, found = work.theta[0], []
    mirrored = 2 * slice_bottoms(problem, start) - start
    for which in (0, 1):
        span = padded([start[which], mirrored[which], problem.optimum[which]], 0.2)
        found += [
            _slice(view, problem, work, which, span),
            _check(view, problem, work, which, span),
        ]
    return found


@may_overflow
def _slice(view: View, problem: Problem, work: Working, which: int, span: Span) -> Panel:
    t, here, loss = view.t, work.theta[:, which], problem.loss(work.theta)
    top = 1.7 * float(loss[0]) or 1.0
    up, along = (-0.04 * top, top), np.linspace(*span, 61)
    reach = _TANGENT * (span[1] - span[0]) * np.array([-1, 1])
    ends, heights = here[:, None] + reach, loss[:, None] + work.gradient[:, which, None] * reach
    curve = moving(loss_along(problem, work.theta, which, along), up)
    marks = [
        Mark("line", "land", still(along), curve, width=2.5),
        Mark(
            "line", ROLES[which], moving(ends), moving(heights), width=2.5,
            label=t("mark.tangent"), at=0.25, side="above right",
        ),
        Mark("point", "descent", moving(here), moving(loss), lost=t("mark.out_of_view")),
    ]  # fmt: skip
    across = axis(t(f"axis.theta{which}.{view.settings.scale}"), span)
    return panel(view, f"slice{which}", figure([], across, axis(t("axis.loss"), up)), marks)


@may_overflow
def _check(view: View, problem: Problem, work: Working, which: int, span: Span) -> Panel:
    t, writer = view.t, Writer(view.t)
    largest, rows = math.floor(math.log10((span[1] - span[0]) / 25)), []
    for nudge in 10.0 ** (largest - np.arange(_NUDGES)):
        change = rise(problem, work.theta, which, nudge)
        texts = number(nudge), writer.series(change), writer.series(change / nudge)
        rows.append(tag("tr", cells(texts)))
    head = [
        tag("th", tag("small", t(f"gradient.nudge.{name}")), writer.maths(tex))
        for name, tex in (("by", "h"), ("change", r"\Delta J"), ("slope", r"\Delta J / h"))
    ]
    slope = tag("span.sw-pill", writer.series(work.gradient[:, which]), data_role=ROLES[which])
    name = tag("th", t("gradient.nudge.tangent"), " ", writer.maths(partial_of(which)), colspan=2)
    foot = tag("tfoot", tag("tr", name, cells([slope])))
    content = tag("table", tag("thead", tag("tr", head)), tag("tbody", rows), foot)
    return sheet(f"nudge{which}", t(f"chart.nudge{which}"), writer.markup(content))
