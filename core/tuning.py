"""A rate and a number of steps that suit the data, for when nobody has chosen any."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .forecast import condition_number, steps_needed
from .goal import CONVERGED, POLISHED
from .problem import Problem
from .rules import PLAIN, Adam, Method, Momentum

_FEWEST = 100
_WITHOUT_HOPE = 2000  # enough to show that a run is getting nowhere
_MOST_UNFORECAST = 5000


def suggest_rate(problem: Problem, method: Method = PLAIN) -> float:
    """A round, safe rate: slow enough to watch on an easy bowl, near the limit on a hard one."""
    steepest, flattest = problem.curvatures[[0, -1]]
    if isinstance(method.rule, Adam):  # it moves about one rate a step
        return round_to(float(np.abs(problem.optimum).max()) / 30 or 0.1, 1)
    boldness = 1.8 if condition_number(problem) > 200 else 1.0
    rate = min(0.1 / flattest, boldness / steepest)
    if method.batch and method.noisy(len(problem.y)):
        # One far-out row is much steeper than the average, and noise grows with the rate.
        lengths = np.einsum("ij,ij->i", problem.design, problem.design)
        stable = 1 / (steepest + lengths.max() / method.batch)
        quiet = 0.04 * method.batch / problem.curvatures.sum()
        rate = min(rate, stable, quiet)
    return round_to(float(rate), 2)


def suggest_momentum(problem: Problem) -> Momentum:
    """The momentum that suits a narrow valley: steps then grow as √condition."""
    return Momentum(min(round((1 - condition_number(problem) ** -0.5) ** 2, 6), 0.9999))


def suggest_steps(
    problem: Problem,
    rate: float,
    most: int,
    *,
    start: ArrayLike | None = None,
    method: Method = PLAIN,
) -> int:
    """A round number of steps, at most `most`, in which this rate converges if it can."""
    for goal in (POLISHED, CONVERGED):
        needed = steps_needed(problem, rate, goal=goal, start=start, method=method)
        if needed is None:
            return min(_steps_without_forecast(problem, rate, method), most)
        if needed <= most:
            return min(int(round_to(max(float(needed), _FEWEST), 2, up=True)), most)
    hopeless = rate * problem.curvatures[0] < 2
    return min(_WITHOUT_HOPE if hopeless else _FEWEST, most)


def round_to(value: float, digits: int, *, up: bool = False) -> float:
    """A positive `value` rounded down, or up, to so many significant digits.

    >>> round_to(0.009445, 2), round_to(1119, 2, up=True)
    (0.0094, 1200.0)
    """
    exponent = math.floor(math.log10(value) + 1e-12) - digits + 1
    leading = round(value / 10.0**exponent, 9)
    return float(f"{math.ceil(leading) if up else math.floor(leading)}e{exponent}")


def _steps_without_forecast(problem: Problem, rate: float, method: Method) -> int:
    if isinstance(method.rule, Adam):
        guess = 300 * condition_number(problem) ** 0.3
    else:  # on average a batch steps as all the rows would
        guess = 12 / (rate * problem.curvatures[-1])
    return int(round_to(min(max(guess, 300), _MOST_UNFORECAST), 1, up=True))
