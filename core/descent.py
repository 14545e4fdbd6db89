"""Gradient descent, with every step recorded."""

import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, as_parameters, may_overflow, not_negative, positive
from .objective import Objective
from .problem import Problem
from .rules import PLAIN, Method

Stop = Literal["step_limit", "small_step", "overflow"]

OVERFLOW = 1e250  # a run is cut before its loss passes this, so that every number stays finite


@dataclass(frozen=True)
class Run:
    """One descent. Row k of `theta` and `loss` is after k steps; row 0 is the start."""

    theta: Array
    loss: Array
    rate: float
    method: Method
    stop: Stop  # "overflow" also covers a step to where the loss has no value

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.loss) - 1


@may_overflow
def descend(
    problem: Objective,
    rate: float,
    steps: int,
    *,
    start: ArrayLike | None = None,
    tol: float = 0,
    method: Method = PLAIN,
) -> Run:
    """Measure the slope, step against it, repeat. Stop early once no parameter moves by `tol`."""
    rate, steps, theta = _checked(problem, rate, steps, start, tol, method)
    memory = deepcopy(getattr(method.rule, "memory", None))
    batches = _batches(problem, method, steps)
    path = np.empty((steps + 1, len(theta)))
    path[0] = theta

    for step in range(steps):
        batch = next(batches)  # the whole problem, unless the method takes a few rows at a time
        gradient = batch.gradient(theta)
        theta, memory = method.rule.update(theta, gradient, rate, memory)
        path[step + 1] = theta
        if _stops(path[step], theta, tol):
            path = path[: step + 2]
            break

    return recorded(problem, path, rate, method, tol)


def race(problem: Objective, rates: ArrayLike, steps: int, **options: Any) -> list[Run]:
    """`descend` at each of several rates, with the same options and so on the same batches.

    >>> from .problem import pose
    >>> [run.theta[-1].round(9).tolist() for run in race(pose([-1, 1], [1, 5]), [0.5, 1], 2)]
    [[2.25, 1.5], [3.0, 2.0]]
    """
    return [descend(problem, rate, steps, **options) for rate in positive(rates, "rate").flat]


def recorded(problem: Objective, path: Array, rate: float, method: Method, tol: float) -> Run:
    """A path with its losses, cut where it overflowed or its steps became smaller than `tol`."""
    finite = path[: _steps_while(np.isfinite(np.einsum("ij,ij->i", path, path))[1:]) + 1]
    if isinstance(problem, Problem):
        loss = problem.loss(finite)
    else:
        loss = np.array([problem.loss(theta) for theta in finite], np.float64).reshape(len(finite))
    end = _steps_while(np.abs(loss[1:]) < OVERFLOW)
    stop: Stop = "step_limit" if end == len(path) - 1 else "overflow"
    if tol and (moving := _steps_while(_move(path[:end], path[1 : end + 1]) >= tol)) < end:
        end, stop = moving + 1, "small_step"
    return Run(path[: end + 1].copy(), loss[: end + 1].copy(), rate, method, stop)


def _checked(
    problem: Objective, rate: float, steps: int, start: ArrayLike | None, tol: float, method: Method
) -> tuple[float, int, Array]:
    if not (hasattr(problem, "loss") and hasattr(problem, "gradient")):
        raise ValueError("problem must have the methods loss(theta) and gradient(theta)")
    if not isinstance(method, Method):
        raise ValueError("method must be a Method: for a rule of your own, pass Method(rule)")
    if not_negative(steps, "steps") != int(steps):
        raise ValueError("steps must be a whole number")
    not_negative(tol, "tol")
    if isinstance(problem, Problem):
        theta = problem.as_start(start)
    elif start is None or method.batch:
        raise ValueError("a problem that is not from pose needs a start, and cannot take a batch")
    else:
        theta = as_parameters(start, "start")
        loss, gradient = problem.loss(theta.copy()), problem.gradient(theta.copy())
        shape = None if isinstance(gradient, list | tuple) else np.atleast_1d(gradient).shape
        if np.size(loss) != 1 or shape != theta.shape:
            raise ValueError("loss must return one number, and gradient an array shaped like theta")
        if not np.isfinite(np.append(gradient, loss)).all():
            raise ValueError(f"there is no loss or no slope at the start, {theta.tolist()}")
    return positive(rate, "rate").item(), int(steps), theta.copy()


def _batches(problem: Objective, method: Method, steps: int) -> Iterator[Objective]:
    if isinstance(problem, Problem) and method.noisy(len(problem.y)):
        return problem.on_batches(method.batches(len(problem.y), steps))
    return repeat(problem)


def _stops(before: Array, after: Array, tol: float) -> bool:
    if after.shape != before.shape:
        raise ValueError("update must return (theta, memory), and a step must keep theta's shape")
    return not math.isfinite(after.dot(after)) or (tol > 0 and bool(_move(before, after) < tol))


def _move(before: Array, after: Array) -> Array:
    """How far the parameter that moved most went."""
    move: Array = np.abs(after - before).max(axis=-1)
    return move


def _steps_while(holds: np.typing.NDArray[np.bool_]) -> int:
    return len(holds) if holds.all() else int(holds.argmin())
