"""Ways down. Each turns a gradient into a step, and carries its memory explicitly."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import Array


@dataclass(frozen=True)
class Plain:
    """θ ← θ − α ∇J"""

    memory = None

    def update(self, theta: Array, gradient: Array, rate: Array, _: None) -> tuple[Array, Any]:
        """Step against the gradient."""
        return theta - rate * gradient, None


@dataclass(frozen=True)
class Momentum:
    """v ← βv + ∇J, then θ ← θ − α v: a heavy ball, which keeps some of its speed."""

    beta: float = 0.9
    memory = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.beta < 1:
            raise ValueError("beta must be at least 0 and below 1")

    def update(
        self, theta: Array, gradient: Array, rate: Array, velocity: Array
    ) -> tuple[Array, Any]:
        """Add the gradient to the velocity, and step against that."""
        velocity = self.beta * velocity + gradient
        return theta - rate * velocity, velocity


@dataclass(frozen=True)
class Adam:
    """θ ← θ − α m̂ / (√v̂ + ε), with running means m of ∇J and v of its square."""

    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8
    memory = (0.0, 0.0, 0)

    def update(
        self, theta: Array, gradient: Array, rate: Array, memory: tuple[Array, Array, int]
    ) -> tuple[Array, Any]:
        """Move each parameter by about `rate`, however steep its own slope is."""
        mean, square, count = memory
        mean = self.beta1 * mean + (1 - self.beta1) * gradient
        square = self.beta2 * square + (1 - self.beta2) * gradient**2
        count += 1
        # Both means start at zero, which these divisions make up for.
        heading = mean / (1 - self.beta1**count)
        steepness = np.sqrt(square / (1 - self.beta2**count))
        return theta - rate * heading / (steepness + self.epsilon), (mean, square, count)


Rule = Plain | Momentum | Adam


@dataclass(frozen=True)
class Method:
    """A rule, and the rows that each step looks at: all of them, or a `batch` of that many."""

    rule: Rule = Plain()
    batch: int | None = None
    seed: int | None = 0  # shuffles the batches; None takes the rows in order

    def __post_init__(self) -> None:
        if self.batch is not None and self.batch < 1:
            raise ValueError("batch must be 1 or more")

    def noisy(self, rows: int) -> bool:
        """Whether a step sees only part of this many rows."""
        return self.batch is not None and self.batch < rows

    def batches(self, rows: int, steps: int) -> np.typing.NDArray[np.intp]:
        """The rows of each step, (steps, batch).

        Each pass shuffles afresh, and skips the rows left over after its last full batch.
        """
        size = min(self.batch or rows, rows)
        per_pass = rows // size
        order = np.tile(np.arange(rows), (-(-steps // per_pass), 1))
        if self.seed is not None:
            order = np.random.default_rng(self.seed).permuted(order, axis=1)
        return order[:, : per_pass * size].reshape(-1, size)[:steps]


PLAIN = Method()
