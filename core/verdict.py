"""How a run ended, judged against the exact answer.

A flat loss curve, a small step and a finite number each prove nothing: the first two
happen far from the answer in a long valley, and a loss of 8e146 is still finite.
"""

from typing import Literal

import numpy as np

from .descent import Run
from .forecast import AT_LIMIT, rate_limit
from .goal import CONVERGED, NEAR, Goal
from .problem import Problem
from .rules import Adam, Method

Verdict = Literal["converged", "unfinished", "stopped_early", "oscillating", "diverged"]


def judge(problem: Problem, run: Run) -> Verdict:
    """The verdict on `run`.

    >>> from .descent import race
    >>> from .problem import pose
    >>> problem = pose([0, 1, 2, 3], [1, 2, 5, 4])
    >>> [judge(problem, run) for run in race(problem, [0.01, 1, 2, 2.1], steps=20)]
    ['unfinished', 'converged', 'oscillating', 'diverged']
    """
    if run.stop == "overflow":
        return "diverged"
    if ends_within(problem, run, CONVERGED):
        return "converged"
    limit = rate_limit(problem, run.method)
    if limit is None:
        if _running_away(problem, run):
            return "diverged"
        if _hovering(problem, run):
            return "oscillating"
    elif run.rate > limit * (1 + AT_LIMIT):
        return "diverged"
    elif run.rate >= limit * (1 - AT_LIMIT):
        return "oscillating"
    return "stopped_early" if run.stop == "small_step" else "unfinished"


def ends_within(problem: Problem, run: Run, goal: Goal) -> bool:
    """Whether the last step of `run` meets `goal`."""
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(goal.met(problem, run.theta[0], problem.offsets(run.theta[-1])))


def arrival(problem: Problem, run: Run, goal: Goal = NEAR) -> int | None:
    """The step from which `run` stays within `goal`, or None if it ends outside.

    A run on batches never stays anywhere, so for it this is the first step within `goal`,
    provided that it ends mostly within ten times that. Flying past is not arriving.
    """
    with np.errstate(over="ignore"):
        inside = goal.met(problem, run.theta[0], problem.offsets(run.theta))
        if run.method.noisy(len(problem.y)):
            late = problem.offsets(run.theta[len(inside) * 3 // 4 :])
            stays = Goal(10 * goal.loss).met(problem, run.theta[0], late).mean() >= 0.5
            return int(inside.argmax()) if stays and inside.any() else None
    if not inside[-1]:
        return None
    return 0 if inside.all() else len(inside) - int(inside[::-1].argmin())


def _running_away(problem: Problem, run: Run) -> bool:
    """Whether a run on batches has gone far beyond anything that noise explains."""
    if isinstance(run.method.rule, Adam):  # its steps are bounded by the rate
        return False
    # On average it steps as all the rows would, so their limit binds it too.
    if run.rate > (rate_limit(problem, Method(run.method.rule)) or np.inf) * (1 + AT_LIMIT):
        return True
    untrained = max(run.loss[0], float(problem.loss(np.zeros(problem.size))))
    return bool(np.median(run.loss[len(run.loss) * 3 // 4 :]) > 100 * untrained)


def _hovering(problem: Problem, run: Run) -> bool:
    """Whether the later steps scatter around the answer, instead of still heading for it."""
    if run.steps < 8:
        return False
    late = run.theta[run.steps // 2 :]
    centre = late.mean(axis=0)
    return bool(problem.excess(centre) < problem.excess(late).mean() / 2) and not _closing(
        problem, late
    )


def _closing(problem: Problem, path: np.typing.NDArray[np.float64]) -> bool:
    """Whether the swings of a path are dying down."""
    before, after = (problem.excess(half).mean() for half in np.array_split(path, 2))
    return bool(after < before / 10)
