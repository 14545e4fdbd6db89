"""The exact answer.

The normal equation says θ = (XᵀX + λI)⁻¹ Xᵀy, but inverting XᵀX loses every digit on hard
data. So: centre, scale, solve by the singular value decomposition, recover the intercept.
"""

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, as_rows, not_negative
from .model import Linear
from .summary import Summary, summarise

RANK_CUTOFF = 1e-12  # a singular value this far below the largest is rounding, not data


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    standardise: bool = True,
    ridge: ArrayLike = 0,
) -> Linear:
    """The model with the least loss, in original units; one for each λ if `ridge` is a list.

    `standardise` matters only with ridge, which penalises the coefficients of whichever
    columns descent would see.

    >>> line = fit([0, 1, 2], [1, 3, 5])
    >>> round(float(line.intercept), 9), line.coef.round(9).tolist()
    (1.0, [2.0])
    """
    summary = summarise(*as_rows(X, y, at_least=2))
    return solve(summary, intercept=intercept, standardise=standardise, ridge=ridge)


def solve(summary: Summary, *, intercept: bool, standardise: bool, ridge: ArrayLike) -> Linear:
    """`fit`, from rows already summarised. Among equally good models it takes the smallest."""
    strength = not_negative(ridge, "ridge")[..., None, None]
    deviations = summary.deviations
    columns, target = _scaled_system(summary, intercept)
    lengths = np.ones((*strength.shape[:-1], deviations.shape[-1]))
    if strength.any():
        # Ridge is least squares with one more row a coefficient, which asks it to be zero.
        units = np.ones_like(deviations) if standardise else 1 / deviations
        wishes = np.sqrt(strength) * units[..., None] * np.eye(units.shape[-1])
        lengths = np.sqrt(1 + (wishes**2).sum(axis=-2, keepdims=True) / summary.rows)
        stacked = np.broadcast_to(columns, (*wishes.shape[:-2], *columns.shape[-2:]))
        columns = np.concatenate([stacked, wishes], axis=-2) / lengths
        target = np.concatenate([target, np.zeros_like(deviations)], axis=-1)

    left, singular, right = np.linalg.svd(columns, full_matrices=False)
    reach = (target[..., None, :] @ left) / np.where(_significant(singular), singular, np.inf)[
        ..., None, :
    ]
    coef = (reach @ right / lengths)[..., 0, :] / deviations
    height = summary.means[..., -1] - (coef * summary.means[..., :-1]).sum(axis=-1)
    return Linear(np.asarray(height) if intercept else np.zeros(coef.shape[:-1]), coef)


def dependence(summary: Summary, *, intercept: bool) -> tuple[int, tuple[int, ...]]:
    """The features' rank, and the columns that the others can reproduce."""
    columns, _ = _scaled_system(summary, intercept)
    _, singular, right = np.linalg.svd(columns)
    rank = int(_significant(singular).sum())
    involved = np.linalg.norm(right[rank:], axis=0) > 1e-6
    return rank, tuple(np.flatnonzero(involved).tolist())


def _scaled_system(summary: Summary, intercept: bool) -> tuple[Array, Array]:
    """A few rows with the same least-squares answer as the data, each column of spread 1."""
    table = summary.triangle
    if not intercept:  # nothing absorbs the means, so they must be fitted too
        table = np.concatenate([table, np.sqrt(summary.rows) * summary.means[..., None, :]], -2)
    return table[..., :-1] / summary.deviations[..., None, :], table[..., -1]


def _significant(singular: Array) -> np.typing.NDArray[np.bool_]:
    return singular > RANK_CUTOFF * singular[..., :1]
