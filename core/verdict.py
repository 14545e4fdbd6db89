"""How a run ended, judged against the minimum that it was looking for.

A flat loss curve, a small step and a finite number each prove nothing: the first two
happen far from the answer in a long valley, and a loss of 8e146 is still finite.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

from .checks import Array, may_overflow
from .curve import FAR, Curve, HeightAndSlope
from .descent import Run
from .ending import Ending, ending_of
from .forecast import AT_LIMIT, rate_limit
from .goal import CLOSE, CONVERGED, NEAR, Goal, yardstick
from .objective import Objective
from .problem import Problem
from .rules import Method

Verdict = Literal["converged", "unfinished", "stopped_early", "oscillating", "diverged"]

_ON_A_CURVE: dict[str, Verdict] = {
    "arrived": "converged",
    "bouncing": "oscillating",
    "flying": "diverged",
    "plunging": "diverged",
    "off_curve": "diverged",
}


@may_overflow
def judge(problem: Objective, run: Run) -> Verdict:
    """The verdict on `run`.

    >>> from .descent import race
    >>> from .problem import pose
    >>> problem = pose([0, 1, 2, 3], [1, 2, 5, 4])
    >>> [judge(problem, run) for run in race(problem, [0.01, 1, 2, 2.1], steps=20)]
    ['unfinished', 'converged', 'oscillating', 'diverged']
    """
    if isinstance(problem, Curve) and run.method.beta == 0:
        return verdict_of(ending_of(problem, run), run)
    # A loss that was still falling when it ceased to have a value has not run away.
    falling = run.steps > 0 and -FAR < run.loss[-1] < run.loss[:-1].min()
    if run.stop == "overflow" and (isinstance(problem, Curve) or not falling):
        return "diverged"
    verdict = _in_a_bowl(problem, run) if isinstance(problem, Problem) else _anywhere(problem, run)
    return verdict or _cut_off(run)


def verdict_of(ending: Ending, run: Run) -> Verdict:
    """Which of the five verdicts an ending on a curve comes under."""
    return _ON_A_CURVE.get(ending.kind) or _cut_off(run)


def judge_curve(curve: HeightAndSlope, run: Run) -> Verdict:
    """`judge`, for any function that gives a height and a slope."""
    return judge(Curve(curve), run)


def ends_within(problem: Problem, run: Run, goal: Goal) -> bool:
    """Whether the last step of `run` meets `goal`."""
    return bool(goal.met(problem, run.theta[0], problem.offsets(run.theta[-1])))


def arrival(problem: Problem, run: Run, goal: Goal = NEAR) -> int | None:
    """The step from which `run` stays within `goal`, or None if it ends outside.

    The rule is the same for every method: to touch the line and leave again is not to arrive.
    """
    inside = goal.met(problem, run.theta[0], problem.offsets(run.theta))
    if not inside[-1]:
        return None
    return 0 if inside.all() else len(inside) - int(inside[::-1].argmin())


def _cut_off(run: Run) -> Verdict:
    return "unfinished" if run.stop == "step_limit" else "stopped_early"


def _in_a_bowl(problem: Problem, run: Run) -> Verdict | None:
    """Against the exact answer; and by the forecast, where there is one."""
    # A goal looks only along the curved directions. With huge terms, a "level" one is not quite.
    low = run.loss[-1] - problem.floor <= NEAR.loss * yardstick(problem, run.theta[0])
    if low and ends_within(problem, run, CONVERGED):
        return "converged"
    # On average a batch steps as all the rows would, so their limit binds it too.
    limit = rate_limit(problem, Method(run.method.rule))
    if limit and run.rate > limit * (1 + AT_LIMIT):
        return "diverged"
    if run.method.noisy(len(problem.y)):
        untrained = max(run.loss[0], problem.loss(np.zeros(problem.size)))
        wild = np.median(run.loss[len(run.loss) * 3 // 4 :]) > 100 * untrained
        return "diverged" if wild and not run.method.normalised else _hovering(run, problem.excess)
    if limit:
        return "oscillating" if run.rate >= limit * (1 - AT_LIMIT) else None
    return _by_its_losses(run, problem.excess)


def _anywhere(problem: Objective, run: Run) -> Verdict | None:
    """With no answer to go by. Each parameter is measured against how far it has come."""
    end, travelled = run.theta[-1], np.abs(run.theta[-1] - run.theta[0])
    close = CLOSE * np.maximum(travelled, CLOSE * travelled.max()) + 1e-9 * np.abs(end) + 1e-12
    # A rule with a memory may be crossing the bottom at speed.
    at_rest = run.method.beta == 0 or (np.abs(end - run.theta[-2:]) <= close).all()
    if at_rest and _has_minimum(problem, end, close):
        return "converged"
    lowest = run.loss.min()
    return _by_its_losses(run, lambda theta: np.apply_along_axis(problem.loss, -1, theta) - lowest)


def _has_minimum(problem: Objective, theta: Array, close: Array) -> bool:
    """Whether the slopes around θ make a bowl whose bottom is `close`, and the loss agrees."""

    def slope(nudge: Array) -> Array:
        return close * problem.gradient(theta + close * nudge)

    hessian = np.array([slope(each) - slope(-each) for each in np.eye(len(theta))]) / 2
    if not np.isfinite(hessian).all():
        return False
    curvatures, directions = np.linalg.eigh((hessian + hessian.T) / 2)
    # Along each direction, the bottom is the slope over the curvature away.
    slopes = np.abs(np.nan_to_num(slope(0 * theta)) @ directions)
    nearby = theta + 2 * close * np.vstack([0 * theta, directions.T, -directions.T])
    here, *around = np.apply_along_axis(problem.loss, -1, nearby).flat
    near = curvatures[-1] > 0 and (slopes <= curvatures + 1e-12 * curvatures[-1]).all()
    return bool(near and np.min(around) >= here - 1e-12 * abs(here) - 1e-9 * curvatures[-1])


def _by_its_losses(run: Run, excess: Callable[[Array], Array]) -> Verdict | None:
    """Diverged if the loss keeps rising; or if it is far up, and not coming back at any pace."""
    rise = run.loss - run.loss[0]
    early, late = rise[: len(rise) // 2 + 1], rise[len(rise) * 3 // 4 :]
    rounding = 1e-9 * np.abs(run.loss[: len(early)]).max()
    if run.steps >= 8 and rise[-1] > late[0] and late.min() > early.max() + rounding:
        return "diverged"
    in_as_long_again = rise[-1] * (rise[-1] / late[0]) ** 4 if late[0] > 0 else rise[-1]
    stranded = min(rise[-1], in_as_long_again) > 100 * abs(run.loss[0]) > 0
    return _hovering(run, excess) or (
        "diverged" if stranded and not run.method.normalised else None
    )


def _hovering(run: Run, excess: Callable[[Array], Array]) -> Verdict | None:
    """Whether the later steps scatter around the answer. `excess` is the loss above its minimum."""
    if run.steps < 8:
        return None
    late = run.theta[run.steps // 2 :]
    heights = excess(late)
    around_the_answer = excess(late.mean(axis=0)) < heights.mean() / 2
    before, after = (half.mean() for half in np.array_split(heights, 2))
    return "oscillating" if around_the_answer and after >= before / 10 else None
