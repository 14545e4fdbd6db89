"""The exact answer.

The normal equation says θ = (XᵀX + λI)⁻¹ Xᵀy, but inverting XᵀX loses every digit on hard
data. So: centre, scale, solve by the singular value decomposition, recover the intercept.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Features, as_rows, not_negative
from .model import Linear
from .summary import ROUNDING, Summary, summarise

RANK_CUTOFF = 1e-12  # a singular value this far below the largest is the solver's own rounding
_NEARLY = 1000  # the others explain all but one part in this many of a nearly dependent column


@dataclass(frozen=True)
class Dependence:
    """How far the features repeat each other."""

    rank: int
    exactly: tuple[int, ...]  # the columns that the others reproduce, but for rounding
    nearly: tuple[int, ...]  # the rest of those that the others all but reproduce
    cutoff: float  # the share of the largest singular value below which one is rounding


def fit(
    X: ArrayLike | Features,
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
    real = singular > _rounding(summary, singular, right / lengths)
    reach = (target[..., None, :] @ left) / np.where(real, singular, np.inf)[..., None, :]
    coef = (reach @ right / lengths)[..., 0, :] / deviations
    height = summary.means[..., -1] - (coef * summary.means[..., :-1]).sum(axis=-1)
    return Linear(np.asarray(height) if intercept else np.zeros(coef.shape[:-1]), coef)


def dependence(summary: Summary, *, intercept: bool) -> Dependence:
    """Which features the data cannot tell apart, or hardly can."""
    columns, _ = _scaled_system(summary, intercept)
    _, singular, right = np.linalg.svd(columns, full_matrices=False)
    rounding = _rounding(summary, singular, right)
    real = singular > rounding
    # Of each column, the share that lies along no real direction; and its variance inflation.
    exactly = 1 - (right[real] ** 2).sum(axis=0) > 1e-10
    inflation = (columns**2).sum(axis=0) * ((right[real] / singular[real, None]) ** 2).sum(axis=0)
    return Dependence(
        rank=int(real.sum()),
        exactly=tuple(np.flatnonzero(exactly).tolist()),
        nearly=tuple(np.flatnonzero(~exactly & (inflation > _NEARLY)).tolist()),
        cutoff=float((rounding[~real] / singular[0]).max(initial=RANK_CUTOFF))
        if real.any()
        else RANK_CUTOFF,
    )


def _scaled_system(summary: Summary, intercept: bool) -> tuple[Array, Array]:
    """A few rows with the same least-squares answer as the data, each column of spread 1."""
    table = summary.triangle
    if not intercept:  # nothing absorbs the means, so they must be fitted too
        table = np.concatenate([table, np.sqrt(summary.rows) * summary.means[..., None, :]], -2)
    return table[..., :-1] / summary.deviations[..., None, :], table[..., -1]


def _rounding(summary: Summary, singular: Array, directions: Array) -> Array:
    """How large a singular value rounding alone could give each direction.

    Centring takes a column's size away and leaves its rounding: dates near 2024 that span a
    month are uncertain in the eleventh digit of their spread, not in the sixteenth.
    """
    varies = summary.triangle[..., :-1].any(axis=-2)
    blur = ROUNDING * np.abs(summary.means[..., :-1]) / summary.deviations * varies
    in_values = np.sqrt(summary.rows) * np.linalg.norm(directions * blur[..., None, :], axis=-1)
    largest: Array = np.maximum(in_values, RANK_CUTOFF * singular[..., :1])
    return largest
