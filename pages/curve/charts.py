"""Descent on one curve, as charts."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from core.checks import may_overflow
from lab.curves import CurveResult, sample
from ui.charts.landscape import answer_mark, path_marks
from ui.charts.losses import StepAxis, loss_marks, update_readout, value_readout
from ui.scene import Figure, Handles, Mark, Markup, Panel, Span, moving
from ui.scene.figures import axis, figure, padded, panel
from ui.scene.frames import Frames
from ui.view import View
from ui.words.numbers import raised

_TANGENT = 0.13  # of the frame's width, each way


@may_overflow
def curve_panel(view: View, result: CurveResult, frames: Frames) -> Panel:
    t, run, window = view.t, result.run, result.window
    x, height, slope = (values[frames.steps] for values in (run.x, run.height, run.slope))
    reach = _TANGENT * (window[1] - window[0]) * np.array([-1, 1])
    ends = moving(x[:, None] + reach), moving(height[:, None] + slope[:, None] * reach)
    marks = [
        Mark("line", "ink/0.75", *ends, width=1.5, label=t("mark.tangent"), at=0.85, side="right"),
        *path_marks("descent", np.column_stack([x, height]), view.t("mark.out_of_view"), 2.5),
    ]
    bottoms = (each for each in (result.lowest, result.bottom) if each is not None)
    for place in {round(each, 4): each for each in bottoms}.values():
        cross = answer_mark(view, np.array([place, result.curve(place)[0]]))
        marks.append(replace(cross, label=t("mark.bottom", x=place), side="below", raised=None))
    title = f"f(x) = {_typeset(result.formula)}"
    summary = t("summary.curve", start=run.x[0], end=run.x[-1], steps=run.steps)
    start = Handles("start", "ink", t("handle.start"), [[x[0], height[0]]], only="x")
    axes = _curve(result.formula, window)
    return Panel("curve", title, summary, axes, marks, handles=[start], weight=1.7)


def height_panel(view: View, result: CurveResult, frames: Frames) -> Panel:
    run, steps = result.run, StepAxis(result.run.steps)
    backdrop = figure([], steps.spec(view), axis("f(x)", _heights(result.formula, result.window)))
    heights = run.height[frames.steps]
    marks = loss_marks("descent", steps.place(frames.steps), heights, view.t("mark.out_of_view"))
    return panel(view, "height", backdrop, marks, start=heights[0], end=heights[-1])


@may_overflow
def update(view: View, result: CurveResult, frames: Frames) -> list[Markup]:
    x, slope = result.run.x[frames.steps], result.run.slope[frames.steps]
    rule, after = r"x \leftarrow x - \alpha\, f'(x) =", x - result.rate * slope
    height = value_readout(view, "f(x)", result.run.height[frames.steps])
    return [update_readout(view, rule, x, result.rate, slope, after), height]


def end(view: View, result: CurveResult) -> list[Markup]:
    height = value_readout(view, "f(x)", result.run.height[-1:])
    return [value_readout(view, "x", [result.end], "descent"), height]


def _typeset(formula: str) -> str:
    text = re.sub(r"\^([0-9]+)(?![0-9.^eE])", lambda power: raised(power[1]), formula)
    return text.replace("-", "−")


@lru_cache(maxsize=32)
def _curve(formula: str, window: Span) -> Figure:
    xs, heights = sample(formula, window)
    low, high = span = _heights(formula, window)
    # Far outside the frame is a pole; leave a gap there instead of a line across it.
    heights = np.where(np.abs(heights - (low + high) / 2) < 3 * (high - low), heights, np.nan)
    line = {"color": "@land", "width": 3}
    trace = {"x": xs, "y": heights, "mode": "lines", "line": line, "hoverinfo": "x+y"}
    return figure([trace], axis("x", window), axis("f(x)", span))


@lru_cache(maxsize=32)
def _heights(formula: str, window: Span) -> Span:
    """A range for f(x) that a pole cannot stretch."""
    heights = sample(formula, window)[1]
    if np.isnan(heights).all():
        return -1.0, 1.0
    lowest, low, high, highest = np.nanquantile(heights, [0, 0.05, 0.95, 1])
    room = 1.5 * (high - low)
    return padded([max(lowest, low - room), min(highest, high + room)], 0.12)
