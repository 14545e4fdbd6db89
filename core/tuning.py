"""A rate and a number of steps that suit the data, for when nobody has chosen any."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .descent import Run, descend
from .forecast import AT_LIMIT, condition_number, excess_after, rate_limit, steps_needed
from .goal import CONVERGED, FITTED, POLISHED, Goal
from .problem import Problem
from .rules import PLAIN, Method, Momentum
from .summary import row_blocks
from .verdict import judge

_FEWEST = 100
_TRIAL = 300
_WITHOUT_HOPE = 2000  # enough to show that a run is getting nowhere
_MOST_UNFORECAST = 5000
_SETTLING = 40  # after this many times 1/(1 − β) steps, a swing has shrunk to e⁻²⁰ of its size


def suggest_rate(problem: Problem, method: Method = PLAIN) -> float:
    """A round, safe rate: slow enough to watch on an easy bowl, near the limit on a hard one."""
    steepest, flattest = problem.curvatures[[0, -1]]
    if method.normalised:
        return round_to(float(np.abs(problem.optimum).max()) / 30 or 0.1, 1)
    boldness = 1.8 if condition_number(problem) > 200 else 1.0
    rate = min(0.1 / flattest, boldness / steepest)
    if method.batch and method.noisy(len(problem.y)):
        # One far-out row is much steeper than the average, and noise grows with the rate.
        blocks = (problem.scaling.design(problem.X[part]) for part in row_blocks(*problem.X.shape))
        longest = max(np.einsum("ij,ij->i", block, block).max() for block in blocks)
        stable = 1 / (steepest + longest / method.batch)
        quiet = 0.04 * method.batch / problem.curvatures.sum()
        rate = min(rate, stable, quiet)
    if method.beta is None:  # with no forecast for this rule, try it
        rates = (rate / 2**halvings for halvings in range(30))
        trials = (descend(problem, each, _TRIAL, method=Method(method.rule)) for each in rates)
        rate = next((run.rate for run in trials if _descends(problem, run)), rate)
    return round_to(float(rate), 2)


def suggest_momentum(
    problem: Problem, steps: int = 100_000, start: ArrayLike | None = None
) -> Momentum:
    """The momentum that gets lowest in `steps`, at the suggested rate.

    Given time, that is the one for which steps grow as √condition. But its swings take as
    long to die down as the flattest direction takes to cross, so with less time a lighter
    ball ends lower.
    """
    friction = max(1 - (1 - condition_number(problem) ** -0.5) ** 2, 1e-4)
    rules = [Momentum(round(max(1 - friction * 2**k, 0), 6)) for k in range(15)]
    rate = suggest_rate(problem)
    return min(rules, key=lambda rule: excess_after(problem, rate, steps, start, Method(rule)) or 0)


def suggest_method(
    problem: Problem, most: int, *, steps: int | None = None, start: ArrayLike | None = None
) -> Method:
    """Plain steps, unless they cannot converge in `most`, and momentum is sure to do better."""
    rate = suggest_rate(problem)

    def reaches(goal: Goal, method: Method) -> bool:
        return bool((steps_needed(problem, rate, goal=goal, method=method) or 0) <= most)

    def ends_at(method: Method) -> float:
        taken = steps or suggest_steps(problem, rate, most, start=start, method=method)
        return excess_after(problem, rate, taken, start, method) or 0

    if reaches(CONVERGED, PLAIN):
        return PLAIN
    heavy = Method(suggest_momentum(problem, steps or most, start))
    if reaches(FITTED, PLAIN) and not reaches(replace(CONVERGED, coefficients=None), heavy):
        return PLAIN
    return min(PLAIN, heavy, key=ends_at)


def suggest_steps(
    problem: Problem,
    rate: float,
    most: int,
    *,
    start: ArrayLike | None = None,
    method: Method = PLAIN,
) -> int:
    """A round number of steps, at most `most`, in which this rate converges if it can.

    If it cannot, they are enough to predict as the exact answer does, if that can be had.
    """
    limit = rate_limit(problem, method)
    if limit is None:
        return min(_steps_without_forecast(problem, rate, method), most)
    # A ball that is stopped in mid-swing can be far worse off than one that crawls.
    settled = _SETTLING / (1 - method.beta) if method.beta else 0
    unfinished = max(_WITHOUT_HOPE, settled) if rate < limit * (1 - AT_LIMIT) else _FEWEST
    goals = {POLISHED: _FEWEST, CONVERGED: max(_FEWEST, settled), FITTED: unfinished}
    for goal, fewest in goals.items():
        needed = float(steps_needed(problem, rate, goal=goal, start=start, method=method) or 0)
        if needed <= most:
            return min(int(round_to(max(needed, fewest), 2, up=True)), most)
    return min(int(round_to(unfinished, 2, up=True)), most)


def round_to(value: float, digits: int, *, up: bool = False) -> float:
    """A positive `value` rounded down, or up, to so many significant digits.

    >>> round_to(0.009445, 2), round_to(1119, 2, up=True)
    (0.0094, 1200.0)
    """
    exponent = math.floor(math.log10(value) + 1e-12) - digits + 1
    leading = round(value / 10.0**exponent, 9)
    return float(f"{math.ceil(leading) if up else math.floor(leading)}e{exponent}")


def _descends(problem: Problem, run: Run) -> bool:
    return run.loss[-1] <= run.loss[0] and judge(problem, run) not in ("diverged", "oscillating")


def _steps_without_forecast(problem: Problem, rate: float, method: Method) -> int:
    if method.normalised:
        guess = 300 * condition_number(problem) ** 0.3
    else:  # on average a batch steps as all the rows would
        guess = 12 / (rate * problem.curvatures[-1])
    return int(round_to(min(max(guess, 300), _MOST_UNFORECAST), 1, up=True))
