"""How much a test score owes to the luck of the split."""

import numpy as np

from lab.evaluation import Spread, spread_of
from lab.model import Model, exact_fit
from ui.scene import Banner, Mark, Panel, Timeline, moving, still, upright
from ui.scene.controls import action
from ui.scene.figures import axis, figure, padded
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
    piles = np.cumsum(np.eye(_BINS)[np.digitize(scores, edges[1:-1])], axis=0)
    up = (0, 1.3 * piles.max())

    centres, width = still((edges[1:] + edges[:-1]) / 2), edges[1] - edges[0]
    marks = [
        Mark("bars", "land/0.55", centres, moving(piles, up), thickness=0.9 * width, answer=True)
    ]
    sides = ("left", "right") if fit.train.rmse < fit.test.rmse else ("right", "left")
    for role, key, rmse, side in (
        ("train", "mark.train_rmse", fit.train.rmse, sides[0]),
        ("test", "mark.this_split", fit.test.rmse, sides[1]),
    ):
        label = t(key, value=rmse)
        marks.append(
            upright(role, rmse, up, label=label, side=side, at=0.9, width=2.5, raised=True)
        )
    unit = view.unit(model.terms.target)
    title = (
        t("unit.after_name", name=t("axis.test_rmse"), unit=unit) if unit else t("axis.test_rmse")
    )
    panel = Panel(
        "splits",
        t("chart.splits", count=len(scores)),
        t("summary.splits", low=float(scores.min()), high=float(scores.max())),
        figure([], axis(title, span), axis(t("axis.splits"), up, nticks=3)),
        marks,
    )
    counts = np.arange(1, len(scores) + 1)
    times = _SECONDS * np.sqrt((counts - 1) / len(scores))
    # It rests on the last frame, so a new split moves the marker and leaves the pile standing.
    timeline = Timeline(still(counts), still(times), t("player.splits"), rest=len(scores) - 1)
    return timeline, [panel]


def test_wins(spread: Spread) -> float:
    """The share of splits that score better on the test rows than on the training rows."""
    return float(np.mean(spread.test_rmse < spread.train_rmse))


def verdict_on(view: View, model: Model) -> Banner:
    t, test = view.t, exact_fit(model).test
    if test is None:
        hold_out = action(view, "hold_out", test_size=0.3)
        return Banner("wait", t("evaluate.no_test"), t("evaluate.no_test_why"), [hold_out])
    spread = spread_of(model)
    text = t(
        "evaluate.spread",
        count=len(spread.test_rmse),
        low=float(spread.test_rmse.min()),
        high=float(spread.test_rmse.max()),
        share=percent(test_wins(spread)),
    )
    return Banner("plain", t("evaluate.this_split", rmse=test.rmse), text)
