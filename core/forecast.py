"""What descent will do, known from the bowl's curvature before taking a step.

Along a direction of curvature c, a plain step multiplies the distance to the answer by
(1 − αc). Everything here follows from that factor. Forecasts exist for plain and momentum
steps on all rows; for any other rule, or for batches, each function returns None.
"""

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, may_overflow, positive
from .descent import Run, recorded
from .goal import NEAR, Goal
from .problem import Problem
from .rules import PLAIN, Method

_HORIZON = 2.0**50  # more steps than this count as never
AT_LIMIT = 1e-9  # a rate this close to the limit is the limit, give or take rounding


def condition_number(problem: Problem) -> float:
    """Steepest curvature over flattest: 1 is a round bowl, 1,000 a narrow valley."""
    return float(problem.curvatures[0] / problem.curvatures[-1])


def rate_limit(problem: Problem, method: Method = PLAIN) -> float | None:
    """The rate above which descent diverges: 2(1 + β)/steepest, with β = 0 for plain steps."""
    beta = _beta(problem, method)
    return None if beta is None else float(2 * (1 + beta) / problem.curvatures[0])


def best_rate(problem: Problem, method: Method = PLAIN) -> float | None:
    """The best rate in the long run: 2(1 + β)/(steepest + flattest). See also `best.py`."""
    beta = _beta(problem, method)
    if beta is None:
        return None
    return float(2 * (1 + beta) / (problem.curvatures[0] + problem.curvatures[-1]))


def steps_needed(
    problem: Problem,
    rates: ArrayLike,
    *,
    goal: Goal = NEAR,
    start: ArrayLike | None = None,
    method: Method = PLAIN,
) -> Array | None:
    """Steps to reach `goal` and stay there, at each rate; infinity where that never happens.

    Exact for plain steps. Momentum swings to and fro, and this counts until the swings
    themselves are small enough, so a run may arrive a little sooner.

    >>> from .problem import pose
    >>> steps_needed(pose([0, 1, 2, 3], [1, 2, 5, 4]), [0.1, 1, 3]).tolist()
    [35.0, 1.0, inf]
    """
    beta = _beta(problem, method)
    if beta is None:
        return None
    theta = problem.as_start(start)
    offsets = problem.offsets(theta)
    pace = positive(rates, "rate")[..., None] * problem.curvatures

    def arrived(steps: Array) -> np.typing.NDArray[np.bool_]:
        left = offsets * _remaining(pace, beta, steps[..., None])
        return goal.met(problem, theta, left, either_side=True)

    with np.errstate(all="ignore"):
        too_few = np.zeros(pace.shape[:-1])
        enough = np.full_like(too_few, _HORIZON)
        possible = arrived(enough) & (pace[..., 0] < 2 * (1 + beta) * (1 - AT_LIMIT))
        # Halve the ratio while it is large, then the difference.
        while ((enough - too_few > np.maximum(1, 1e-9 * enough)) & possible).any():
            middle = np.maximum(np.floor(np.sqrt(too_few * enough)), too_few + 1)
            there = arrived(middle)
            too_few, enough = np.where(there, too_few, middle), np.where(there, middle, enough)
        needed = np.where(possible, enough, np.inf)
    return np.where(goal.met(problem, theta, offsets), 0.0, needed)


def excess_after(
    problem: Problem, rate: float, steps: int, start: ArrayLike | None, method: Method
) -> float | None:
    """J − J* after `steps`: exactly for plain steps, and at most this for momentum."""
    beta = _beta(problem, method)
    if beta is None:
        return None
    with np.errstate(all="ignore"):
        share = _remaining(rate * problem.curvatures, beta, np.array([float(steps)]))
        left = problem.offsets(problem.as_start(start)) * share
        return float(left**2 @ problem.curvatures / 2)


def share_left(pace: Array, beta: float, steps: int) -> Array:
    """The very share of the distance that is left after `steps`, for each direction's αc."""
    if beta == 0:
        return np.abs(1 - pace) ** steps
    slow, fast, lead = _roots(pace, beta)
    apart = slow**steps + lead * (fast**steps - slow**steps) / (fast - slow)
    together = slow ** (steps - 1) * (slow + steps * lead)
    return np.abs(np.where(np.abs(fast - slow) > 1e-7, apart, together))


@may_overflow
def fast_forward(problem: Problem, run: Run, steps: int, tol: float = 0) -> Run:
    """A shortcut for a long run of plain steps: the rest of it, up to `steps`, by formula.

    Along a direction of curvature c, each step multiplies the distance to the answer by (1 − αc).
    So after k more, θ = θ* + V (1 − αc)ᵏ Vᵀ (θ − θ*): where the loop would have gone.
    """
    if _beta(problem, run.method) != 0:
        raise ValueError("only plain steps on all rows of a problem from pose have a formula")
    if run.stop != "step_limit" or steps <= run.steps:
        return run
    offsets, end = problem.offsets(run.theta[-1]), problem.optimum
    if len(offsets) < problem.size:  # along a level direction, θ stays where it is
        end = run.theta[-1] - offsets @ problem.directions
    factors = np.repeat(1 - run.rate * problem.curvatures[:, None], steps - run.steps, axis=1)
    factors[:, 0] *= offsets
    later = end + factors.cumprod(axis=1, out=factors).T @ problem.directions
    return recorded(problem, np.vstack([run.theta, later]), run.rate, run.method, tol)


def _remaining(pace: Array, beta: float, steps: Array) -> Array:
    """The largest share of the distance left after `steps`, for each direction's αc."""
    if beta == 0:
        return np.abs(1 - pace) ** steps
    slow, fast, lead = _roots(pace, beta)
    weight = lead / (fast - slow)
    apart = np.abs(1 - weight) * np.abs(slow) ** steps + np.abs(weight) * np.abs(fast) ** steps
    together = np.abs(slow) ** (steps - 1) * (np.abs(slow) + steps * np.abs(lead))
    share: Array = np.fmin(apart, together)  # the first bound fails where the roots meet
    return share


def _roots(pace: Array, beta: float) -> tuple[np.typing.NDArray[np.complex128], ...]:
    """With momentum the distance is a mix of the powers of two roots, which may be complex.

    The third value is how far the first step's factor is from the slow root.
    """
    half = (1 + beta - pace) / 2
    gap = np.sqrt(half**2 - beta + 0j) * np.where(half < 0, -1, 1)
    return half + gap, half - gap, 1 - pace - half - gap


def _beta(problem: Problem, method: Method) -> float | None:
    bowl = isinstance(problem, Problem) and not method.noisy(len(problem.y))
    return method.beta if bowl else None
