"""Categories as features, without a column of zeros and ones in memory for every level."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Indicators:
    """A matrix X in which each category is stored as one column: the number of each row's level.

    In X it is one 0/1 column for each level but the first. `X[rows]` spells out just those
    rows, and `X @ coef` looks each level's coefficient up.

    >>> X = Indicators(np.array([[1.5, 0], [2.5, 2]]), levels=(0, 3))
    >>> X[:].tolist(), (X @ np.array([2, 10, 20])).tolist()
    ([[1.5, 0.0, 0.0], [2.5, 0.0, 1.0]], [3.0, 25.0])
    """

    stored: NDArray[np.float64]
    levels: tuple[int, ...]  # how many each stored column has; 0 for a column of numbers

    @property
    def firsts(self) -> NDArray[np.intp]:
        """Where each stored column begins in X, and last, X's width."""
        return np.cumsum([0, *(count - 1 if count else 1 for count in self.levels)])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.stored), int(self.firsts[-1])

    def __len__(self) -> int:
        return len(self.stored)

    def take(self, rows: NDArray[np.intp], axis: int = 0) -> Indicators:
        """Some of the rows, still stored compactly."""
        return Indicators(self.stored.take(rows, axis), self.levels)

    def entries(self, rows: Any = slice(None)) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """For each stored cell of these rows, a column of X and the value there."""
        stored, category = self.stored[rows], np.array(self.levels) > 0
        later = np.maximum(np.where(category, stored, 0).astype(np.intp) - 1, 0)
        return self.firsts[:-1] + later, np.where(category, stored > 0, stored)

    def __getitem__(self, rows: Any) -> NDArray[np.float64]:
        if isinstance(rows, tuple):  # X[rows, column]
            column: NDArray[np.float64] = (self @ np.eye(self.shape[1])[rows[1]])[rows[0]]
            return column
        columns, values = self.entries(rows)
        spelled = np.zeros((*values.shape[:-1], self.shape[1]))
        np.put_along_axis(spelled, columns, values, axis=-1)
        return spelled

    def __matmul__(self, coef: NDArray[np.float64]) -> NDArray[np.float64]:
        numbers = np.zeros((len(self.levels), *coef.shape[1:]))
        plain = np.array(self.levels) == 0
        numbers[plain] = coef[self.firsts[:-1][plain]]
        total: NDArray[np.float64] = self.stored @ numbers
        for position in np.flatnonzero(~plain):
            own = coef[self.firsts[position] : self.firsts[position + 1]]
            effects = np.concatenate([np.zeros_like(own[:1]), own])
            total += effects.take(self.stored[:, position].astype(np.intp), 0)
        return total
