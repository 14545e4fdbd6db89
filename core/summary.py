"""Read the rows once, and keep all that least squares needs from them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import LARGEST, SMALLEST, Array, Features, Matrix, Rows, as_rows, may_overflow
from .model import Linear

ROUNDING = 5e-15  # how far off a value may be, for its size, once it is saved to 15 digits
_BLOCK_CELLS = 40_000  # a block this size stays in the processor's cache while it is reduced


class MagnitudeError(ValueError):
    """A column too large or too small to square. `column` counts the target last."""

    def __init__(self, column: int) -> None:
        super().__init__(f"column {column} lies outside {SMALLEST:g} to {LARGEST:g} in size")
        self.column = column


@dataclass(frozen=True)
class Summary:
    """The table [X y] as its column means and a small triangle R.

    R comes from the QR decomposition of the centred table, so |Rv| is the length of any
    combination v of its columns. It holds what XᵀX holds, without squaring away half
    the digits.
    """

    rows: int
    means: Array
    triangle: Array
    deviations: Array  # each feature's standard deviation; 1 for a constant, to divide by safely

    @property
    def variance(self) -> float:
        """The target's."""
        return float((self.triangle[:, -1] ** 2).sum() / self.rows)

    def of_first(self, features: int) -> Summary:
        """The summary of the first few features and the target."""
        kept = [*range(features), -1]
        return Summary(
            self.rows, self.means[kept], self.triangle[:, kept], self.deviations[:features]
        )

    @may_overflow
    def mse(self, model: Linear) -> Array:
        """The mean squared error of one model or many on these rows, without reading them."""
        scatter = model.coef @ self.triangle[:, :-1].T - self.triangle[:, -1]
        bias = model.coef @ self.means[:-1] + model.intercept - self.means[-1]
        error: Array = (scatter**2).sum(axis=-1) / self.rows + bias**2
        return error


def summarise(X: Matrix, y: ArrayLike) -> Summary:
    """Reduce (rows, columns) of data to (columns + 1)² numbers."""
    return summarise_rows(*as_rows(X, y))


def summarise_rows(X: Features, y: Array, chosen: Rows | None = None) -> Summary:
    """The same for `chosen` rows, a block of them at a time."""
    rows = len(y if chosen is None else chosen)
    low, high, total = require_in_range(X, y, chosen)
    # The mean of thirty 0.1s is not quite 0.1; a constant column must centre to exactly zero.
    means = np.where(low == high, low, total / rows)
    parts = [_triangle(block - means) for block in _blocks(X, y, chosen)]
    triangle = parts[0] if len(parts) == 1 else _triangle(np.vstack(parts))
    deviations = np.sqrt((triangle[:, :-1] ** 2).sum(axis=0) / rows)
    constant = np.flatnonzero(only_rounding(deviations, means[:-1]))
    triangle[:, constant], deviations[constant] = 0, 1
    return Summary(rows, means, triangle, deviations)


@may_overflow
def require_in_range(X: Features, y: Array, chosen: Rows | None = None) -> tuple[Array, ...]:
    """Each column's least value, its greatest and its sum, if all are safe to square."""
    found = [(each.min(0), each.max(0), each.sum(0)) for each in _blocks(X, y, chosen)]
    lows, highs, sums = np.array(found).swapaxes(0, 1)
    low, high = lows.min(axis=0), highs.max(axis=0)
    if (unsafe := out_of_range(np.maximum(-low, high))).any():
        raise MagnitudeError(int(unsafe.argmax()))
    return low, high, sums.sum(axis=0)


def row_blocks(rows: int, width: int, each: int = 1) -> Iterator[slice]:
    """Stretches of rows, or of batches of `each` rows, that are small enough to spell out."""
    size = max(_BLOCK_CELLS // max(width, 1), 16 * width) // each or 1
    return (slice(first, first + size) for first in range(0, rows, size))


def out_of_range(size: Array | np.float64) -> np.typing.NDArray[np.bool_]:
    """Whether a column whose largest value has this size is unsafe to square."""
    return np.asarray((size > LARGEST) | ((size > 0) & (size < SMALLEST)))


def only_rounding(deviation: ArrayLike, mean: ArrayLike) -> np.typing.NDArray[np.bool_]:
    """Whether a feature is a constant, like 0.3 written here and there as 0.30000000000000004."""
    return np.asarray(np.less_equal(deviation, 2 * ROUNDING * np.abs(np.asarray(mean))))


def _blocks(X: Features, y: Array, chosen: Rows | None) -> Iterator[Array]:
    """The table [X y], some rows at a time, stored by column as QR and the sums want it."""
    width = X.shape[1] + 1
    for part in row_blocks(len(y if chosen is None else chosen), width):
        some = part if chosen is None else chosen[part]
        target = y[some]
        block = np.empty((len(target), width), order="F")
        block[:, :-1], block[:, -1] = X[some], target
        yield block


def _triangle(rows: Array) -> Array:
    return np.asarray(np.linalg.qr(rows, mode="r"), dtype=np.float64)
