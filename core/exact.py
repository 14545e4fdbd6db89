"""The exact answer.

The normal equation says θ = (XᵀX + λI)⁻¹ Xᵀy, but inverting XᵀX loses every digit on hard
data. So: centre, scale, solve by the singular value decomposition, recover the intercept.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Matrix, as_rows, not_negative
from .model import Linear, stacked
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
    X: Matrix,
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
    models = [
        solve(summary, intercept=intercept, standardise=standardise, ridge=each)
        for each in not_negative(ridge, "ridge").flat
    ]
    return stacked(models) if np.ndim(ridge) else models[0]


def solve(
    summary: Summary, *, intercept: bool = True, standardise: bool = True, ridge: float = 0
) -> Linear:
    """Least squares, on rows that are already summarised. Of equally good models, the smallest."""
    X, y = _centred_and_scaled(summary, intercept)
    lengths = np.ones(X.shape[1])
    if ridge:  # one more row for each coefficient, which asks it to be zero
        penalty = np.sqrt(ridge) / (lengths if standardise else summary.deviations)
        lengths = np.sqrt(1 + penalty**2 / summary.rows)  # so that the columns stay alike in size
        X, y = np.vstack([X, np.diag(penalty)]) / lengths, np.append(y, np.zeros(len(penalty)))

    # X = U S Vᵀ, so the answer is V S⁻¹ Uᵀ y, without the directions that are only rounding.
    U, S, Vt = np.linalg.svd(X, full_matrices=False)
    real = _rounding(summary, S, Vt / lengths) < S
    weights = Vt[real].T @ (U[:, real].T @ y / S[real])

    coef = weights / lengths / summary.deviations
    x_means, y_mean = summary.means[:-1], summary.means[-1]
    return Linear(np.asarray(y_mean - coef @ x_means if intercept else 0.0), coef)


def dependence(summary: Summary, *, intercept: bool) -> Dependence:
    """Which features the data cannot tell apart, or hardly can."""
    X, _ = _centred_and_scaled(summary, intercept)
    _, S, Vt = np.linalg.svd(X, full_matrices=False)
    rounding = _rounding(summary, S, Vt)
    real = rounding < S
    # Of each column, the share that lies along no real direction; and its variance inflation.
    exactly = 1 - (Vt[real] ** 2).sum(axis=0) > 1e-10
    inflation = (X**2).sum(axis=0) * ((Vt[real] / S[real, None]) ** 2).sum(axis=0)
    cutoff = (rounding[~real] / S[0]).max(initial=RANK_CUTOFF) if real.any() else RANK_CUTOFF
    return Dependence(
        rank=int(real.sum()),
        exactly=tuple(np.flatnonzero(exactly).tolist()),
        nearly=tuple(np.flatnonzero(~exactly & (inflation > _NEARLY)).tolist()),
        cutoff=float(cutoff),
    )


def _centred_and_scaled(summary: Summary, intercept: bool) -> tuple[Array, Array]:
    """A few rows with the same least-squares answer as the data, each column of spread 1."""
    table = summary.triangle
    if not intercept:  # nothing absorbs the means, so they must be fitted too
        table = np.vstack([table, np.sqrt(summary.rows) * summary.means])
    return table[:, :-1] / summary.deviations, table[:, -1]


def _rounding(summary: Summary, singular: Array, directions: Array) -> Array:
    """How large a singular value rounding alone could give each direction.

    Centring takes a column's size away and leaves its rounding: dates near 2024 that span a
    month are uncertain in the eleventh digit of their spread, not in the sixteenth.
    """
    varies = summary.triangle[:, :-1].any(axis=0)
    uncertainty = np.where(varies, ROUNDING * np.abs(summary.means[:-1]) / summary.deviations, 0)
    in_values = np.sqrt(summary.rows * directions**2 @ uncertainty**2)
    largest: Array = np.maximum(in_values, RANK_CUTOFF * singular[:1])
    return largest
