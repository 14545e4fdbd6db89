"""The linear model, its loss and its gradient, row by row as a textbook writes them.

    ŷ = Xθ        J(θ) = (1/2n) [ Σ (ŷᵢ − yᵢ)² + λ Σⱼ₌₁ θⱼ² ]

With an intercept, X has a leading column of ones and θ₀ is not penalised.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Features, as_features, as_rows, finite


@dataclass(frozen=True)
class Linear:
    """A model in the data's own units: ŷ = X·coef + intercept.

    `coef` is (columns,) for one model. With leading axes, here and on `intercept`, it is
    many models at once, such as every step of a run.
    """

    intercept: Array
    coef: Array

    def predict(self, X: ArrayLike | Features) -> Array:
        """Predictions, (..., rows)."""
        features = as_features(X)
        if features.shape[1] != self.coef.shape[-1]:
            raise ValueError(
                f"X has {features.shape[1]} columns but the model has {self.coef.shape[-1]}"
            )
        models = self.coef.reshape(math.prod(self.coef.shape[:-1]), features.shape[1])
        products = (features @ models.T).T.reshape(*self.coef.shape[:-1], len(features))
        return products + self.intercept[..., None]

    @property
    def values(self) -> Array:
        """The intercept, then the coefficients."""
        return np.concatenate([self.intercept[..., None], self.coef], axis=-1)


def with_ones(X: Array) -> Array:
    """X with the leading column of ones that θ₀ multiplies."""
    return np.column_stack([np.ones(len(X)), X])


def penalties(size: int, ridge: float, intercept: bool) -> Array:
    """λ for each parameter: none for the intercept."""
    weights = np.full(size, float(ridge))
    if intercept:
        weights[0] = 0
    return weights


def slope_on_rows(design: Array, y: Array, theta: Array, penalty: Array) -> Array:
    """∇J = Xᵀ(Xθ − y)/rows + (λ/n) θ, on whichever rows are given. `penalty` is λ/n."""
    residuals = theta.dot(design.T) - y
    slope: Array = residuals.dot(design) / len(y) + penalty * theta
    return slope


def loss(
    X: ArrayLike | Features,
    y: ArrayLike,
    theta: ArrayLike,
    *,
    ridge: float = 0,
    intercept: bool = True,
) -> float:
    """J(θ).

    >>> loss([1, 2], [3, 5], [1, 1])
    1.25
    """
    design, target, parameters = _checked(X, y, theta, intercept)
    residuals = design @ parameters - target
    penalty = penalties(len(parameters), ridge, intercept) @ parameters**2
    return float(residuals @ residuals + penalty) / (2 * len(target))


def gradient(
    X: ArrayLike | Features,
    y: ArrayLike,
    theta: ArrayLike,
    *,
    ridge: float = 0,
    intercept: bool = True,
) -> Array:
    """∇J(θ).

    >>> gradient([1, 2], [3, 5], [1, 1]).tolist()
    [-1.5, -2.5]
    """
    design, target, parameters = _checked(X, y, theta, intercept)
    penalty = penalties(len(parameters), ridge, intercept) / len(target)
    return slope_on_rows(design, target, parameters, penalty)


def powers(x: ArrayLike, degree: int) -> Array:
    """Each column followed by its powers up to `degree`: a curve as a linear model.

    >>> powers([2, 3], 3).tolist()
    [[2.0, 4.0, 8.0], [3.0, 9.0, 27.0]]
    """
    if degree < 1:
        raise ValueError("degree must be 1 or more")
    features = as_features(x)[:]
    return (features[:, :, None] ** np.arange(1, degree + 1)).reshape(len(features), -1)


def _checked(
    X: ArrayLike | Features, y: ArrayLike, theta: ArrayLike, intercept: bool
) -> tuple[Array, Array, Array]:
    features, target = as_rows(X, y)
    design = with_ones(features[:]) if intercept else features[:]
    parameters = finite(theta, "theta").reshape(-1)
    if len(parameters) != design.shape[1]:
        raise ValueError(f"theta needs {design.shape[1]} values, not {len(parameters)}")
    return design, target, parameters
