"""Honest scores: fit on some rows, score on others, many times over."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Matrix, Rows, as_rows, not_negative
from .exact import solve
from .metrics import Scores, mean_squared_error, score
from .summary import summarise_rows

_SMALL = 300_000  # cells


def cross_validate(
    X: Matrix,
    y: ArrayLike,
    parts: Iterable[tuple[Rows, Rows]],
    *,
    intercept: bool = True,
    standardise: bool = True,
    ridge: float = 0,
) -> list[tuple[float, Scores]]:
    """Training RMSE and test scores for each of `parts`, from `folds` or `splits`.

    Scaling is learnt anew from each part's training rows, so test rows never leak in.
    """
    X, y = as_rows(X, y, at_least=2)
    not_negative(ridge, "ridge")
    if len(y) * X.shape[1] <= _SMALL:  # then categories need be spelled out only once
        X = X[:]
    results = []
    for train, test in parts:
        summary = summarise_rows(X, y, train)
        model = solve(summary, intercept=intercept, standardise=standardise, ridge=ridge)
        predictions = model.predict(X)
        train_rmse = mean_squared_error(y[train], predictions[train]) ** 0.5
        results.append((train_rmse, score(y[test], predictions[test])))
    return results


def ridge_errors(
    X: Matrix, y: ArrayLike, parts: Iterable[tuple[Rows, Rows]], ridges: ArrayLike
) -> Array:
    """The mean over `parts` of the held-out MSE, for each λ. The least one picks λ."""
    X, y = as_rows(X, y, at_least=2)
    errors, ridges = [], not_negative(ridges, "ridges").reshape(-1)
    for train, test in parts:
        training, held_out = summarise_rows(X, y, train), summarise_rows(X, y, test)
        errors.append([held_out.mse(solve(training, ridge=ridge)) for ridge in ridges])
    mean: Array = np.mean(errors, axis=0)
    return mean
