"""Rules for a step. Each turns a gradient into the next θ, and hands on what it remembers."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from .checks import Array, Rows


class Rule(Protocol):
    """Any object with this method. `memory` is what the last step returned beside θ.

    The first step is given the rule's attribute `memory`, or None if it has no such attribute.
    """

    def update(self, theta: Array, gradient: Array, rate: float, memory: Any, /) -> Step: ...


Step = tuple[Array, Any]  # the next θ, and the memory for the next step


@dataclass(frozen=True)
class Plain:
    """θ ← θ − α ∇J"""

    def update(self, theta: Array, gradient: Array, rate: float, memory: Any) -> Step:
        return theta - rate * gradient, memory


@dataclass(frozen=True)
class Momentum:
    """v ← βv + ∇J, then θ ← θ − α v: a heavy ball, which keeps some of its speed."""

    beta: float = 0.9
    memory = 0.0  # the velocity before the first step

    def __post_init__(self) -> None:
        if not 0 <= self.beta < 1:
            raise ValueError("beta must be at least 0 and below 1")

    def update(self, theta: Array, gradient: Array, rate: float, velocity: Array) -> Step:
        velocity = self.beta * velocity + gradient
        return theta - rate * velocity, velocity


@dataclass(frozen=True)
class Adam:
    """θ ← θ − α m̂ / (√v̂ + ε), with running means m of ∇J and v of its square."""

    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8
    memory = (0.0, 0.0, 0)
    normalised = True  # it moves each parameter by about the rate, however steep the slope

    def update(self, theta: Array, gradient: Array, rate: float, memory: Any) -> Step:
        m, v, step = memory
        m = self.beta1 * m + (1 - self.beta1) * gradient
        v = self.beta2 * v + (1 - self.beta2) * gradient**2
        step += 1
        # Both means start at zero, which these divisions make up for.
        m_hat, v_hat = m / (1 - self.beta1**step), v / (1 - self.beta2**step)
        return theta - rate * m_hat / (np.sqrt(v_hat) + self.epsilon), (m, v, step)


@dataclass(frozen=True)
class Method:
    """A rule, and the rows that each step looks at: all of them, or a `batch` of that many."""

    rule: Rule = Plain()
    batch: int | None = None
    seed: int | None = 0  # shuffles the batches; None takes the rows in order

    def __post_init__(self) -> None:
        if isinstance(self.rule, type) or not hasattr(self.rule, "update"):
            raise ValueError("rule must be an object with an update method, such as Plain()")
        if self.batch is not None and self.batch < 1:
            raise ValueError("batch must be 1 or more")

    @property
    def beta(self) -> float | None:
        """β for momentum and 0 for plain steps. None for any other rule, a subclass included."""
        if type(self.rule) is Momentum:
            return self.rule.beta
        return 0.0 if type(self.rule) is Plain else None

    @property
    def normalised(self) -> bool:
        """Whether the rule says, as Adam does, that its steps do not grow with the slope."""
        return getattr(self.rule, "normalised", False)

    def noisy(self, rows: int) -> bool:
        """Whether a step sees only part of this many rows."""
        return self.batch is not None and self.batch < rows

    def batches(self, rows: int, steps: int) -> Rows:
        return batches(rows, min(self.batch or rows, rows), steps, self.seed)


def batches(rows: int, size: int, steps: int, seed: int | None) -> Rows:
    """The rows of each step. Each pass shuffles afresh, and skips what its last batch leaves."""
    per_pass = rows // size
    order = np.tile(np.arange(rows), (steps // per_pass + 1, 1))
    if seed is not None:
        np.random.default_rng(seed).permuted(order, axis=1, out=order)
    return order[:, : per_pass * size].reshape(-1, size)[:steps]


PLAIN = Method()
