"""What descent goes down: anything with a loss and a gradient, such as the squared error.

    ŷ = Xθ        J(θ) = (1/2n) [ Σ (ŷᵢ − yᵢ)² + λ Σⱼ₌₁ θⱼ² ]

With an intercept, X has a leading column of ones and θ₀ is not penalised.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Features, Matrix, as_parameters, as_rows
from .model import with_ones


class Objective(Protocol):
    """Any object with these two methods. θ is a flat array, and so is the gradient."""

    def loss(self, theta: Array) -> float | Array: ...
    def gradient(self, theta: Array) -> Array: ...


@dataclass(frozen=True)
class SquaredError:
    """The loss of linear regression on the rows X and y, and its gradient."""

    X: Array
    y: Array
    penalty: Array  # ridge's λ/n for each parameter; all zeros without ridge

    def loss(self, theta: Array) -> float:
        """J = Σ (ŷ − y)² / 2n, plus any ridge penalty."""
        predictions = self.X @ theta
        errors = predictions - self.y
        return float(np.mean(errors**2) / 2 + self.penalty @ theta**2 / 2)

    def gradient(self, theta: Array) -> Array:
        """∇J = Xᵀ(ŷ − y) / n, plus the slope of any ridge penalty."""
        predictions = self.X @ theta
        errors = predictions - self.y
        gradient: Array = self.X.T @ errors / len(errors)
        return gradient + self.penalty * theta


def loss(
    X: Matrix, y: ArrayLike, theta: ArrayLike, *, ridge: float = 0, intercept: bool = True
) -> float:
    """J(θ).

    >>> loss([1, 2], [3, 5], [1, 1])
    1.25
    """
    error = _on_rows(*as_rows(X, y), ridge, intercept)
    return error.loss(as_parameters(theta, "theta", len(error.penalty)))


def gradient(
    X: Matrix, y: ArrayLike, theta: ArrayLike, *, ridge: float = 0, intercept: bool = True
) -> Array:
    """∇J(θ).

    >>> gradient([1, 2], [3, 5], [1, 1]).tolist()
    [-1.5, -2.5]
    """
    error = _on_rows(*as_rows(X, y), ridge, intercept)
    return error.gradient(as_parameters(theta, "theta", len(error.penalty)))


def penalties(features: int, ridge: float, intercept: bool) -> Array:
    """λ for each parameter: none for the intercept."""
    weights = np.full(features, float(ridge))
    return np.append(0.0, weights) if intercept else weights


def _on_rows(X: Features, y: Array, ridge: float, intercept: bool) -> SquaredError:
    penalty = penalties(X.shape[1], ridge, intercept) / len(y)
    return SquaredError(with_ones(X[:]) if intercept else X[:], y, penalty)
