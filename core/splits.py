"""Which rows train and which test: the very rows that scikit-learn would choose."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from .checks import Rows


def held_out(rows: int, test_size: float) -> int:
    """The number of test rows for a fraction."""
    if not 0 <= test_size < 1:
        raise ValueError("test_size must be at least 0 and below 1")
    return math.ceil(test_size * rows)


def split(rows: int, test_size: float = 0.3, seed: int = 0) -> tuple[Rows, Rows]:
    """Train and test rows, as `train_test_split(test_size=test_size, random_state=seed)`.

    >>> [part.tolist() for part in split(5, 0.3)]
    [[1, 3, 4], [2, 0]]
    """
    return next(splits(rows, held_out(rows, test_size), [seed]))


def splits(rows: int, test_rows: int, seeds: Iterable[int]) -> Iterator[tuple[Rows, Rows]]:
    """Train and test rows for each seed. With no test rows, nothing is shuffled."""
    if rows - test_rows < 1:
        raise ValueError(f"too few rows: testing on {test_rows} of {rows} leaves none to train on")
    shuffler = np.random.RandomState(0)  # making one costs twenty times more than seeding it
    for seed in seeds:
        shuffler.seed(seed)
        order = shuffler.permutation(rows) if test_rows else np.arange(rows)
        yield order[test_rows:], order[:test_rows]


def folds(rows: int, count: int, seed: int = 0) -> list[tuple[Rows, Rows]]:
    """Train and test rows of each fold, as `KFold(count, shuffle=True, random_state=seed)`."""
    if not 2 <= count <= rows:
        raise ValueError(f"too few rows or folds: cannot cut {rows} rows into {count} folds")
    parts = np.array_split(np.random.RandomState(seed).permutation(rows), count)
    return [(np.delete(np.arange(rows), part), np.sort(part)) for part in parts]
