"""Honest scores: fit on some rows, score on others, many times over."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Features, Rows, as_rows
from .exact import solve
from .metrics import Scores, score
from .summary import summarise_rows

_CELLS_AT_ONCE = 300_000


def cross_validate(
    X: ArrayLike | Features,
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
    cells, results = len(target) * (features.shape[1] + 1), []
    if cells <= _CELLS_AT_ONCE:  # then categories need be spelled out only once
        features = features[:]
    for trains, tests in _alike(parts, max(_CELLS_AT_ONCE // cells, 1)):
        summary = summarise_rows(features, target, trains)
        models = solve(summary, intercept=intercept, standardise=standardise, ridge=ridge)
        for predicted, train, test in zip(models.predict(features), trains, tests, strict=True):
            residuals = predicted[train] - target[train]
            train_rmse = float(residuals @ residuals / len(train)) ** 0.5
            results.append((train_rmse, score(target[test], predicted[test])))
    return results


def ridge_errors(
    X: ArrayLike | Features, y: ArrayLike, parts: Iterable[tuple[Rows, Rows]], ridges: ArrayLike
) -> Array:
    """The mean over `parts` of the held-out MSE, for each λ. The least one picks λ."""
    features, target = as_rows(X, y, at_least=2)
    errors = []
    for train, test in parts:
        summary = summarise_rows(features, target, train)
        models = solve(summary, intercept=True, standardise=True, ridge=ridges)
        errors.append(summarise_rows(features, target, test).mse(models))
    mean: Array = np.mean(errors, axis=0)
    return mean


def _alike(parts: Iterable[tuple[Rows, Rows]], most: int) -> Iterator[tuple[Rows, Rows]]:
    """Neighbouring parts of the same sizes, stacked, so that one call can fit them all."""
    for _, group in groupby(parts, key=lambda part: tuple(map(len, part))):
        while some := list(islice(group, most)):
            trains, tests = zip(*some, strict=True)
            yield np.array(trains), np.array(tests)
