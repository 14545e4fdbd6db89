"""What counts as having arrived. Forecasts and verdicts both measure against this."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .checks import Array
from .problem import Problem


@dataclass(frozen=True)
class Goal:
    """Be within these fractions of the least loss and of the exact parameters."""

    loss: float
    parameters: float | None = None

    def met(self, problem: Problem, start: Array, offsets: Array) -> NDArray[np.bool_]:
        """Whether each of `offsets` (..., directions) from the answer is close enough."""
        # A perfect fit has J* = 0, and a fraction of zero is out of reach: measure such
        # fits against a millionth of the target's variance instead.
        summary = problem.summary
        variance = (summary.triangle[:, -1] ** 2).sum() / summary.rows
        rounding = 1e-20 * max(float(problem.loss(start)), summary.means[-1] ** 2)
        reference = max(problem.floor, 1e-6 * variance, rounding)

        squares = offsets**2
        close: NDArray[np.bool_] = squares @ problem.curvatures / 2 <= self.loss * reference
        if self.parameters is None:
            return close
        # Likewise for an answer at θ* = 0.
        size = max(problem.optimum @ problem.optimum, 1e-6 * reference / problem.curvatures[0])
        distance: Array = squares.sum(axis=-1)
        return close & (distance <= self.parameters**2 * float(size))


NEAR = Goal(loss=0.01)  # the finishing line of a race
CONVERGED = Goal(loss=0.001, parameters=0.001)  # a flat valley passes on loss alone
POLISHED = Goal(loss=1e-8, parameters=1e-6)  # agrees with the exact answer in every digit shown
