"""How good predictions are. A score that has no meaning for the data is None."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_target


@dataclass(frozen=True)
class Scores:
    """The five usual scores, for residuals e = ŷ − y."""

    mae: float  # mean |e|
    mse: float  # mean e²
    rmse: float  # √MSE
    msle: float | None  # mean (log(1 + ŷ) − log(1 + y))²; None with a value at or below −1
    r2: float | None  # 1 − MSE / variance of y; None for a constant y


def score(y: ArrayLike, predicted: ArrayLike) -> Scores:
    """Score predictions against actual values.

    >>> score([1, 2, 3], [1, 2, 6]).mae
    1.0
    """
    actual, guess = as_target(y), as_target(predicted, "predicted")
    if len(actual) != len(guess):
        raise ValueError(f"y has {len(actual)} rows but predicted has {len(guess)}")
    if not len(actual):
        raise ValueError("too few rows: there is nothing to score")
    rows, lowest = len(actual), actual.min()
    residuals = guess - actual
    mse = float(residuals @ residuals) / rows

    msle = r2 = None
    if min(lowest, guess.min()) > -1:
        logs = np.log((1 + guess) / (1 + actual))  # four times quicker, but blind to tiny gaps
        if logs @ logs < 1e-12 * rows:
            logs = np.log1p(guess) - np.log1p(actual)
        msle = float(logs @ logs) / rows
    if lowest < actual.max():
        centred = actual - actual.mean()
        r2 = 1 - mse / (float(centred @ centred) / rows)
    return Scores(float(np.abs(residuals).mean()), mse, mse**0.5, msle, r2)
