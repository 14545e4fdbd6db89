"""The best rate for a purpose. `best_rate` is for a run without end; these are for one that ends.

They choose among the stable rates of three digits, so that the rate shown is the rate meant.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array
from .forecast import AT_LIMIT, best_rate, rate_limit, share_left, steps_needed
from .problem import Problem
from .rules import PLAIN, Method


def lowest_after(
    problem: Problem, steps: int, start: ArrayLike | None = None, method: Method = PLAIN
) -> float | None:
    """The rate whose loss is lowest after `steps`; None where there is no forecast.

    >>> from .problem import pose
    >>> valley = pose([1, 2, 3, 4], [2, 3, 5, 6], standardise=False)
    >>> lowest_after(valley, 5), lowest_after(valley, 50), round(best_rate(valley), 3)
    (0.139, 0.218, 0.235)
    """
    rates = _rates(problem, method)
    if not len(rates):
        return None
    heights = problem.curvatures * problem.offsets(problem.as_start(start)) ** 2 / 2
    with np.errstate(all="ignore"):
        left = share_left(rates[:, None] * problem.curvatures, method.beta or 0, steps)
    excess = left**2 @ heights
    rounding = 1e-13 * problem.floor + 1e-20 * heights.sum()
    return _likeliest(problem, method, rates[excess <= np.nanmin(excess) + rounding])


def quickest(problem: Problem, start: ArrayLike | None = None) -> float | None:
    """The rate at which plain steps come soonest within 1% of the minimum loss, if any does."""
    rates = _rates(problem, PLAIN)
    needed = steps_needed(problem, rates, start=start)
    if needed is None or np.isinf(needed).all():
        return None
    return _likeliest(problem, PLAIN, rates[needed == needed.min()])


def _rates(problem: Problem, method: Method) -> Array:
    limit = rate_limit(problem, method)
    if limit is None:
        return np.empty(0)
    # Up to half the limit, a longer plain step does better in every direction.
    least = limit * (1e-4 if method.beta else 0.49)
    powers = np.arange(math.floor(math.log10(least)), math.floor(math.log10(limit)) + 1) - 2
    rates: Array = np.outer(10.0**powers, np.arange(100, 1000)).ravel()
    return rates[(least <= rates) & (rates < limit * (1 - AT_LIMIT))]


def _likeliest(problem: Problem, method: Method, equals: Array) -> float:
    """Of rates that do equally well, the one nearest to the best in the long run."""
    return float(f"{equals[np.abs(equals - (best_rate(problem, method) or 0)).argmin()]:.3g}")
