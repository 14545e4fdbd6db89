"""Linear regression as something to descend: the loss is a bowl over the parameters."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import (
    Array,
    Features,
    Matrix,
    Rows,
    as_parameters,
    as_rows,
    may_overflow,
    not_negative,
)
from .exact import Dependence, dependence, solve
from .model import Linear
from .objective import SquaredError, penalties
from .scaling import Scaling, learn_scaling
from .summary import Summary, row_blocks, summarise


@dataclass(frozen=True)
class Problem:
    """The squared error on some rows, with its exact answer and its shape. Build it with `pose`.

    It is the bowl J(θ) = J* + ½ eᵀHe, with e = θ − θ* and the Hessian H = (XᵀX + λI)/n.
    """

    X: Features
    y: Array
    summary: Summary
    scaling: Scaling
    compressed: SquaredError  # a few rows with the same loss and gradient as all of them
    root: Array  # those rows and ridge's, scaled so that rootᵀ root = H
    exact: Linear  # the exact answer, in original units
    optimum: Array  # θ*, the same answer as parameters
    floor: float  # J*
    curvatures: Array  # H's eigenvalues, steepest first, without those of level directions
    directions: Array  # their eigenvectors, one a row
    dependence: Dependence
    rounding: Array  # how far arithmetic alone can move each of `exact.values`
    shares: Array  # the share of each of those values that a unit along each direction moves

    @property
    def size(self) -> int:
        """The number of parameters."""
        return len(self.optimum)

    @property
    def dependent(self) -> tuple[int, ...]:
        """The features whose coefficients are arbitrary. With ridge, none is."""
        return () if self.compressed.penalty.any() else self.dependence.exactly

    def gradient(self, theta: Array) -> Array:
        """The `SquaredError` of a few rows has the same gradient as that of all, and is quicker."""
        return self.compressed.gradient(theta)

    def loss(self, theta: Array) -> Array:
        """J(θ), for one θ or for a whole path of them."""
        return self.floor + self.excess(theta)

    @may_overflow
    def excess(self, theta: Array) -> Array:
        """J(θ) − J*. Unlike a difference of two losses, this does not cancel near the answer."""
        lengths = (theta - self.optimum) @ self.root.T
        squares: Array = np.einsum("...i,...i", lengths, lengths)
        return squares / 2

    def offsets(self, theta: Array) -> Array:
        """θ − θ* along each curved direction. Level directions change no prediction."""
        return np.asarray((theta - self.optimum) @ self.directions.T)

    def on_batches(self, batches: Rows) -> Iterator[SquaredError]:
        """The loss as each of `batches` (steps, rows) sees it."""
        for part in row_blocks(len(batches), self.size, each=batches.shape[1]):
            rows = batches[part]
            scaled = self.scaling.design(self.X[rows.reshape(-1)]).reshape(*rows.shape, -1)
            for X, y in zip(scaled, self.y[rows], strict=True):
                yield SquaredError(X, y, self.compressed.penalty)

    def as_start(self, start: ArrayLike | None) -> Array:
        """`start` as parameters; zeros if there is none."""
        return np.zeros(self.size) if start is None else as_parameters(start, "start", self.size)


def pose(
    X: Matrix, y: ArrayLike, *, intercept: bool = True, standardise: bool = True, ridge: float = 0
) -> Problem:
    """Set up the loss for these training rows, reading them once.

    >>> pose([0, 1, 2], [1, 3, 5]).curvatures.round(9).tolist()
    [1.0, 1.0]
    """
    X, y = as_rows(X, y, at_least=2)
    ridge = not_negative(ridge, "ridge").item()
    return from_summary(X, y, summarise(X, y), intercept, standardise, ridge)


def from_summary(
    X: Features, y: Array, summary: Summary, intercept: bool, standardise: bool, ridge: float
) -> Problem:
    """`pose`, for rows that have been read already."""
    scaling = learn_scaling(summary, standardise=standardise, intercept=intercept)
    exact = solve(summary, intercept=intercept, standardise=standardise, ridge=ridge)
    optimum = scaling.to_theta(exact)
    repeats = dependence(summary, intercept=intercept)
    curved = len(optimum) if ridge else repeats.rank + intercept
    if curved == 0:
        raise ValueError("there is nothing to fit: no intercept, and no feature other than zero")

    penalty = penalties(X.shape[1], ridge, intercept) / len(y)
    rows, targets = _compress(summary, scaling)
    root = np.vstack([rows, np.diag(np.sqrt(penalty))[penalty > 0]])
    _, singular, directions = np.linalg.svd(root, full_matrices=False)
    weight = np.sqrt(len(rows))  # since the squared error is a mean over its rows, not a sum
    compressed = SquaredError(weight * rows, weight * targets, penalty)

    rounding = _rounding(summary)
    sizes = np.abs(exact.values)
    sizes[sizes <= 100 * rounding] = np.inf  # a value that is zero but for rounding has no shares
    return Problem(
        X=X,
        y=y,
        summary=summary,
        scaling=scaling,
        compressed=compressed,
        root=root,
        exact=exact,
        optimum=optimum,
        floor=float(((rows @ optimum - targets) ** 2).sum() + penalty @ optimum**2) / 2,
        # Rounding can leave the flattest of a very uneven bowl at zero.
        curvatures=np.maximum(singular[:curved], 1e-30 * singular[0]) ** 2,
        directions=directions[:curved],
        dependence=repeats,
        rounding=rounding,
        shares=scaling.to_model(directions[:curved]).values / sizes,
    )


def _compress(summary: Summary, scaling: Scaling) -> tuple[Array, Array]:
    """A few rows whose squared errors add up, for any θ, to the mean squared error of the data.

    The last is the means, and the others are the scatter about them.
    """
    scatter = summary.triangle / np.sqrt(summary.rows)
    about_means = scatter[:, :-1] / scaling.spread
    if scaling.intercept:
        about_means = np.column_stack([np.zeros(len(scatter)), about_means])
    rows = np.vstack([about_means, scaling.design(summary.means[None, :-1])])
    return rows, np.append(scatter[:, -1], summary.means[-1])


def _rounding(summary: Summary) -> Array:
    in_y, y_mean = 1e-12 * np.sqrt(summary.variance), abs(summary.means[-1])
    in_coef = in_y / summary.deviations
    return np.append(in_y + in_coef @ np.abs(summary.means[:-1]) + 4 * np.spacing(y_mean), in_coef)
