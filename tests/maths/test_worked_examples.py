"""Runs whose answers were worked out independently."""

import numpy as np
import pytest

import core
from tests.known import BOSTON, LSTAT, NOISY, PRICE

PARABOLA = core.parse("(x + 4.3)^2 + 7.5x + 6")
RATES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
X = None  # diverges


def test_the_parabola():
    run = core.descend_curve(PARABOLA, 4, 0.01, 3000, tol=1e-4)
    assert run.x[1:4] == pytest.approx([3.759, 3.52282, 3.2913636])
    assert (run.steps, run.x[-1]) == (387, pytest.approx(-8.045152940623))
    assert core.valley_below(PARABOLA, 4) == pytest.approx(-8.05)


@pytest.mark.parametrize(
    ("rate", "verdict"),
    [(0.5, "converged"), (1, "oscillating"), (1.1, "diverged"), (1e-4, "unfinished")],
)
def test_verdicts_on_the_parabola(rate, verdict):
    assert core.judge_curve(PARABOLA, core.descend_curve(PARABOLA, 4, rate, 100)) == verdict


def test_small_steps_are_not_convergence():
    problem = core.pose(*NOISY.T, standardise=False)
    start = [0.48467042260238463, 0.057584677414680305]
    run = core.descend(problem, 0.02, 3000, start=start, tol=0.001)
    assert run.theta[1] == pytest.approx([1.41985066, 7.80274306])
    assert (run.steps, core.judge(problem, run)) == (792, "stopped_early")
    assert run.theta[-1] == pytest.approx([3.92846615, 6.02523320])
    assert problem.optimum == pytest.approx([4.30457502, 5.98022015])


@pytest.mark.parametrize("shape", [(-1,), (-1, 1)])
def test_lstat_in_raw_units_whichever_shape_the_target_has(shape):
    problem = core.pose(LSTAT, PRICE.reshape(shape), standardise=False)
    assert problem.optimum == pytest.approx([34.553841, -0.950049], abs=1e-6)
    assert problem.floor == pytest.approx(19.241484)
    under, over = core.race(problem, [0.009, 0.01], 1500)
    assert under.loss[[0, -1]] == pytest.approx([296.073458, 19.457924])
    assert under.theta[1:5, 1] == pytest.approx([2.13, 0.19, 1.94, 0.35], abs=0.005)
    assert under.theta[-1] == pytest.approx([33.214209, -0.869622], abs=1e-6)
    assert over.loss[-1] == pytest.approx(8e146, rel=0.07)
    assert [core.judge(problem, run) for run in (under, over)] == ["unfinished", "diverged"]


@pytest.mark.parametrize(
    ("features", "standardise", "limit", "condition", "steps"),
    [
        (LSTAT, False, 0.009445, 881, [13758, 4585, X, X, X, X, X]),
        (LSTAT, True, 2, 1, [3634, 1211, 362, 120, 35, 11, 1]),
        (BOSTON[:, :-1], False, 6.389e-6, 2.28e8, [X] * 7),
        (BOSTON[:, :-1], True, 0.3264, 96.5, [11187, 3729, 1119, 373, 112, 37, X]),
    ],
)
def test_the_ladder_of_rates(features, standardise, limit, condition, steps):
    problem = core.pose(features, PRICE, standardise=standardise)
    assert core.rate_limit(problem) == pytest.approx(limit, rel=2e-4)
    assert core.condition_number(problem) == pytest.approx(condition, rel=3e-3)
    assert core.steps_needed(problem, RATES).tolist() == [each or np.inf for each in steps]
    assert [core.arrival(problem, run) for run in core.race(problem, RATES, 14000)] == steps


def test_thirteen_raw_features_would_need_139_million_steps():
    problem = core.pose(BOSTON[:, :-1], PRICE, standardise=False)
    needed = core.steps_needed(problem, 0.95 * core.rate_limit(problem))
    assert needed == pytest.approx(139e6, rel=0.005)


def test_three_hundred_splits_of_boston():
    parts = core.splits(506, 152, range(300))
    train, test = zip(*core.cross_validate(BOSTON[:, :-1], PRICE, parts), strict=True)
    rmse = np.array([each.rmse for each in test])
    assert (rmse.min(), rmse.max()) == pytest.approx((3.87, 6.41), abs=0.005)
    assert np.mean(rmse < train) == pytest.approx(0.37, abs=0.005)
    assert np.mean([each.msle is None for each in test]) == pytest.approx(0.32, abs=0.005)
