"""The linear model, ŷ = X·coef + intercept."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Matrix, as_features, may_overflow


@dataclass(frozen=True)
class Linear:
    """A model in the data's own units.

    `coef` is (columns,) for one model. With a leading axis, here and on `intercept`, it is
    many models at once, such as every step of a run.
    """

    intercept: Array
    coef: Array

    @may_overflow
    def predict(self, X: Matrix) -> Array:
        """Predictions, (..., rows)."""
        features = as_features(X)
        if features.shape[1] != self.coef.shape[-1]:
            raise ValueError(
                f"X has {features.shape[1]} columns but the model has {self.coef.shape[-1]}"
            )
        return (features @ self.coef.T).T + self.intercept[..., None]

    @property
    def values(self) -> Array:
        """The intercept, then the coefficients."""
        return np.concatenate([self.intercept[..., None], self.coef], axis=-1)


def stacked(models: Sequence[Linear]) -> Linear:
    """Many models as one. A model with fewer terms than the longest gets zeros for the rest."""
    coef = np.zeros((len(models), max(len(model.coef) for model in models)))
    for row, model in zip(coef, models, strict=True):
        row[: len(model.coef)] = model.coef
    return Linear(np.array([model.intercept for model in models]), coef)


def with_ones(X: Array) -> Array:
    """X with the leading column of ones that θ₀ multiplies."""
    return np.column_stack([np.ones(len(X)), X])


def powers(x: ArrayLike, degree: int) -> Array:
    """Each column followed by its powers up to `degree`: a curve as a linear model.

    >>> powers([2, 3], 3).tolist()
    [[2.0, 4.0, 8.0], [3.0, 9.0, 27.0]]
    """
    if degree < 1:
        raise ValueError("degree must be 1 or more")
    features = as_features(x)[:]
    return (features[:, :, None] ** np.arange(1, degree + 1)).reshape(len(features), -1)
