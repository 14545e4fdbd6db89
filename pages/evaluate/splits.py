"""How much a test score owes to the luck of the split."""

from dataclasses import replace

import numpy as np

from core import Array
from lab.evaluation import Spread, spread_of
from lab.model import Model, exact_fit
from ui.charts.progress import following
from ui.scene import Banner, Mark, Panel, Remark, Remarks, Timeline, moving, still, upright
from ui.scene.controls import action
from ui.scene.figures import axis, figure, padded, panel
from ui.scene.frames import timeless
from ui.view import View
from ui.words.numbers import percent

_BINS = 45
_SECONDS = 8


def histogram(view: View, model: Model) -> tuple[Timeline, list[Panel]]:
    """Test RMSE over many seeds, piling up one split a frame. Nothing, without test rows."""
    t, fit = view.t, exact_fit(model)
    if not (fit.train and fit.test):
        return timeless(view), []
    scores = spread_of(model).test_rmse
    span = padded([*padded(scores, 0), fit.test.rmse, fit.train.rmse], 0.05)
    edges = np.linspace(*padded(scores, 0.01), _BINS + 1)
    piles = _piles(scores, edges)
    up = (0, 1.3 * piles.max())

    centres, width = still((edges[1:] + edges[:-1]) / 2), edges[1] - edges[0]
    pile = Mark("bars", "land/0.55", centres, moving(piles, up), thickness=0.9 * width, answer=True)
    marks, lower = [pile], "train" if fit.train.rmse < fit.test.rmse else "test"
    for role, key, own in (("train", "train_rmse", fit.train), ("test", "this_split", fit.test)):
        line = upright(role, own.rmse, up, label=t(f"mark.{key}", value=own.rmse), at=0.9)
        side = "left" if role == lower else "right"
        marks.append(replace(line, side=side, width=2.5, raised=True))
    title = view.titled(model.terms.target, t("axis.test_rmse"))
    axes = figure([], axis(title, span), axis(t("axis.splits"), up, nticks=3))
    counts = np.arange(1, len(scores) + 1)
    times = _SECONDS * np.sqrt((counts - 1) / len(scores))
    # It rests on the last frame, so a new split moves the marker and leaves the pile standing.
    timeline = Timeline(still(counts), still(times), t("player.splits"), rest=len(scores) - 1)
    return timeline, [panel(view, "splits", axes, marks, **_extent(scores))]


def gaps_panel(view: View, model: Model) -> Panel:
    """Each split's test RMSE minus its own training RMSE, piling up on the same frames."""
    t, spread = view.t, spread_of(model)
    gaps = spread.test_rmse - spread.train_rmse
    edges = np.linspace(-1, 1, _BINS + 2) * (1.01 * np.abs(gaps).max() or 1)  # one of them at zero
    centres, piles = (edges[1:] + edges[:-1]) / 2, _piles(gaps, edges)
    up = (0, 1.2 * piles.max())
    marks = [upright("ink", 0, up, width=1.5)]
    for role, side, own in (("test", "left", centres < 0), ("train", "right", centres > 0)):
        bars = still(centres[own]), moving(piles[:, own], up)
        marks += [
            Mark("bars", f"{role}/0.7", *bars, thickness=0.9 * (edges[1] - edges[0]), answer=True),
            Mark("label", role, still(0), still(0.95 * up[1]), label=t(f"gaps.{role}"), side=side),
        ]
    axes = figure([], axis(t("axis.gap"), padded(edges, 0.02)), axis(t("axis.splits"), up))
    return panel(view, "gaps", axes, marks)


def _piles(values: Array, edges: Array) -> Array:
    """How many lie in each bin, after each one has come."""
    return np.cumsum(np.eye(len(edges) - 1)[np.digitize(values, edges[1:-1])], axis=0)


def test_wins(spread: Spread) -> float:
    """The share of splits that score better on the test rows than on the training rows."""
    return float(np.mean(spread.test_rmse < spread.train_rmse))


def verdict_on(view: View, model: Model) -> Banner:
    t, test = view.t, exact_fit(model).test
    if test is None:
        hold_out = action(view, "hold_out", test_size=0.3)
        return Banner("wait", t("evaluate.no_test"), t("evaluate.no_test_why"), [hold_out])
    spread = spread_of(model)
    text = t("evaluate.spread", share=percent(test_wins(spread)), **_extent(spread.test_rmse))
    return Banner("plain", t("evaluate.this_split", rmse=test.rmse), text)


def so_far(view: View, model: Model, heading: str) -> Remarks:
    """The same of the splits that have piled up by each frame."""
    spread = spread_of(model)
    live = following(
        low=np.minimum.accumulate(spread.test_rmse),
        high=np.maximum.accumulate(spread.test_rmse),
        wins=np.cumsum(spread.test_rmse < spread.train_rmse),
        count=np.arange(len(spread.test_rmse)) + 1,
    )
    text = view.t.around("now.splits", live)
    return Remarks([Remark("plain", heading, text)], moving([0]))


def _extent(scores: Array) -> dict[str, float]:
    return {"count": len(scores), "low": scores.min(), "high": scores.max()}
