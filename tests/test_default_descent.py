"""Descent with nothing chosen is as good as it can be, and says truly how good that is."""

import numpy as np
import pytest

import core
from lab.comparison import compare
from lab.experiment import experiment
from lab.settings import Settings
from lab.table import Column, Table
from ui.charts.verdicts import verdict_on
from ui.view import View
from ui.words import Text


def run(X, y, **settings):
    columns = (Column(f"c{i}", "number", each) for i, each in enumerate([*X.T, y]))
    chosen = Settings(test_size=0, **settings)
    result = experiment(Table("made", tuple(columns)), chosen)
    return result, verdict_on(View(chosen, Text()), result).text


def near_twins(seed):
    """A column and a copy in other units, rounded; and the target may lean on their difference."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(15, 300), rng.integers(1, 5))) * 30 + 100
    twin = (X[:, 0] * 0.621371).round(seed % 8)
    slip = (twin - X[:, 0] * 0.621371) * 10.0 ** (seed % 8)
    y = X @ rng.normal(size=X.shape[1]) + rng.normal(size=len(X)) * 10 ** rng.uniform(-1, 1.5)
    return np.c_[X, twin], y + 40 * slip * (seed % 3 == 0) + 10.0 ** rng.integers(0, 12)


@pytest.mark.parametrize("steps", [None, 300])
@pytest.mark.parametrize("seed", range(24))
def test_it_never_ends_worse_than_plain_steps_and_matches_the_exact_r2_or_says_why(seed, steps):
    X, y = near_twins(seed)
    (result, said), (plain, _) = run(X, y, steps=steps), run(X, y, steps=steps, method="gd")
    scaled = (X - X.mean(axis=0)) / X.std(axis=0)
    exact = 1 - np.linalg.lstsq(scaled, y - y.mean())[1][0] / (len(y) * y.var())
    r2 = result.fit().train.r2
    assert r2 >= plain.fit().train.r2 - 1e-6
    if result.verdict == "converged":
        assert r2 == pytest.approx(exact, abs=1e-3)
    else:
        assert result.verdict == "unfinished" and ("narrow" in said or "in rounding" in said)
        if "predicts almost as well" in said:
            assert exact - r2 < 1e-3 and 1 - r2 < 1.21 * max(1 - exact, 2e-6)
        else:
            assert "the minimum is" in said and (exact - r2 > 4e-4 or 1 - r2 > 1.19 * (1 - exact))


def test_a_converged_run_says_that_near_twins_leave_their_coefficients_loose():
    rng = np.random.default_rng(0)
    celsius = rng.uniform(0, 30, 80).round(1)
    result, said = run(
        np.c_[celsius, (1.8 * celsius + 32).round()], 5 * celsius + rng.normal(size=80)
    )
    assert result.verdict == "converged" and "almost linearly dependent" in said


def polynomial_with_a_small_intercept():
    """Noise that is orthogonal to every power leaves each coefficient exactly 1."""
    X = core.powers(np.arange(21.0), 5)
    basis = np.linalg.qr(np.c_[np.ones(21), X])[0]
    noise = np.random.default_rng(0).normal(0, 2e7, 21)
    return X, 1 + X.sum(axis=1) + noise - basis @ (basis.T @ noise)


def test_converged_means_every_coefficient_in_the_datas_own_units():
    X, y = polynomial_with_a_small_intercept()
    result, _ = run(X, y)
    assert result.verdict == "converged"
    assert result.fit().linear.values == pytest.approx([1] * 6, rel=0.01)
    cut, said = run(X, y, steps=result.run.steps * 2 // 3)
    assert cut.ends_within(core.Goal(1e-3, 1e-3)) and abs(cut.fit().linear.intercept - 1) > 0.01
    assert cut.verdict == "unfinished" and "almost as well" in said and "instead of 1." in said


def test_a_huge_target_hides_no_real_gap():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, (50, 1))
    y = 1e13 + 3 * x[:, 0] + rng.normal(size=50)
    early, _ = run(x, y, rate=0.1, steps=250)
    assert abs(early.fit().linear.intercept - early.model.problem.exact.intercept) > 10
    assert early.verdict == "unfinished"
    assert "rounding" not in Text().say(compare(early.model, early).gap)
    assert run(x, y)[0].fit().train.r2 == pytest.approx(
        np.corrcoef(x[:, 0], y)[0, 1] ** 2, abs=1e-4
    )


@pytest.mark.parametrize("seed", range(6))
def test_rank_allows_for_the_rounding_in_the_values_and_for_no_more(seed):
    rng = np.random.default_rng(seed)
    a, b = rng.uniform(0, 1, (2, 40)) + 10.0 ** (seed + 3)
    y, own = rng.normal(size=(2, 40))
    saved = np.vectorize(lambda value: float(f"{value:.15g}"))
    assert core.pose(saved(np.c_[a, b, a + b]), y).dependent == (0, 1, 2)
    assert core.pose(np.c_[a, b, a + b + 1e-4 * own], y).dependent == ()
    wobbly = 0.3 + np.spacing(0.3) * rng.integers(-1, 2, 40)
    assert core.fit(np.c_[wobbly, own], y).coef == pytest.approx([0, np.polyfit(own, y, 1)[0]])


@pytest.mark.parametrize("method", [core.Method(), core.Method(batch=4)])
def test_compact_categories_are_the_spelled_out_matrix(method):
    rng = np.random.default_rng(0)
    stored = np.c_[rng.integers(0, 4, 50), rng.normal(size=50), rng.integers(0, 3, 50)]
    dense = np.c_[
        np.eye(4)[stored[:, 0].astype(int), 1:],
        stored[:, 1],
        np.eye(3)[stored[:, 2].astype(int), 1:],
    ]
    X, y = core.Indicators(stored, (4, 0, 3)), rng.normal(size=50)
    assert (X[:] == dense).all() and (X[:, 3] == stored[:, 1]).all()
    paths = [core.descend(core.pose(each, y), 0.05, 30, method=method).theta for each in (X, dense)]
    assert paths[0] == pytest.approx(paths[1])
    ours, theirs = (core.cross_validate(each, y, core.folds(50, 5)) for each in (X, dense))
    assert [each.rmse for _, each in ours] == pytest.approx([each.rmse for _, each in theirs])
