"""How much a test score owes to the luck of the split."""

import numpy as np

from lab.evaluation import Spread, spread_of
from lab.model import Model, exact_fit
from ui.controls import action
from ui.frames import timeless
from ui.numbers import percent
from ui.scene import Banner, Mark, Panel, Timeline, moving, still
from ui.scenes.figures import axis, figure, padded
from ui.view import View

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

    def upright(role: str, key: str, value: float, side: str, at: float) -> Mark:
        label, x = t(key, value=value), still([value, value])
        return Mark(
            "line", role, x, still(up), label=label, side=side, at=at, width=2.5, raised=True
        )

    centres, width = still((edges[1:] + edges[:-1]) / 2), edges[1] - edges[0]
    sides = ("left", "right") if fit.train.rmse < fit.test.rmse else ("right", "left")
    marks = [
        Mark("bars", "land/0.55", centres, moving(piles, up), thickness=0.9 * width, answer=True),
        upright("train", "mark.train_rmse", fit.train.rmse, sides[0], 0.9),
        upright("test", "mark.this_split", fit.test.rmse, sides[1], 0.9),
    ]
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
