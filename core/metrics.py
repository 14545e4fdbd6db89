"""How good predictions are. A score that has no meaning for the data is None."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, as_target


@dataclass(frozen=True)
class Scores:
    """The five usual scores, for residuals e = y − ŷ."""

    mae: float  # mean |e|
    mse: float  # mean e²
    rmse: float  # √MSE
    msle: float | None  # mean (log(1 + y) − log(1 + ŷ))²; None with a value at or below −1
    r2: float | None  # 1 − MSE / variance of y; None for a constant y


def score(y: ArrayLike, predicted: ArrayLike) -> Scores:
    """Score predictions against actual values.

    >>> score([1, 2, 3], [1, 2, 6]).mae
    1.0
    """
    y, predicted = as_target(y), as_target(predicted, "predicted")
    if len(y) != len(predicted):
        raise ValueError(f"y has {len(y)} rows but predicted has {len(predicted)}")
    if not len(y):
        raise ValueError("too few rows: there is nothing to score")
    mae = float(np.abs(residuals(y, predicted)).mean())
    mse = mean_squared_error(y, predicted)
    msle = _mean_squared_log_error(y, predicted) if min(y.min(), predicted.min()) > -1 else None
    r2 = 1 - mse / float(y.var()) if y.min() < y.max() else None
    return Scores(mae, mse, mse**0.5, msle, r2)


def residuals(y: Array, predicted: Array) -> Array:
    """y − ŷ: positive where a point lies above the model. The gradient's "error" is ŷ − y."""
    return y - predicted


def mean_squared_error(y: Array, predicted: Array) -> float:
    e = residuals(y, predicted)
    return float(e @ e) / len(e)


def _mean_squared_log_error(y: Array, predicted: Array) -> float:
    e = np.log((1 + y) / (1 + predicted))  # four times quicker than log1p, but blind to tiny gaps
    quick = float(e @ e) / len(e)
    return quick if quick >= 1e-12 else mean_squared_error(np.log1p(y), np.log1p(predicted))
