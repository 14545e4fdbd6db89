"""`core` against a row-wise NumPy loop, and against scikit-learn."""

from functools import partial

import numpy as np
from sklearn import metrics
from sklearn.linear_model import LinearRegression

import core
from benchmarks.timing import against, median_ms
from tests.known import BOSTON, PRICE

RATES = np.array([0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03])  # slow enough that none is at rest


def made_up(rows, columns):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    return X, 100 + X @ rng.normal(size=columns) + rng.normal(size=rows)


def row_wise(X, y, rates, steps):
    """Like ours, it scales the rows, and records the parameters and the loss at every step."""
    design = np.column_stack([np.ones(len(y)), (X - X.mean(axis=0)) / X.std(axis=0)])
    for rate in rates:
        theta, history = np.zeros(design.shape[1]), []
        for _ in range(steps):
            residuals = design @ theta - y
            history.append((theta, residuals @ residuals / (2 * len(y))))
            theta = theta - rate * (design.T @ residuals) / len(y)


def ours(X, y, rates, steps):
    core.race(core.pose(X, y), rates, steps)


def ours_by_formula(X, y, rates, steps):
    """As the app runs plain steps."""
    problem = core.pose(X, y)
    for run in core.race(problem, rates, 20):
        core.fast_forward(problem, run, steps)


def our_fit(X, y):
    core.score(y, core.fit(X, y).predict(X))


def their_fit(X, y):
    predicted = LinearRegression().fit(X, y).predict(X)
    for score in (metrics.mean_absolute_error, metrics.mean_squared_error, metrics.r2_score):
        score(y, predicted)


def run():
    boston = BOSTON[:, :-1], PRICE
    for what, data, rates, steps, targets in (
        ("Boston, 1,500 steps", boston, RATES[4:5], 1500, (1, 2)),
        ("LSTAT alone", (BOSTON[:, 12:13], PRICE), RATES[4:5], 1500, (None, 2)),
        ("Boston, seven rates", boston, RATES, 1500, (1, 4)),
        ("20,000 × 13", made_up(20_000, 13), RATES[4:5], 1500, (10, 30)),
        ("Boston, 15,000 steps", boston, RATES[:1], 15_000, (None, None)),
        ("3,000 × 150", made_up(3000, 150), RATES[:1], 1500, (None, None)),
    ):
        ways = (ours, ours_by_formula, row_wise)
        *times, theirs = (median_ms(partial(each, *data, rates, steps), 7) for each in ways)
        for how, took, target in zip(("descent", "  by formula"), times, targets, strict=True):
            against(f"{how}, {what}", took, theirs, target)
    for what, data, target in (
        ("exact fit and scores, Boston", boston, 2),
        ("exact fit and scores, 200,000 × 20", made_up(200_000, 20), 1),
        ("exact fit and scores, 20,000 × 200", made_up(20_000, 200), None),
    ):
        against(
            what, *(median_ms(partial(each, *data), 7) for each in (our_fit, their_fit)), target
        )
