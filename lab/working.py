"""The gradient of a line's loss as it is worked on paper, and slices of that loss to check it."""

from dataclasses import dataclass

import numpy as np

from core import Array, Problem, Rows
from core.checks import may_overflow

_MOST_LISTED = 6  # of a longer table, only a few rows are listed and the rest are summed
_SAMPLE = 200
_QUANTILES = np.array([0.1, 0.4, 0.7, 0.95])
_NOISE = 1e-11  # a smaller share of a sum may be nothing but rounding


@dataclass(frozen=True)
class Working:
    """A table for each of several θ. Where an array has two columns, they are for θ₀ and θ₁."""

    count: int  # of all the rows
    rows: Rows  # those that are listed
    x: Array  # as θ₁ multiplies it, so z if it is standardised
    y: Array
    theta: Array  # (tables, 2)
    rate: float
    predictions: Array  # (tables, listed rows)
    terms: Array  # (tables, listed rows, 2): e and e·x
    rest: Array  # (tables, 2): their sums over the rows that are not listed
    sums: Array
    gradient: Array  # the means
    after: Array  # θ after the step

    @property
    def unlisted(self) -> int:
        return self.count - len(self.rows)


@may_overflow
def working(problem: Problem, theta: Array, rate: float) -> Working:
    """It reads only a few rows, however long the table is."""
    count, rows = len(problem.y), _listed(problem)
    X, y = problem.scaling.design(problem.X[rows]), problem.y[rows]
    predictions = theta @ X.T
    terms = (predictions - y)[:, :, None] * X
    listed = terms.sum(axis=1)
    sums = listed if len(rows) == count else count * np.array([*map(problem.gradient, theta)])
    gradient = sums / count
    return Working(
        count, rows, X[:, 1], y, theta, rate, predictions, terms,
        sums - listed, sums, gradient, theta - rate * gradient,
    )  # fmt: skip


def _listed(problem: Problem) -> Rows:
    """All the rows; or a few that lie apart along x, so that a chart can tell them apart."""
    count = len(problem.y)
    if count <= _MOST_LISTED:
        return np.arange(count)
    sample = np.arange(0, count, max(count // _SAMPLE, 1))
    in_order = sample[problem.X[sample][:, 0].argsort(kind="stable")]
    rows: Rows = in_order[(len(sample) * _QUANTILES).astype(np.intp)]
    return rows


def slice_bottoms(problem: Problem, theta: Array) -> Array:
    """For each parameter, where J is lowest while the other is held still."""
    bottoms: Array = theta - problem.gradient(theta) / (problem.root**2).sum(axis=0)
    return bottoms


def loss_along(problem: Problem, theta: Array, which: int, values: Array) -> Array:
    """J, as (θs, values), with parameter `which` set to each of `values` and the other held."""
    moved = np.repeat(theta[:, None], len(values), axis=1)
    moved[:, :, which] = values
    return problem.loss(moved)


@may_overflow
def rise(problem: Problem, theta: Array, which: int, nudge: float) -> Array:
    """How much J changes when one parameter is nudged. NaN where rounding would swamp it."""
    before, after = problem.excess(theta), problem.excess(theta + nudge * np.eye(2)[which])
    lost = (np.abs(after - before) < _NOISE * before) | (nudge < _NOISE * np.abs(theta[:, which]))
    return np.where(lost, np.nan, after - before)
