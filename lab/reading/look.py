"""A close look at the rows where a table can begin or end. The rest are taken to be data."""

from collections import Counter
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core import Rows
from lab.reading.glance import Kind, kind_of
from lab.reading.grid import Grid

Mask = NDArray[np.bool_]

_TOP_CELLS = 20_000
_BOTTOM_ROWS = 50
_MOST_BREAKS = 50


@dataclass(frozen=True)
class Look:
    """Some rows of a grid, and the kind of each cell."""

    rows: Rows
    texts: NDArray[np.object_]
    kinds: NDArray[np.int8]
    sizes: Rows  # how many cells the row had in the file
    apart: Mask  # whether more blank lines than usual come before the row

    def __getitem__(self, which: slice | Mask) -> Look:
        return Look(*(getattr(self, each.name)[which] for each in fields(self)))

    @cached_property
    def filled(self) -> Mask:
        return self.kinds > Kind.EMPTY

    @cached_property
    def widths(self) -> Rows:
        """Up to each row's last cell that holds anything."""
        return np.asarray(self.filled.shape[1] - self.filled[:, ::-1].argmax(axis=1))

    @cached_property
    def numeric(self) -> Mask:
        """The columns of values, going by the rows that resemble the commonest kind of row."""
        values, words = self.kinds > Kind.WORD, self.kinds == Kind.WORD
        patterns = Counter(row.tobytes() for row in values)
        typical = np.frombuffer(max(patterns, key=lambda row: patterns[row] * sum(row)), bool)
        alike = values[:, typical].sum(axis=1) > words[:, typical].sum(axis=1)
        return np.asarray(values[alike].sum(axis=0) >= np.maximum(words[alike].sum(axis=0), 1))

    @cached_property
    def values(self) -> Rows:
        """How many values each row has where the table has them."""
        return np.asarray((self.kinds[:, self.numeric] > Kind.WORD).sum(axis=1))

    @cached_property
    def words(self) -> Rows:
        """How many words it has there instead."""
        return np.asarray((self.kinds[:, self.numeric] == Kind.WORD).sum(axis=1))

    @cached_property
    def data(self) -> Mask:
        return self.values > self.words

    def wording(self, row: int) -> tuple[str, ...]:
        """What a row says above the columns of values."""
        return tuple(text.casefold() for text in self.texts[row, self.numeric])


def look_at(grid: Grid, first: int, missing: frozenset[str]) -> Look:
    """From row `first`: the top, the bottom, and what follows each blank line."""
    count, steps = len(grid.lines), np.diff(grid.lines, prepend=grid.lines[0])
    apart = steps > max(np.median(steps), 1)
    top = first + np.arange(np.clip(_TOP_CELLS // grid.cells.shape[1], 100, 1000))
    breaks = np.flatnonzero(apart)[:_MOST_BREAKS, None] + np.arange(-1, 4)
    rows = np.unique([*top, *breaks.ravel(), *range(count - _BOTTOM_ROWS, count)])
    rows = rows[(rows >= first) & (rows < count)]
    # In slices, since picking rows out of a column would first copy the whole of it.
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    texts = np.vstack([grid.cells[run[0] : run[-1] + 1].to_numpy(object) for run in runs])
    kinds = {text: kind_of(text, missing) for text in set(texts.ravel())}
    codes = np.fromiter(map(kinds.__getitem__, texts.ravel()), np.int8, texts.size)
    return Look(rows, texts, codes.reshape(texts.shape), grid.widths[rows], apart[rows])
