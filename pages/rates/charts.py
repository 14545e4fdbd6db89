"""The charts of a race."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import core
from core import Array, Method
from core.best import quickest
from lab.cache import cached
from lab.experiment import worked_out
from lab.model import Model
from pages.rates.standings import Lane
from ui.charts import landscape, losses, points, progress
from ui.charts.verdicts import badge
from ui.scene import Click, Mark, Panel, moving, still, upright
from ui.scene.figures import axis, figure, panel
from ui.scene.frames import Frames
from ui.view import View
from ui.words.numbers import apart

_MOST_IN_LANE = 80
# Of the limit. The forecast turns sharply just under it, so the rates crowd together there.
_SHARES = np.append(np.geomspace(3e-4, 0.5, 50)[:-1], 1 - np.geomspace(1e-5, 0.5, 40)[::-1])


def lane_panel(view: View, lane: Lane, frames: Frames) -> Panel:
    """One run's own small fit: a line, or with many features predicted against actual."""
    result, model = lane.result, lane.result.model
    linear, gone = result.lines(frames.of(result.run.steps)), view.t("mark.out_of_view")
    if view.settings.use == "one":
        ranges = points.spans(model)
        marks = [_cloud(model), points.line_mark(lane.role, linear, ranges[0], lost=gone)]
    else:
        sample, span = points.drawn(model, _MOST_IN_LANE).train, points.prediction_span(model)
        ranges, places = (span, span), (still(sample.y), moving(linear.predict(sample.X), span))
        dots = Mark("dots", lane.role, *places, size=1.5, shape="square", lost=gone)
        marks = [points.diagonal(span), dots]
    drawn = Panel(f"lane_{lane.role}", lane.name, lane.name, None, marks, ranges, role=lane.role)
    ending, meanwhile = badge(view, result.verdict), progress.badges(view, result, frames)
    return replace(drawn, badge=ending, meanwhile=meanwhile)


def loss_panel(view: View, race: Sequence[Lane], frames: Frames) -> Panel:
    first = race[0].result
    steps = losses.StepAxis(first.plan.steps, stretched=True)
    start, floor = float(first.run.loss[0]), first.model.problem.floor
    marks, names = [], []
    for i, lane in enumerate(race):
        run, taken = lane.result.run, frames.of(lane.result.run.steps)
        places, heights = steps.place(taken), run.loss[taken]
        marks += losses.loss_marks(lane.role, places, heights)
        # Neighbours are named at different heights, on their way down.
        level = floor + (start - floor) * (0.2, 0.45, 0.7)[i % 3]
        if lane.result.verdict != "diverged" and heights.min() < level < start:
            at, name = _crossing(places, heights, level), lane.name.removeprefix("α = ")
            once_passed = moving(np.where(np.minimum.accumulate(heights) < level, level, np.nan))
            names.append(Mark("label", lane.role, still(at), once_passed, label=name))
    drawn = losses.loss_panel(view, first.model.problem, start, steps, marks + names)
    gone = sum(lane.result.verdict == "diverged" for lane in race)
    note = replace(badge(view, "diverged"), heading=view.t("race.off_chart", count=gone))
    return replace(drawn, badge=note if gone else None, weight=1.25)


def contour_panel(view: View, race: Sequence[Lane], frames: Frames) -> Panel:
    first = race[0].result
    plane = landscape.plane_of(first.model.problem)
    marks = []
    for lane in reversed(race):  # the slow ones on top, where no fast one's trail hides them
        run = lane.result.run
        places = plane.place(run.theta[landscape.visible_steps(lane.result, frames)])
        thin = lane.result.verdict == "diverged" or run.method.batch is not None
        marks.append(landscape.path_marks(lane.role, places, width=1 if thin else 1.8, beads=False))
    trails, heads = zip(*marks, strict=True)
    return landscape.contour_panel(view, first.model, first.run.theta[0], [*trails, *heads])


def forecast_panel(view: View, race: Sequence[Lane]) -> Panel | None:
    """The steps needed at every rate, if there is a forecast. A click adds a rate to the race."""
    t, first = view.t, race[0].result
    limit, plan = first.limit, first.plan
    if limit is None:
        return None
    # Momentum's forecast is only a bound, so its lowest point need not be the quickest rate.
    best = None if plan.method.beta else worked_out(first.model, quickest, plan.start)
    rates = limit * _SHARES
    needed = _needed(first.model, plan.start, plan.method, limit)
    falling = needed[: int(needed.argmin()) + 1]
    finite = falling[np.isfinite(falling)]
    low, high = (finite.min(), finite.max()) if len(finite) else (1, 1000)
    up = 10.0 ** math.floor(math.log10(low)) / 1.6, 10.0 ** math.ceil(math.log10(high) + 0.3)
    across = rates[0], min(max(20 * limit, 2 * race[-1].result.run.rate), 1e7 * limit)
    axes = axis(t("setting.rate"), across, log=True), axis(t("axis.steps_needed"), up, log=True)

    curve = still(rates), still(np.minimum(needed, 10 * up[1]))
    marks = [Mark("line", "land", *curve, width=2.5, answer=True)]
    quickest_text, limit_text = apart(best or 0, limit)
    for role, label, rate, side, at in (
        ("good", t("mark.quickest", rate=quickest_text), best, "left", 0.9),
        ("bad", t("mark.limit", rate=limit_text), limit, "right", 0.7),
    ):
        if rate is None:
            continue
        style = {"dash": True, "width": 1.5, "answer": True}
        marks.append(upright(role, rate, up, label=label, side=side, at=at, **style))
    for lane in race:
        rate = lane.result.run.rate
        if rate >= limit:
            place = still(min(rate, across[1] / 1.15)), still(up[1] / 1.6)
            marks.append(Mark("point", lane.role, *place, shape="cross", size=4, answer=True))
        elif rate >= rates[0]:
            steps = lane.result.near or np.interp(math.log(rate), np.log(rates), needed)
            marks.append(Mark("point", lane.role, still(rate), still(steps), size=5, answer=True))
    drawn = panel(view, "sweep", figure([], *axes), marks, best=best, limit=limit)
    summary = drawn.summary if best else t("race.bound", limit=limit)
    return replace(drawn, summary=summary, click=Click("add_rate", t("click.add_rate")))


@cached
def _cloud(model: Model) -> Mark:
    sample = points.drawn(model, 3 * _MOST_IN_LANE).train
    across, up = points.spans(model)
    return Mark("dots", "muted/0.35", still(sample.X[:, 0], across), still(sample.y, up), size=1.6)


@cached
def _needed(model: Model, start: tuple[float, ...] | None, method: Method, limit: float) -> Array:
    needed = core.steps_needed(model.problem, limit * _SHARES, start=start, method=method)
    return np.full(len(_SHARES), np.inf) if needed is None else np.maximum(needed, 1)


def _crossing(places: Array, heights: Array, level: float) -> float:
    after = int((heights < level).argmax())
    pair = [after, after - 1]
    return float(np.interp(level, heights[pair], places[pair]))
