"""scikit-learn, and exact arithmetic, as independent answers."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression, Ridge, SGDRegressor
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import core
from tests.known import LSTAT, PRICE, random_data

seeds = pytest.mark.parametrize("seed", range(8))


@seeds
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [0, 4])
def test_the_exact_fit(seed, intercept, ridge):
    X, y = random_data(seed)
    theirs = (
        (Ridge(ridge) if ridge else LinearRegression())
        .set_params(fit_intercept=intercept)
        .fit(X, y)
    )
    ours = core.fit(X, y, intercept=intercept, ridge=ridge, standardise=False)
    assert [ours.intercept, *ours.coef] == pytest.approx([theirs.intercept_, *theirs.coef_])


@seeds
def test_scores(seed):
    y, predicted = np.random.default_rng(seed).uniform(-0.9, 9, (2, 30)) * 1e-3**seed
    assert vars(core.score(y, predicted)) == pytest.approx(
        {
            "mae": metrics.mean_absolute_error(y, predicted),
            "mse": metrics.mean_squared_error(y, predicted),
            "rmse": metrics.root_mean_squared_error(y, predicted),
            "msle": metrics.mean_squared_log_error(y, predicted),
            "r2": metrics.r2_score(y, predicted),
        },
        rel=1e-9,
        abs=0,
    )


def test_scores_without_meaning_are_none():
    assert core.score([0.1] * 30, np.arange(30)).r2 is None
    assert core.score([1, 2], [-1, 2]).msle is None


@seeds
def test_splits_and_folds(seed):
    X, y = random_data(seed)
    rows, size = np.arange(len(y)), 0.1 + seed / 10
    theirs = train_test_split(rows, test_size=size, random_state=seed)
    assert [each.tolist() for each in core.split(len(y), size, seed)] == [
        each.tolist() for each in theirs
    ]
    model, cuts = (
        make_pipeline(StandardScaler(), Ridge(2)),
        KFold(4, shuffle=True, random_state=seed),
    )
    ours = core.cross_validate(X, y, core.folds(len(y), 4, seed), ridge=2)
    assert [scores.r2 for _, scores in ours] == pytest.approx(cross_val_score(model, X, y, cv=cuts))


@seeds
def test_steps_on_one_row_at_a_time(seed):
    X, y = random_data(seed)
    problem = core.pose(X, y, standardise=False, ridge=seed)
    run = core.descend(problem, 0.002, 3 * len(y), method=core.Method(batch=1, seed=None))
    theirs = SGDRegressor(
        alpha=seed / len(y),
        learning_rate="constant",
        eta0=0.002,
        max_iter=3,
        tol=None,
        shuffle=False,
    ).fit(X, y)
    assert run.theta[-1] == pytest.approx([*theirs.intercept_, *theirs.coef_])


def test_cross_validation_picks_the_ridge_that_a_grid_search_does():
    train, _ = core.split(506, 0.96)
    X, y, ridges = core.powers(LSTAT[train], 5), PRICE[train], np.geomspace(1e-4, 100, 13)
    search = GridSearchCV(
        make_pipeline(StandardScaler(), Ridge()),
        {"ridge__alpha": ridges},
        scoring="neg_mean_squared_error",
        cv=KFold(5, shuffle=True, random_state=0),
    ).fit(X, y)
    ours = core.ridge_errors(X, y, core.folds(20, 5), ridges)
    assert ours == pytest.approx(-search.cv_results_["mean_test_score"])


def test_digits_are_kept_where_inverting_would_lose_them_all():
    rng = np.random.default_rng(0)
    X, y = core.powers(rng.uniform(-9, -3, 60), 9), rng.normal(size=60)
    rows = [[Fraction(each) for each in (1, *row, value)] for row, value in zip(X, y, strict=True)]
    system = [[sum(row[i] * row[j] for row in rows) for j in range(11)] for i in range(10)]
    for i in range(10):
        system[i] = [each / system[i][i] for each in system[i]]
        for k in set(range(10)) - {i}:
            system[k] = [a - system[k][i] * b for a, b in zip(system[k], system[i], strict=True)]
    assert core.fit(X, y).coef == pytest.approx([float(row[-1]) for row in system[1:]], rel=1e-6)


def test_dependent_columns_are_named_and_still_predict():
    X, y = random_data(4)
    wide = np.column_stack([X, X[:, 0] - 2 * X[:, 1]])
    problem = core.pose(wide, y)
    assert problem.dependent == (0, 1, X.shape[1])
    assert problem.exact.predict(wide) == pytest.approx(LinearRegression().fit(X, y).predict(X))
