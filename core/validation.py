"""Honest scores: fit on some rows, score on others, many times over."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Rows, as_rows
from .exact import solve
from .metrics import Scores, score
from .summary import summarise


def cross_validate(
    X: ArrayLike,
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
    features, target = as_rows(X, y, at_least=2)
    results = []
    for train, test in parts:
        summary = summarise(features.take(train, 0), target[train])
        model = solve(summary, intercept=intercept, standardise=standardise, ridge=ridge)
        scores = score(target[test], model.predict(features.take(test, 0)))
        results.append((float(summary.mse(model)) ** 0.5, scores))
    return results


def ridge_errors(
    X: ArrayLike, y: ArrayLike, parts: Iterable[tuple[Rows, Rows]], ridges: ArrayLike
) -> Array:
    """The mean over `parts` of the held-out MSE, for each λ. The least one picks λ."""
    features, target = as_rows(X, y, at_least=2)
    errors = []
    for train, test in parts:
        summary = summarise(features[train], target[train])
        models = solve(summary, intercept=True, standardise=True, ridge=ridges)
        errors.append(summarise(features[test], target[test]).mse(models))
    mean: Array = np.mean(errors, axis=0)
    return mean
