"""A table that is ready to fit, wherever it came from."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from core import Array
from core.summary import only_rounding, out_of_range
from lab.cache import Cache, cached, read_only
from lab.messages import Message, Refusal, listing

ColumnType = Literal["number", "date", "category", "text"]


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` holds numbers, dates in years, or indices of `levels`; NaN is a gap."""

    name: str
    type: ColumnType
    values: Array
    levels: tuple[str, ...] = ()
    unit: str = ""
    unread: int = 0  # cells that held something, but not a value of this type
    examples: tuple[str, ...] = ()  # a few of those cells
    row_number: bool = False
    consecutive: bool = False  # it goes 1, 2, 3, and its name does not say what it is
    doubt: Message | None = None  # why it cannot be used until the user settles something
    partial: Message | None = None  # why, though meant as numbers, it cannot be the target
    aliases: tuple[str, ...] = ()  # what each row of a header of several rows calls it

    def __post_init__(self) -> None:
        read_only(self.values)

    @cached_property
    def span(self) -> tuple[float, float] | None:
        """The least and greatest value; None if there is none."""
        low, high = (float(end.reduce(self.values, initial=np.nan)) for end in (np.fmin, np.fmax))
        return None if np.isnan(low) else (low, high)

    @cached_property
    def missing(self) -> int:
        """How many cells are gaps, not counting those that are unread."""
        return int(np.count_nonzero(np.isnan(self.values))) - self.unread

    @cached_property
    def varies(self) -> bool:
        """Whether its values differ by more than their rounding."""
        if self.span is None or self.span[0] == self.span[1]:
            return False
        if self.span[1] - self.span[0] > 1e-9 * abs(self.span[1]):
            return True
        shares = self.values / self.span[1]
        return not only_rounding(np.nanstd(shares), np.nanmean(shares))

    @property
    def left_out(self) -> str | None:
        """Why, whatever the other columns hold, it is not a feature unless asked for."""
        if self.doubt:
            return "doubt"
        if self.span is None:
            return "unread" if self.examples else "text" if self.type == "text" else "empty"
        if not self.varies:
            return "constant"
        if out_of_range(np.abs(self.span).max()):
            return "magnitude"
        return "row_number" if self.row_number else None

    @property
    def terms(self) -> int:
        """How many terms of a model it makes, without powers."""
        return max(len(self.levels) - 1, 1)

    @cached_property
    def binary(self) -> bool:
        """Whether it takes at most two values, and so would plot as two stripes."""
        low, high = self.span or (0, 0)
        return not ((self.values > low) & (self.values < high)).any()

    @property
    def single(self) -> bool:
        """Whether it is one term of a model, and so can be the x of a line."""
        return self.type in ("number", "date") or len(self.levels) == 2


@dataclass(frozen=True)
class Origin:
    """How a file was read. A workbook has sheets; text has an encoding and a separator."""

    encoding: str | None = None
    assumed: bool = False  # the encoding is an old one, which the bytes cannot confirm
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header_line: int = 0
    preview: tuple[tuple[str, ...], ...] = ()  # the first rows, as they were written


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length. `bundled` is the id of a data set that ships with the app."""

    name: str
    columns: tuple[Column, ...]
    bundled: str | None = None
    notes: tuple[Message, ...] = ()
    target: str | None = None  # the usual choices, where the data set has them
    feature: str | None = None
    origin: Origin | None = None

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @cached_property
    def cache(self) -> Cache:
        """Room for a few models of this table, and for a class's runs on them."""
        return Cache(16_000_000 + 64 * self.rows * len(self.columns))

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self._by_name, 1)}

    def reference(self, column: Column) -> str:
        """How a link names `column`: an upload's by position, so the link holds none of it."""
        return column.name if self.bundled else f"@{self._positions[column.name]}"

    def column(self, reference: str, setting: str = "features") -> Column:
        """The column with this name, or at position `@n`."""
        if found := self._by_name.get(reference) or self._by_name.get(tidy(reference)):
            return found
        position = re.fullmatch(r"@([1-9][0-9]{0,3})", reference)
        if position and int(position[1]) <= len(self.columns):
            return self.columns[int(position[1]) - 1]
        if len(called := [each for each in self.columns if tidy(reference) in each.aliases]) == 1:
            return called[0]
        names = listing(list(self._by_name))
        if position:
            raise Refusal("column_position", (setting,), position=int(position[1]), columns=names)
        if self.origin and self.origin.assumed:
            note = Message("note.encoding", encoding=self.origin.encoding)
            raise Refusal("garbled_column", (setting,), name=reference, columns=names, note=note)
        raise Refusal("column", (setting,), name=reference, columns=names)

    def listed(self, references: tuple[str, ...]) -> list[Column]:
        """The columns that `references` name, once each. One may name several: `RM,AGE`."""
        names = [
            name
            for reference in references
            for name in ([reference] if tidy(reference) in self._by_name else reference.split(","))
        ]
        return list(dict.fromkeys(self.column(name) for name in names))


def tidy(name: str) -> str:
    """A name without padding, line breaks or doubled spaces."""
    return " ".join(name.split())


@cached
def correlations(table: Table, target: str) -> dict[str, float]:
    """Pearson's r with the target, for each single-term column that has one."""
    y = table.column(target).values
    found = {}
    for column in table.columns:
        both = ~np.isnan(column.values + y)
        if column.single and column.name != target and both.sum() > 1:
            pair = np.array([column.values[both], y[both]])
            spans = np.ptp(pair, axis=1, keepdims=True)
            if spans.all():
                found[column.name] = float(np.corrcoef(*(pair / spans))[0, 1])
    return found
