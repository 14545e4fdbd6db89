"""A line in the learner's hand: its residuals, and its place on the loss."""

import math
from dataclasses import replace

import numpy as np

from core import Array, Linear
from lab.settings import MOST_POINTS
from lab.sketch import Sketch
from ui.charts import landscape, points
from ui.charts.verdicts import verdict_on as descent_verdict
from ui.events import Points
from ui.scene import Banner, Handles, Live, Mark, Panel, Readout, Span, moving, still
from ui.scene.controls import action
from ui.scene.figures import axis, figure, padded
from ui.scene.frames import Frames
from ui.view import View
from ui.words.numbers import percent

_MOST_DRAWN = 200
_GRIPS = np.array([0.15, 0.85])  # where along the frame the line's handles sit


def data_panel(view: View, sketch: Sketch, frames: Frames) -> Panel:
    t, model, residuals = view.t, sketch.model, view.settings.residuals
    x_name, y_name = sketch.original.terms.sources[0].name, model.terms.target
    across, up = _frame(sketch)
    sample = points.drawn(model, _MOST_DRAWN)
    x, y = still(sample.train.X[:, 0]), still(sample.train.y)
    label = t("fit.descent" if sketch.descent else "fit.mine")
    mine = points.line_mark(
        "descent",
        _lines(sketch, frames),
        across,
        width=3,
        label=label,
        at=0.02,
        side="above right",
        follows="line",
    )
    marks = [mine, Mark("dots", "train", x, y, size=sample.size, follows="points")]
    if residuals != "none":
        few = sample.count <= MOST_POINTS
        sticks = Mark(
            "sticks", "descent", x, y, to=mine, follows="points", width=1.5 if few else 0.8,
            squares=residuals == "squares", opacity=0.09 if few else 0.025,
        )  # fmt: skip
        marks.insert(0, sticks)
    if view.settings.best or sketch.descent:
        best = points.exact_line(view, model, across)
        marks.insert(
            -1, replace(best, label=t("fit.best"), side="below right", at=0.9, answer=None)
        )

    grips = across[0] + _GRIPS * (across[1] - across[0])
    heights = _lines(sketch, frames).predict(grips)[-1]
    ends = np.column_stack([grips, heights]).tolist()
    handles = [Handles("line", "descent", t("handle.line"), ends, only="y", joined=True)]
    editable = len(model.train.y) <= MOST_POINTS
    if editable:
        places = np.column_stack([model.train.X[:, 0], model.train.y]).tolist()
        handles.append(Handles("points", "train", t("handle.point"), places, fewest=2))
    titles = view.titled(x_name), view.titled(y_name)
    return Panel(
        "data",
        t("chart.by_hand"),
        t("summary.data", x=x_name, y=y_name, rows=len(model.train.y)),
        figure([], axis(titles[0], across), axis(titles[1], up), dragmode=False),
        marks,
        handles=handles,
        keys=points.point_keys(view, model, _MOST_DRAWN),
        click="add" if len(model.train.y) < MOST_POINTS else None,
        weight=1.6,
    )


def contour_panel(view: View, sketch: Sketch, frames: Frames) -> Panel:
    """The loss over the line's height and slope: lifting the line moves its dot across, and
    tilting it moves the dot up."""
    t, problem, original = view.t, sketch.model.problem, sketch.original.problem
    units = np.array([1, 1 / problem.scaling.spread[0]])
    height = _frame(sketch)[1]
    reach = (height[1] - height[0]) / 2 * np.array([1, 1 / original.scaling.spread[0]]) * 0.7
    centre = original.optimum * [1, 1 / original.scaling.spread[0]]
    frame = [(mid - half, mid + half) for mid, half in zip(centre, reach, strict=True)]

    rings, excesses = landscape.rings_of(landscape.plane_of(problem), reach[0] ** 2 / 4)
    backdrop = figure(
        landscape.contour_traces(rings * units, problem.floor + excesses),
        axis(t("axis.height"), frame[0], showgrid=False),
        axis(t("axis.slope"), frame[1], showgrid=False),
        dragmode=False,
    )
    path = _thetas(sketch, frames) * units
    marks = landscape.path_marks("descent", path, t("mark.out_of_view"))
    if view.settings.best or sketch.descent:
        best = landscape.answer_mark(view, problem.optimum * units)
        marks.append(replace(best, label=t("fit.best"), answer=None))
    handles = [Handles("dot", "descent", t("handle.dot"), path[-1:].tolist())]
    return Panel(
        "contour", t("chart.every_line"), t("summary.every_line"), backdrop, marks, handles=handles
    )


def readouts(view: View, sketch: Sketch, frames: Frames) -> list[Readout]:
    loss = moving(sketch.model.problem.loss(_thetas(sketch, frames)))
    return [
        points.equation(_lines(sketch, frames), "descent"),
        [view.t("readout.squares"), Live(loss, "descent")],
    ]


def verdict_on(view: View, sketch: Sketch) -> Banner:
    t, problem = view.t, sketch.model.problem
    if sketch.descent:
        return replace(descent_verdict(view, sketch.descent), actions=())
    loss, floor = float(problem.loss(sketch.theta)), problem.floor
    if not view.settings.best:
        editable = t("by-hand.edit") if len(problem.y) <= MOST_POINTS else ""
        return Banner(
            "plain", t("by-hand.loss", loss=loss), t.sentences(t("by-hand.drag"), editable)
        )
    exact = problem.exact
    text = t(
        "by-hand.best", intercept=float(exact.intercept), slope=float(exact.coef[0]), floor=floor
    )
    if floor < 1e-12 * loss or not floor:  # a perfect fit: no percentage means anything
        heading = t("by-hand.loss", loss=loss)
    else:
        heading = t("by-hand.above", loss=loss, share=percent(max(loss / floor - 1, 0)))
    return Banner(
        "good" if loss <= 1.05 * floor else "wait",
        heading,
        text,
        [action(view, "finish", finish=True)],
    )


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
    frame = []
    for original, edited in zip(
        (sketch.original.train.X[:], sketch.original.train.y),
        (sketch.model.train.X[:], sketch.model.train.y),
        strict=True,
    ):
        low, high = padded(original, 0.2)
        slack = 1e-3 * (high - low)
        inside = low - slack <= edited.min() and edited.max() <= high + slack
        frame.append((low, high) if inside else padded([low, high, edited.min(), edited.max()]))
    return frame
