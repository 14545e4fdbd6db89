"""A line in the learner's hand: its residuals, and its place on the loss."""

import math
from dataclasses import replace

import numpy as np

from core import Array, Linear
from lab.settings import MOST_POINTS
from lab.sketch import Sketch
from ui.charts import landscape, points
from ui.charts.verdicts import explanation
from ui.events import Points
from ui.scene import Banner, Click, Handles, Live, Mark, Markup, Panel, Span, moving, still
from ui.scene.controls import action
from ui.scene.figures import axis, figure, padded
from ui.scene.frames import Frames
from ui.scene.rich import line_of
from ui.view import View
from ui.words.numbers import percent

_MOST_DRAWN = 200
_GRIPS = np.array([0.15, 0.85])  # where along the frame the line's handles sit


def data_panel(view: View, sketch: Sketch, frames: Frames) -> Panel:
    t, model, residuals = view.t, sketch.model, view.settings.residuals
    across, up = _frame(sketch)
    sample = points.drawn(model, _MOST_DRAWN)
    x, y = still(sample.train.X[:, 0]), still(sample.train.y)
    label, lines = t("fit.descent" if sketch.descent else "fit.mine"), _lines(sketch, frames)
    at = 0.02 if sketch.descent else 0.33  # at its end, it is clear of the line that it left
    mine = points.line_mark(
        "descent", lines, across, label=label, at=at, side="above left", follows="line"
    )
    marks = [mine, Mark("dots", "train", x, y, size=sample.size, follows="points")]
    if residuals != "none":
        few = sample.count <= MOST_POINTS
        sticks = Mark(
            "sticks", "descent", x, y, to=mine, follows="points", width=1.5 if few else 0.8,
            squares=residuals == "squares", opacity=0.09 if few else 0.025,
        )  # fmt: skip
        marks.insert(0, sticks)
    if sketch.descent:  # the handles stay on the line that it began from
        began = Linear(lines.intercept[:1], lines.coef[:1])
        style = {
            "label": t("fit.mine"),
            "at": 0.7,
            "side": "below",
            "width": 1.5,
            "follows": "line",
        }
        marks.insert(0, points.line_mark("descent/0.55", began, across, **style))
    if view.settings.best or sketch.descent:
        best = points.exact_line(view, model, across)
        best = replace(best, label=t("fit.best"), side="below right", at=0.9, answer=None)
        marks.insert(-1, best)

    grips = across[0] + _GRIPS * (across[1] - across[0])
    ends = np.column_stack([grips, lines.predict(grips)[0]]).tolist()  # where descent began
    handles = [Handles("line", "descent", t("handle.line"), ends, only="y", joined=True)]
    if len(model.train.y) <= MOST_POINTS:
        places = np.column_stack([model.train.X[:, 0], model.train.y]).tolist()
        handles.append(Handles("points", "train", t("handle.point"), places, fewest=2))
    x_title, y_title = points.axis_titles(view, model)
    axes = figure([], axis(x_title, across), axis(y_title, up))
    title = "chart.data" if residuals == "none" else "chart.by_hand"
    panel = points.data_panel(view, model, title, axes, marks, _MOST_DRAWN)
    click = Click("add") if len(model.train.y) < MOST_POINTS else None
    return replace(panel, handles=handles, click=click, weight=1.3)


def contour_panel(view: View, sketch: Sketch, frames: Frames) -> Panel:
    """The loss over the line's height and slope: lifting the line moves its dot across, and
    tilting it moves the dot up."""
    t, problem, original = view.t, sketch.model.problem, sketch.original.problem
    units, steady = (np.array([1, 1 / each.scaling.spread[0]]) for each in (problem, original))
    low, high = _frame(sketch)[1]
    centre, reach = original.optimum * steady, 0.35 * (high - low) * steady
    frame = [(mid - half, mid + half) for mid, half in zip(centre, reach, strict=True)]
    contours = landscape.contours_of(problem, reach[0] ** 2 / 4, units)
    backdrop = figure(
        contours.traces(),
        axis(t("axis.height"), frame[0], showgrid=False),
        axis(t("axis.slope"), frame[1], showgrid=False),
    )
    path = _thetas(sketch, frames) * units
    marks = contours.values(frame, (-0.7, 1), problem.optimum[None] * units)
    marks += landscape.path_marks("descent", path, t("mark.out_of_view"))
    if view.settings.best or sketch.descent:
        best = landscape.answer_mark(view, problem.optimum * units)
        marks.append(replace(best, label=t("fit.best"), answer=None))
    handles = [Handles("dot", "descent", t("handle.dot"), path[:1].tolist())]
    return Panel(
        "contour", t("chart.every_line"), t("summary.every_line"), backdrop, marks, handles=handles
    )


def readouts(view: View, sketch: Sketch, frames: Frames) -> list[Markup]:
    loss = Live(moving(sketch.model.problem.loss(_thetas(sketch, frames))), "descent")
    squares = line_of(view.t, view.t("readout.squares") + "{loss}", loss=loss)
    return [points.equation(view, _lines(sketch, frames), "descent"), squares]


def verdict_on(view: View, sketch: Sketch) -> Banner:
    t, problem = view.t, sketch.model.problem
    if sketch.descent:
        return explanation(view, sketch.descent)
    loss, floor = problem.compressed.loss(sketch.theta), problem.floor
    heading = t("by-hand.loss", loss=loss)
    if not view.settings.best:
        editable = t("by-hand.edit") if len(problem.y) <= MOST_POINTS else ""
        return Banner("plain", heading, t.sentences(t("by-hand.drag"), editable))
    intercept, slope = problem.exact.values
    text = t("by-hand.best", intercept=intercept, slope=slope, floor=floor)
    if floor and floor >= 1e-12 * loss:  # of a perfect fit, no percentage means anything
        heading = t("by-hand.above", loss=loss, share=percent(max(loss / floor - 1, 0)))
    finish = action(view, "finish", finish=True)
    return Banner("good" if loss <= 1.05 * floor else "wait", heading, text, [finish])


def tidied(sketch: Sketch, places: Points) -> tuple[float, ...]:
    """Points as the setting holds them. Moved ones are rounded, to keep the link short."""
    rows = sketch.model.train
    known = {*rows.X[:, 0].tolist(), *rows.y.tolist()}
    digits = [3 - math.floor(math.log10(high - low)) for low, high in _frame(sketch)]
    return tuple(
        float(value if value in known else round(value, places_after))
        for place in places
        for value, places_after in zip(place, digits, strict=True)
    )


def _thetas(sketch: Sketch, frames: Frames) -> Array:
    return sketch.descent.run.theta[frames.steps] if sketch.descent else sketch.theta[None]


def _lines(sketch: Sketch, frames: Frames) -> Linear:
    return sketch.model.problem.scaling.to_model(_thetas(sketch, frames))


def _frame(sketch: Sketch) -> list[Span]:
    """Room around the original points to drag them into; more only if a link puts them further."""
    frame, before, now = [], sketch.original.train, sketch.model.train
    for original, edited in ((before.X[:], now.X[:]), (before.y, now.y)):
        low, high = padded(original, 0.2)
        slack = 1e-3 * (high - low)
        inside = low - slack <= edited.min() and edited.max() <= high + slack
        frame.append((low, high) if inside else padded([low, high, edited.min(), edited.max()]))
    return frame
