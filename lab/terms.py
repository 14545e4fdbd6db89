"""From a table and a choice of columns to the numbers X and y."""

from dataclasses import dataclass

import numpy as np

import core
from core import Array
from lab.memory import Shelf, remembered
from lab.messages import Message, Refusal
from lab.settings import MOST_TERMS, Settings
from lab.table import Column, Table, correlations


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
        with np.errstate(over="ignore"):  # too large either way, and refused by name later
            return core.powers(values, self.degree).clip(-1e300, 1e300)


@dataclass(frozen=True)
class Terms:
    """The complete rows of the chosen columns."""

    X: Array
    y: Array
    target: str
    sources: tuple[Source, ...]
    names: tuple[str, ...]
    kept: core.Rows  # which rows of the table these are
    notes: tuple[Message, ...]
    shelf: Shelf


def target_of(table: Table, settings: Settings) -> Column:
    """The chosen target; else the table's usual one, or its last column of numbers."""
    if reference := settings.target or table.target:
        column = table.column(reference, "target")
        if column.type != "number":
            raise Refusal("target_type", ("target",), name=column.name)
        return column
    numeric = [column for column in table.columns if column.type == "number" and column.span]
    if not numeric:
        raise Refusal("no_numbers", ("data",))
    spoken_for = table.listed(settings.features or ())
    return max(reversed(numeric), key=lambda each: (each not in spoken_for, not each.row_number))


def features_of(table: Table, settings: Settings) -> list[Column]:
    """The chosen features; else every usable column but the target."""
    target = target_of(table, settings)
    if settings.features is None:
        usable = [each for each in table.columns if each is not target and not each.left_out]
        if not usable:
            raise Refusal("no_features", ("target", "data"), target=target.name)
        return usable
    chosen = table.listed(settings.features)
    if target in chosen:
        raise Refusal("target_as_feature", ("features",), name=target.name)
    return chosen


def line_features(table: Table, target: Column) -> list[Column]:
    """The columns that could be the x of a line."""
    return [
        column
        for column in table.columns
        if column.single and column is not target and column.left_out in (None, "row_number")
    ]


def feature_of(table: Table, settings: Settings) -> Column:
    """The feature of a one-feature lesson: chosen, usual, or the most telling that varies."""
    target = target_of(table, settings)
    candidates = line_features(table, target)
    if settings.feature is not None:
        column = table.column(settings.feature, "feature")
        if column not in candidates:
            raise Refusal("line_feature", ("feature",), name=column.name)
        return column
    if not candidates:
        raise Refusal("no_line_feature", ("target", "data"), target=target.name)
    if table.feature and table.feature != target.name:
        return table.column(table.feature)
    strength = correlations(table, target.name)
    return max(
        candidates,
        key=lambda each: (
            not each.doubt,
            not each.row_number,
            not each.binary,
            abs(strength.get(each.name, 0)),
        ),
    )


def left_out_notes(table: Table, settings: Settings) -> list[Message]:
    """Which columns the default choice of features passed over, and why."""
    if settings.features is not None:
        return []
    target = target_of(table, settings)
    return [
        Message(f"note.left_out.{column.left_out}", name=column.name)
        for column in table.columns
        if column.left_out and column is not target
    ]


@remembered
def build_terms(table: Table, target: str, features: tuple[str, ...], degree: int) -> Terms:
    """X and y. A row is dropped only for a gap in one of these columns."""
    outcome, *inputs = chosen = [table.column(name) for name in (target, *features)]
    for column in chosen:
        if column.doubt:
            raise column.doubt
        if column.type == "text":
            raise Refusal("text_feature", ("features",), name=column.name)
    gaps = np.array([np.isnan(column.values) for column in chosen])
    kept = np.flatnonzero(~gaps.any(axis=0))
    gappy = tuple(column.name for column, gap in zip(chosen, gaps, strict=True) if gap.any())
    if len(kept) < 2:
        key = "too_many_gaps" if gappy else "too_few_rows"
        raise Refusal(key, ("features", "feature", "target"), rows=len(kept), names=gappy)

    encoded = [_encode(column, kept, degree) for column in inputs]
    names = tuple(term for source, _ in encoded for term in source.terms)
    if len(names) > MOST_TERMS:
        raise Refusal("too_many_terms", ("degree", "features"), terms=len(names), most=MOST_TERMS)
    X = np.hstack([np.empty((len(kept), 0)), *(source.expand(codes) for source, codes in encoded)])

    notes = [
        Message("note.unread", name=column.name, cells=column.unread, examples=column.examples)
        for column in chosen
        if column.unread
    ]
    if gappy:
        notes.append(Message("note.gaps", rows=table.rows - len(kept), names=gappy))
    sources = tuple(source for source, _ in encoded)
    notes += [
        Message("note.category", name=source.name, first=source.levels[0])
        for source in sources
        if source.levels
    ]
    notes += [Message("note.date", name=column.name) for column in inputs if column.type == "date"]
    shelf = table.shelf.under(target, features, degree)
    return Terms(X, outcome.values[kept], target, sources, names, kept, tuple(notes), shelf)


def _encode(column: Column, kept: core.Rows, degree: int) -> tuple[Source, Array]:
    values = column.values[kept]
    if column.type != "category":
        return Source(column.name, (), degree), values
    present, codes = np.unique(values, return_inverse=True)
    levels = tuple(column.levels[int(index)] for index in present)
    return Source(column.name, levels, 1), codes.astype(np.float64)
