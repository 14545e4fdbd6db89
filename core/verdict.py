"""How a run ended, judged against the minimum that it was looking for.

A flat loss curve, a small step and a finite number each prove nothing: the first two
happen far from the answer in a long valley, and a loss of 8e146 is still finite.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

from .checks import Array, may_overflow
from .curve import Curve, HeightAndSlope, valley_below
from .descent import Run
from .forecast import AT_LIMIT, rate_limit
from .goal import CLOSE, CONVERGED, NEAR, Goal
from .objective import Objective
from .problem import Problem
from .rules import Method

Verdict = Literal["converged", "unfinished", "stopped_early", "oscillating", "diverged"]


@may_overflow
def judge(problem: Objective, run: Run) -> Verdict:
    """The verdict on `run`.

    >>> from .descent import race
    >>> from .problem import pose
    >>> problem = pose([0, 1, 2, 3], [1, 2, 5, 4])
    >>> [judge(problem, run) for run in race(problem, [0.01, 1, 2, 2.1], steps=20)]
    ['unfinished', 'converged', 'oscillating', 'diverged']
    """
    if run.stop == "overflow":
        return "diverged"
    if isinstance(problem, Problem):
        verdict = _in_a_bowl(problem, run)
    elif isinstance(problem, Curve):
        verdict = _on_a_curve(problem, run)
    else:
        verdict = _anywhere(problem, run)
    return verdict or ("stopped_early" if run.stop == "small_step" else "unfinished")


def judge_curve(curve: HeightAndSlope, run: Run) -> Verdict:
    """`judge`, for any function that gives a height and a slope."""
    return judge(Curve(curve), run)


def ends_within(problem: Problem, run: Run, goal: Goal) -> bool:
    """Whether the last step of `run` meets `goal`."""
    return bool(goal.met(problem, run.theta[0], problem.offsets(run.theta[-1])))


def arrival(problem: Problem, run: Run, goal: Goal = NEAR) -> int | None:
    """The step from which `run` stays within `goal`, or None if it ends outside.

    A run on batches never stays anywhere, so for it this is the first step within `goal`,
    provided that it ends mostly within ten times that. Flying past is not arriving.
    """
    inside = goal.met(problem, run.theta[0], problem.offsets(run.theta))
    if run.method.noisy(len(problem.y)):
        late = problem.offsets(run.theta[len(inside) * 3 // 4 :])
        stays = Goal(10 * goal.loss).met(problem, run.theta[0], late).mean() >= 0.5
        return int(inside.argmax()) if stays and inside.any() else None
    if not inside[-1]:
        return None
    return 0 if inside.all() else len(inside) - int(inside[::-1].argmin())


def _in_a_bowl(problem: Problem, run: Run) -> Verdict | None:
    """Against the exact answer; and by the forecast, where there is one."""
    if ends_within(problem, run, CONVERGED):
        return "converged"
    # On average a batch steps as all the rows would, so their limit binds it too.
    limit = rate_limit(problem, Method(run.method.rule))
    if limit and run.rate > limit * (1 + AT_LIMIT):
        return "diverged"
    if run.method.noisy(len(problem.y)):
        untrained = max(run.loss[0], problem.loss(np.zeros(problem.size)))
        growing = bool(np.median(run.loss[len(run.loss) * 3 // 4 :]) > 100 * untrained)
    elif limit:
        return "oscillating" if run.rate >= limit * (1 - AT_LIMIT) else None
    else:
        growing = _growing(run)
    return _unsettled(run, growing, problem.excess)


def _on_a_curve(curve: Curve, run: Run) -> Verdict | None:
    """Against the true bottom of the valley in which the run ended."""
    x = run.theta[:, 0]
    start, end = float(x[0]), float(x[-1])
    bottom = valley_below(curve, end)
    if bottom is not None:
        # Crossing the bottom at speed is not arriving: the next step must stay close too.
        onward = abs(run.rate * curve(end)[1]) if run.steps else 0
        size = max(abs(start - bottom), abs(bottom), 1e-12)
        if max(abs(end - bottom), onward / 2) <= CLOSE * size:
            return "converged"

    moves = np.diff(x)
    late = moves[len(moves) // 2 :] if len(moves) > 3 else moves
    if run.stop == "small_step" or len(late) < 2:
        return None
    lengths = np.abs(late)
    turns = np.sign(late[1:]) != np.sign(late[:-1])
    if (lengths[1:] > lengths[:-1] * (1 + 1e-9)).all() and (bottom is None or turns.all()):
        return "diverged"
    before, after = (half.max() for half in np.array_split(lengths, 2))
    return "oscillating" if turns.mean() > 0.25 and after > 0.9 * before else None


def _anywhere(problem: Objective, run: Run) -> Verdict | None:
    """With no answer to go by: against the bottom of a bowl that has the slopes around the end."""
    end = run.theta[-1]
    close = max(CLOSE * np.abs(end - run.theta[0]).max(), 1e-9 * np.abs(end).max(), 1e-12)
    nudges = close * np.eye(len(end))
    hessian = np.array([problem.gradient(end + h) - problem.gradient(end - h) for h in nudges])
    if np.isfinite(hessian).all() and np.abs(end - run.theta[-2:]).max() <= close:
        # Along each direction, the bottom is the slope over the curvature away.
        curvatures, directions = np.linalg.eigh((hessian + hessian.T) / (4 * close))
        slopes = np.abs(problem.gradient(end) @ directions)
        if curvatures[-1] > 0 and (slopes <= close * (curvatures + 1e-12 * curvatures[-1])).all():
            return "converged"

    def excess(theta: Array) -> Array:
        return np.asarray(np.apply_along_axis(problem.loss, -1, theta) - run.loss.min())

    return _unsettled(run, _growing(run), excess)


def _growing(run: Run) -> bool:
    """Whether the loss peaks higher in each of the last three quarters, and above its start."""
    if run.steps < 3:
        return False
    _, second, third, last = (each.max() for each in np.array_split(run.loss - run.loss[0], 4))
    # By more than rounding, which would make a steady bounce seem to grow.
    return bool(last > 0 and third - second > 1e-6 * abs(third) and last - third > 1e-6 * last)


def _unsettled(run: Run, growing: bool, excess: Callable[[Array], Array]) -> Verdict | None:
    """By what the run did. `excess` is the loss above its minimum."""
    if growing and not run.method.normalised:
        return "diverged"
    if run.steps < 8:
        return None
    late = run.theta[run.steps // 2 :]
    heights = excess(late)
    around_the_answer = excess(late.mean(axis=0)) < heights.mean() / 2
    before, after = (half.mean() for half in np.array_split(heights, 2))
    return "oscillating" if around_the_answer and after >= before / 10 else None
