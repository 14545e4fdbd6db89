"""Names what is wrong with a descent, from the steps that it takes on some awkward little tables.

Exported notebooks carry this file as it stands, so it imports only NumPy.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

Array = np.typing.NDArray[np.float64]
# Given X, y, the first θ, the rate and the number of steps: θ at the start and after each step.
Descent = Callable[[Array, Array, Array, float, int], Array]

# What may stand where the errors belong.
_ERRORS: dict[str, Callable[[Array], Array]] = {
    "": np.positive,
    "absolute": np.abs,
    "squared": np.square,
    "signs": np.sign,
}
# With several mistakes, the one to mend first comes first.
_ORDER = (
    "absolute", "squared", "signs", "sign", "no_x", "extra_x", "mean_x", "no_division", "fixed_n",
    "divided_twice", "no_rate", "in_turn", "forgets", "still", "unknown_part",
)  # fmt: skip


@dataclass(frozen=True)
class Diagnosis:
    """No `mistakes` means that it is right, with steps `factor` times as long as ours."""

    mistakes: tuple[str, ...] = ()
    parameters: tuple[int, ...] = (0, 1)  # those that the first mistake touches
    factor: float = 1


@dataclass(frozen=True)
class Probe:
    X: Array
    y: Array
    theta: Array
    rate: float

    def path(self, descent: Descent, steps: int = 1, shift: float = 0) -> Array:
        return descent(self.X.copy(), self.y.copy(), self.theta + shift, self.rate, steps)


@cache
def probes() -> list[Probe]:
    """They differ in n, θ and rate, and their errors in size and sign. So no mistake can hide,
    as some do on a learner's own data: at θ = 0, say, or where x has mean 0."""
    random = np.random.RandomState(1)
    return [
        Probe(
            np.column_stack([np.ones(rows), random.uniform(-1, 3, rows)]),
            random.normal(0, 3, rows),
            random.uniform(-1, 1, 2),
            rate,
        )
        for rows, rate in ((5, 0.03), (7, 0.11), (9, 0.02), (5, 0.17), (7, 0.07))
    ]


def correct_descent(X: Array, y: Array, theta: Array, rate: float, steps: int) -> Array:
    path = [theta]
    for _ in range(steps):
        errors = X @ theta - y
        gradient = X.T @ errors / len(y)
        theta = theta - rate * gradient
        path.append(theta)
    return np.array(path)


def diagnose(descent: Descent) -> Diagnosis:
    after = np.array([probe.path(descent)[1] for probe in probes()])
    if not np.isfinite(after).all():
        return Diagnosis(("not_finite",))
    first = probes()[0]
    if _same(first.path(descent, shift=1)[1], after[0]):
        return Diagnosis(("restarts",))

    (slips0, factor), (slips1, other) = _explain(after, 0), _explain(after, 1)
    if slips0 == slips1 == {"unknown_part"}:
        return Diagnosis(("unknown",))
    if mistakes := tuple(sorted(slips0 | slips1, key=_ORDER.index)):
        touched = tuple(i for i, slips in enumerate((slips0, slips1)) if mistakes[0] in slips)
        if mistakes[0] == "still" and np.ptp(first.path(descent, 3)[:, touched], axis=0).any():
            return Diagnosis(("unknown",))
        return Diagnosis(mistakes, touched, (factor, other)[touched[0]])
    if not _same(factor, other):
        return Diagnosis(("uneven",), factor=other / factor)

    later = first.path(descent, 4)
    if not _same(later, correct_descent(first.X, first.y, first.theta, factor * first.rate, 4)):
        return Diagnosis(("drifts",))
    # Twice our gradient is right too: it is that of the plain mean squared error.
    return Diagnosis(() if factor in (1, 2) else ("scaled",), factor=factor)


def _explain(after: Array, which: int) -> tuple[set[str], float]:
    """The slips that would give these values of one parameter, and a constant factor besides."""
    before = np.array([probe.theta[which] for probe in probes()])
    rates = np.array([probe.rate for probe in probes()])
    rows = np.array([len(probe.y) for probe in probes()])
    if _same(after[:, which], before):
        return {"still"}, 1
    moves = {"": before - after[:, which], "forgets": -after[:, which]}
    sizes = {
        "": rates,
        "no_division": rates * rows,
        "divided_twice": rates / rows,
        "no_rate": 1,
        "no_rate no_division": rows,
    }
    weights = ("", "no_x", "mean_x") if which else ("", "extra_x")
    for order, error, weight in product(("", "in_turn"), _ERRORS, weights):
        slopes = [
            _slope(probe, new if order else probe.theta, which, error, weight)
            for probe, new in zip(probes(), after, strict=True)
        ]
        for (start, move), (size, scale) in product(moves.items(), sizes.items()):
            factors = move / (scale * np.array(slopes))
            if not factors[0] or not np.ptp(factors) < 1e-7 * abs(factors[0]):
                continue
            slips = set(f"{order} {error} {weight} {start} {size}".split())
            factor = float(f"{abs(factors[0]):.7g}")
            if factors[0] < 0 and not start and error not in ("absolute", "squared"):
                slips.add("sign")
            if size == "no_division" and factor < 1:  # a number stands where n belongs
                return slips - {size} | {"fixed_n"}, 1 / factor
            return slips, factor
    return {"unknown_part"}, 1


def _slope(probe: Probe, other: Array, which: int, error: str, weight: str) -> float:
    """One part of the gradient with these slips in it, and the other parameter as in `other`."""
    theta, x = other.copy(), probe.X[:, 1]
    theta[which] = probe.theta[which]
    errors = _ERRORS[error](probe.X @ theta - probe.y)
    ones = np.ones_like(x)
    times = {"": probe.X[:, which], "no_x": ones, "extra_x": x, "mean_x": x.mean() * ones}[weight]
    return float((errors * times).sum() / len(x))


def _same(first: Array | float, second: Array | float) -> bool:
    return np.shape(first) == np.shape(second) and np.allclose(first, second, 1e-6, 1e-9)
