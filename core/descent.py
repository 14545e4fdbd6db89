"""Gradient descent, with every step recorded."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, repeat
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, not_negative, positive
from .model import slope_on_rows
from .problem import Problem
from .rules import PLAIN, Method, Plain, Rule
from .summary import row_blocks

Stop = Literal["step_limit", "small_step", "overflow"]

OVERFLOW = 1e250  # a run is cut before its loss passes this, so that every number stays finite
_STRETCH = 128  # steps between looks at whether to stop; a look costs more than a step


@dataclass(frozen=True)
class Run:
    """One descent. Row k of `theta` and `loss` is after k steps; row 0 is the start."""

    theta: Array
    loss: Array
    rate: float
    method: Method
    stop: Stop

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.loss) - 1


def walk(
    theta: Array, rate: Array, rule: Rule, gradients: Iterable[Callable[[Array], Array]]
) -> Iterator[Array]:
    """The whole method: measure the slope, step against it, repeat.

    θ is (runs, size), so one pass of the loop moves every rate in a race.
    """
    memory: Any = rule.memory
    for gradient in gradients:
        theta, memory = rule.update(theta, gradient(theta), rate, memory)
        yield theta


def descend(
    problem: Problem,
    rate: float,
    steps: int,
    *,
    start: ArrayLike | None = None,
    tol: float = 0,
    method: Method = PLAIN,
) -> Run:
    """Take `steps` steps from `start`, or stop once no parameter moves by `tol`.

    >>> from .problem import pose
    >>> descend(pose([-1, 1], [1, 5]), rate=0.5, steps=2).theta.round(9).tolist()
    [[0.0, 0.0], [1.5, 1.0], [2.25, 1.5]]
    """
    return race(problem, [rate], steps, start=start, tol=tol, method=method)[0]


def race(
    problem: Problem,
    rates: ArrayLike,
    steps: int,
    *,
    start: ArrayLike | None = None,
    tol: float = 0,
    method: Method = PLAIN,
) -> list[Run]:
    """`descend` at several rates at once, from one start and on the same batches."""
    each_rate = positive(rates, "rate").reshape(-1)
    if not_negative(steps, "steps") != int(steps):
        raise ValueError("steps must be a whole number")
    steps = int(steps)
    not_negative(tol, "tol")
    theta = np.tile(problem.as_start(start), (len(each_rate), 1))
    rate = each_rate[:, None] * np.ones_like(theta)
    with np.errstate(over="ignore", invalid="ignore"):
        if isinstance(method.rule, Plain) and not method.noisy(len(problem.y)):
            paths = _side_by_side(problem, theta, rate, steps)
        else:
            paths = _one_by_one(
                walk(theta, rate, method.rule, _gradients(problem, method, steps)), theta, tol
            )
        return [
            _finish(problem, path, float(rate), method, tol)
            for path, rate in zip(paths, each_rate, strict=True)
        ]


def _one_by_one(walker: Iterator[Array], theta: Array, tol: float) -> Array:
    """The paths, (runs, steps + 1, size), until the steps run out or every run has stopped."""
    stretches = [theta[None]]
    over = np.zeros(len(theta), dtype=bool)
    while not over.all() and (stretch := list(islice(walker, _STRETCH))):
        stretches.append(np.concatenate(stretch).reshape(-1, *theta.shape))
        over |= ~np.isfinite(stretch[-1]).all(axis=1)
        if tol:
            over |= (_moves(stretches[-1]) < tol).any(axis=0)
    return np.concatenate(stretches).swapaxes(0, 1)


def _side_by_side(problem: Problem, theta: Array, rate: Array, steps: int) -> Array:
    """The same paths for plain steps on all rows, in about 4√steps passes of the loop.

    Such a step is a linear map, so a whole stretch of them is one too: θ → θA + b. Walking
    one stretch from the identity and from zero finds A and b. They give the point at which
    each stretch begins, and then all the stretches are walked at once.
    """
    (runs, size), length = theta.shape, math.isqrt(steps) + 1

    def walked(starts: Array, gradient: Callable[[Array], Array]) -> Iterator[Array]:
        rates = np.repeat(rate, starts.shape[1], axis=0)
        return walk(starts.reshape(-1, size), rates, Plain(), repeat(gradient, length))

    [A] = deque(walked(np.tile(np.eye(size), (runs, 1, 1)), lambda x: x.dot(problem.hessian)), 1)
    [b] = deque(walked(np.zeros((runs, 1, size)), problem.gradient), 1)
    # A run whose A overflows is cut within its first stretch, unless it never moves at all.
    A, b = np.nan_to_num(A).reshape(runs, size, size), b[:, None]
    starts = [theta[:, None]]
    while len(starts) * length < steps:
        starts.append(starts[-1] @ A + b)
    stretches = np.stack(list(walked(np.hstack(starts), problem.gradient)), axis=1)
    return np.hstack([starts[0], stretches.reshape(runs, -1, size)[:, :steps]])


def _gradients(problem: Problem, method: Method, steps: int) -> Iterator[Callable[[Array], Array]]:
    """The gradient function for each step."""
    if not method.noisy(len(problem.y)):
        yield from repeat(problem.gradient, steps)
        return
    batches = method.batches(len(problem.y), steps)
    for part in row_blocks(steps, problem.size, each=batches.shape[1]):
        rows = batches[part]
        designs = problem.scaling.design(problem.X[rows.reshape(-1)]).reshape(*rows.shape, -1)
        for design, y in zip(designs, problem.y[rows], strict=True):
            yield partial(slope_on_rows, design, y, penalty=problem.penalty)


def _moves(path: Array) -> Array:
    """How far the parameter that moved most went, at each step."""
    moves: Array = np.abs(path[1:] - path[:-1]).max(axis=-1)
    return moves


def _finish(problem: Problem, path: Array, rate: float, method: Method, tol: float) -> Run:
    """Cut one path where it should have stopped."""
    path = np.ascontiguousarray(path)
    loss = problem.loss(path)
    end = len(path) - 1
    stop: Stop = "step_limit"
    if len(blown := np.flatnonzero(~(loss[1:] < OVERFLOW))):
        end, stop = int(blown[0]), "overflow"
    if tol and len(small := np.flatnonzero(_moves(path[: end + 1]) < tol)):
        end, stop = int(small[0]) + 1, "small_step"
    return Run(path[: end + 1].copy(), loss[: end + 1].copy(), rate, method, stop)
