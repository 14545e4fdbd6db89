"""What counts as having arrived. Forecasts and verdicts both measure against this."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .checks import Array, may_overflow
from .problem import Problem


@dataclass(frozen=True)
class Goal:
    """Be within these fractions of the least loss, of θ*, and of each exact coefficient.

    θ can be near θ* while a coefficient in the data's own units is not: an intercept of 1
    may be the difference of two millions. `r2` is the most R² that may be missing.
    """

    loss: float
    parameters: float | None = None
    coefficients: float | None = None
    r2: float | None = None

    @may_overflow
    def met(
        self, problem: Problem, start: Array, offsets: Array, *, either_side: bool = False
    ) -> NDArray[np.bool_]:
        """Whether each of `offsets` (..., directions) from the answer is close enough.

        With `either_side`, it must be so whichever sign each offset has.
        """
        variance, reference = problem.summary.variance, yardstick(problem, start)
        squares = offsets**2
        excess = squares @ problem.curvatures / 2
        close: NDArray[np.bool_] = excess <= self.loss * reference
        if self.r2 is not None and variance:
            close &= 2 * excess <= self.r2 * variance
        if self.parameters is not None:
            # Likewise for an answer at θ* = 0.
            size = max(problem.optimum @ problem.optimum, 1e-6 * reference / problem.curvatures[0])
            close &= squares.sum(axis=-1) <= self.parameters**2 * float(size)
        if self.coefficients is not None:
            shares = problem.shares
            off = np.abs(offsets) @ np.abs(shares) if either_side else np.abs(offsets @ shares)
            close &= off.max(axis=-1) <= self.coefficients
        return close


def yardstick(problem: Problem, start: Array) -> float:
    """The loss that a goal's fraction is a fraction of: the least, as a rule.

    A perfect fit has J* = 0, and a fraction of zero is out of reach. Such a fit is measured
    against a millionth of the target's variance, or if it has none, against rounding.
    """
    variance, mean = problem.summary.variance, problem.summary.means[-1]
    least = 1e-6 * variance or 1e-20 * max(float(problem.loss(start)), mean**2)
    return float(max(problem.floor, least))


CLOSE = 0.001  # how near the answer θ must be, for its size, to have converged
NEAR = Goal(loss=0.01)  # the finishing line of a race
FITTED = Goal(loss=0.2, r2=0.0005)  # it predicts almost as well as the exact answer
CONVERGED = Goal(loss=0.001, parameters=CLOSE, coefficients=0.01)  # loss alone passes in a valley
POLISHED = Goal(loss=1e-8, parameters=1e-6, coefficients=1e-4)  # in every digit that is shown
