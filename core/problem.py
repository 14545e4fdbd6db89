"""The landscape that descent walks on: the loss as a bowl over the parameters."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Features, as_rows, finite
from .exact import Dependence, dependence, solve
from .model import Linear, penalties
from .scaling import Scaling, learn_scaling
from .summary import Summary, summarise


@dataclass(frozen=True)
class Problem:
    """One loss, J(θ) = J* + ½ eᵀHe with e = θ − θ*. Build it with `pose`.

    Methods take θ as (..., size), so a whole path is one call.
    """

    X: Features
    y: Array
    summary: Summary
    scaling: Scaling
    penalty: Array  # λ/n for each parameter
    root: Array  # a small matrix with rootᵀ root = H
    hessian: Array  # H = (XᵀX + λI)/n
    pull: Array  # Xᵀy/n, so that ∇J = Hθ − pull
    exact: Linear  # the exact answer, in original units
    optimum: Array  # θ*, the same answer as parameters
    floor: float  # J*
    curvatures: Array  # H's eigenvalues, steepest first, without those of level directions
    directions: Array  # their eigenvectors, one a row
    dependence: Dependence

    @property
    def size(self) -> int:
        """The number of parameters."""
        return len(self.optimum)

    @property
    def dependent(self) -> tuple[int, ...]:
        """The features whose coefficients are arbitrary. With ridge, none is."""
        return () if self.penalty.any() else self.dependence.exactly

    @cached_property
    def rounding(self) -> Array:
        """How far arithmetic alone can move each of `exact.values`."""
        summary = self.summary
        blur = 1e-12 * np.sqrt(summary.variance)
        coef = blur / summary.deviations
        height = blur + coef @ np.abs(summary.means[:-1]) + 4 * np.spacing(abs(summary.means[-1]))
        return np.append(height, coef)

    @cached_property
    def shares(self) -> Array:
        """What share of each of `exact.values` a unit offset along each direction moves it by.

        A value that is zero but for rounding has no shares.
        """
        exact = np.abs(self.exact.values)
        real = exact > 100 * self.rounding
        return self.scaling.to_model(self.directions).values / np.where(real, exact, np.inf)

    def gradient(self, theta: Array) -> Array:
        """∇J = Xᵀ(Xθ − y)/n = Hθ − Xᵀy/n. It costs the same at any number of rows."""
        slope: Array = theta.dot(self.hessian) - self.pull
        return slope

    def excess(self, theta: Array) -> Array:
        """J(θ) − J*. Unlike the expanded square, this does not cancel near a perfect fit."""
        lengths = (theta - self.optimum) @ self.root.T
        squares: Array = np.einsum("...i,...i", lengths, lengths)
        return squares / 2

    def loss(self, theta: Array) -> Array:
        """J(θ)."""
        return self.floor + self.excess(theta)

    def offsets(self, theta: Array) -> Array:
        """θ − θ* along each curved direction. Level directions change no prediction."""
        return (theta - self.optimum) @ self.directions.T

    def as_start(self, start: ArrayLike | None) -> Array:
        """`start` as parameters; zeros if there is none."""
        theta = np.zeros(self.size) if start is None else finite(start, "start").reshape(-1)
        if len(theta) != self.size:
            raise ValueError(f"start needs {self.size} values, not {len(theta)}")
        return theta


def pose(
    X: ArrayLike | Features,
    y: ArrayLike,
    *,
    intercept: bool = True,
    standardise: bool = True,
    ridge: float = 0,
) -> Problem:
    """Set up the loss for these training rows, reading them once.

    >>> pose([0, 1, 2], [1, 3, 5]).curvatures.round(9).tolist()
    [1.0, 1.0]
    """
    features, target = as_rows(X, y, at_least=2)
    summary = summarise(features, target)
    scaling = learn_scaling(summary, standardise=standardise, intercept=intercept)
    exact = solve(summary, intercept=intercept, standardise=standardise, ridge=ridge)
    optimum = scaling.to_theta(exact)
    size, rows = len(optimum), summary.rows
    penalty = penalties(size, ridge, intercept) / rows

    # J(θ) = ½ |root θ − goal|², in three parts: scatter about the means, the means, ridge.
    scatter = summary.triangle / np.sqrt(rows)
    about_means = scatter[:, :-1] / scaling.spread
    if intercept:
        about_means = np.column_stack([np.zeros(len(scatter)), about_means])
    at_means = scaling.design(summary.means[None, :-1])
    shrinking = np.diag(np.sqrt(penalty))[penalty > 0]
    root = np.vstack([about_means, at_means, shrinking])
    goal = np.concatenate([scatter[:, -1], summary.means[-1:], np.zeros(len(shrinking))])

    repeats = dependence(summary, intercept=intercept)
    curved = size if ridge else repeats.rank + intercept
    if curved == 0:
        raise ValueError("there is nothing to fit: no intercept, and no feature other than zero")
    _, singular, directions = np.linalg.svd(root, full_matrices=False)
    return Problem(
        X=features,
        y=target,
        summary=summary,
        scaling=scaling,
        penalty=penalty,
        root=root,
        hessian=root.T @ root,
        pull=root.T @ goal,
        exact=exact,
        optimum=optimum,
        floor=float(((root @ optimum - goal) ** 2).sum() / 2),
        # Rounding can leave the flattest of a very uneven bowl at zero.
        curvatures=np.maximum(singular[:curved], 1e-30 * singular[0]) ** 2,
        directions=directions[:curved],
        dependence=repeats,
    )
