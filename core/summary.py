"""Read the rows once, and keep all that least squares needs from them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import LARGEST, SMALLEST, Array, as_rows
from .model import Linear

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
    the digits. With leading axes, it is many tables of one shape.
    """

    rows: int
    means: Array
    triangle: Array

    @property
    def deviations(self) -> Array:
        """Each feature's standard deviation; 1 for a constant, so that dividing is safe."""
        lengths = np.sqrt((self.triangle[..., :-1] ** 2).sum(axis=-2) / self.rows)
        return np.where(lengths > 0, lengths, 1.0)

    def of_first(self, features: int) -> "Summary":
        """The summary of the first few features and the target."""
        kept = [*range(features), -1]
        return Summary(self.rows, self.means[kept], self.triangle[:, kept])

    def mse(self, model: Linear) -> Array:
        """The mean squared error of one model or many on these rows, without reading them."""
        scatter = model.coef @ self.triangle[:, :-1].T - self.triangle[:, -1]
        bias = model.coef @ self.means[:-1] + model.intercept - self.means[-1]
        error: Array = (scatter**2).sum(axis=-1) / self.rows + bias**2
        return error


def summarise(X: ArrayLike, y: ArrayLike) -> Summary:
    """Reduce (rows, columns) of data to (columns + 1)² numbers."""
    features, target = as_rows(X, y)
    columns = np.empty((features.shape[1] + 1, len(target)))
    columns[:-1], columns[-1] = features.T, target
    return summarise_columns(columns)


def summarise_columns(columns: Array) -> Summary:
    """The same, for one table or many as (..., columns + 1, rows). It overwrites them."""
    *_, width, rows = columns.shape
    low, high = columns.min(axis=-1), columns.max(axis=-1)
    size = np.maximum(-low, high)
    unsafe = (size > LARGEST) | ((size > 0) & (size < SMALLEST))
    if unsafe.any():
        raise MagnitudeError(int(unsafe.argmax()) % width)

    # The mean of thirty 0.1s is not quite 0.1; a constant column must centre to exactly zero.
    means = np.where(low == high, low, columns.mean(axis=-1))
    columns -= means[..., None]
    block = max(_BLOCK_CELLS // width, 16 * width)
    triangles = [
        _triangle(columns[..., first : first + block].mT) for first in range(0, rows, block)
    ]
    merged = triangles[0] if len(triangles) == 1 else _triangle(np.concatenate(triangles, axis=-2))
    return Summary(rows, means, merged)


def _triangle(rows: Array) -> Array:
    return np.asarray(np.linalg.qr(rows, mode="r"), dtype=np.float64)
