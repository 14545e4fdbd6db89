"""From a table and a choice of columns to the numbers X and y."""

from dataclasses import dataclass

import numpy as np

import core
from core import Array
from lab.cache import Cache, cached
from lab.messages import Message, Refusal, listing
from lab.settings import MOST_CELLS, MOST_TERMS
from lab.table import Column, Table

_MOST_NOTED = 4  # categories that get a note each


@dataclass(frozen=True)
class Source:
    """A chosen column, and how it becomes terms: its powers, or its levels less the first."""

    name: str
    levels: tuple[str, ...]
    degree: int

    @property
    def terms(self) -> list[str]:
        if self.levels:
            return [f"{self.name}={level}" for level in self.levels[1:]]
        return [self.name, *(f"{self.name}^{power}" for power in range(2, self.degree + 1))]

    def expand(self, values: Array) -> Array:
        """Values, or indices of `levels`, as (rows, terms)."""
        if self.levels:
            return np.equal(values[:, None], np.arange(1, len(self.levels))).astype(np.float64)
        if self.degree == 1:
            return values[:, None]
        with np.errstate(over="ignore"):  # too large either way, and refused by name later
            return core.powers(values, self.degree).clip(-1e300, 1e300)


@dataclass(frozen=True)
class Terms:
    """The complete rows of the chosen columns."""

    X: core.Features
    y: Array
    target: str
    sources: tuple[Source, ...]
    names: tuple[str, ...]
    kept: core.Rows  # which rows of the table these are
    notes: tuple[Message, ...]
    cache: Cache


@cached
def build_terms(table: Table, target: str, features: tuple[str, ...], degree: int) -> Terms:
    """X and y. A row is dropped only for a gap in one of these columns."""
    outcome, *inputs = chosen = [table.column(name) for name in (target, *features)]
    for column in chosen:
        if why := column.doubt or (column is outcome and column.partial):
            raise Refusal(why)
        if column.type == "text":
            raise Refusal("text_feature", ("features",), name=column.name)
    gaps = np.array([np.isnan(column.values) for column in chosen])
    kept = np.flatnonzero(~gaps.any(axis=0))
    gappy = listing([column.name for column, gap in zip(chosen, gaps, strict=True) if gap.any()])
    if len(kept) < 2:
        key = "too_many_gaps" if gappy else "too_few_rows"
        raise Refusal(key, ("features", "feature", "target"), rows=len(kept), names=gappy)

    encoded = [_encode(column, kept, degree) for column in inputs]
    names = tuple(term for source, _ in encoded for term in source.terms)
    if len(names) > MOST_TERMS:
        raise Refusal("too_many_terms", ("degree", "features"), terms=len(names), most=MOST_TERMS)
    X = _matrix(encoded, len(kept))

    notes = [
        Message("note.unread", name=column.name, cells=column.unread, examples=column.examples)
        for column in chosen
        if column.unread
    ]
    if gappy:
        notes.append(Message("note.gaps", rows=table.rows - len(kept), names=gappy))
    sources = tuple(source for source, _ in encoded)
    categories = {source.name: source.levels[0] for source in sources if source.levels}
    if len(categories) > _MOST_NOTED:
        notes.append(Message("note.categories", names=listing(list(categories))))
    else:
        notes += [
            Message("note.category", name=name, first=categories[name]) for name in categories
        ]
    notes += [Message("note.date", name=column.name) for column in inputs if column.type == "date"]
    cache = table.cache.section(target, features, degree)
    return Terms(X, outcome.values[kept], target, sources, names, kept, tuple(notes), cache)


def _encode(column: Column, kept: core.Rows, degree: int) -> tuple[Source, Array]:
    values = column.values[kept] if len(kept) < len(column.values) else column.values
    if column.type != "category":
        # What only rounding varies is made constant, so that every solver sees it as such.
        steady = values if column.varies else np.full_like(values, values[0])
        return Source(column.name, (), degree), steady
    indices = values.astype(np.intp)
    present = np.bincount(indices) > 0
    levels = tuple(column.levels[index] for index in np.flatnonzero(present))
    return Source(column.name, levels, 1), (np.cumsum(present, dtype=np.float64) - 1)[indices]


def _matrix(encoded: list[tuple[Source, Array]], rows: int) -> core.Features:
    """X, in which a category of many levels takes the memory of one column."""
    levels: list[int] = []
    for source, _ in encoded:
        levels += [len(source.levels)] if len(source.levels) > 2 else [0] * len(source.terms)
    if rows * len(levels) > MOST_CELLS:
        raise Refusal("too_many_values", ("degree", "features"), rows=rows, most=MOST_CELLS)
    parts = (
        values[:, None] if len(source.levels) > 2 else source.expand(values)
        for source, values in encoded
    )
    stored = np.hstack([np.empty((rows, 0)), *parts])
    return core.Indicators(stored, tuple(levels)) if any(levels) else stored
