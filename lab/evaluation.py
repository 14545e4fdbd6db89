"""How good is the model: over many splits, over folds, and on a row it has never seen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

import core
from core import Array
from lab.cache import cached
from lab.kinds import Number, read_as
from lab.messages import Refusal
from lab.model import Model
from lab.queues import in_turn
from lab.terms import Source, Terms

SPLITS = 300
_FEWEST_SPLITS = 5
_MOST_CELLS = 30_000_000  # rows × terms × refits


@dataclass(frozen=True)
class Spread:
    """The scores of seeds 0, 1, 2, …: fewer than `SPLITS` of them on a large table."""

    train_rmse: Array
    test_rmse: Array
    without_msle: float  # the share of splits whose test MSLE is undefined


@dataclass(frozen=True)
class Entry:
    """One feature of a new row, with the range that the training rows cover."""

    source: Source
    value: float  # a number, or the index of a level
    low: float
    high: float

    @property
    def outside(self) -> bool:
        return not self.source.levels and not self.low <= self.value <= self.high


def most_refits(terms: Terms) -> int:
    """How many times one request may fit this table again."""
    columns = len(terms.names) + 1
    return max(_FEWEST_SPLITS, _MOST_CELLS // ((len(terms.y) + 20 * columns) * (columns + 2)))


def spread_of(model: Model) -> Spread:
    """The same model on many other splits of the same sizes."""
    return _spread(model.terms, len(model.test.y), model.intercept, model.ridge)


@cached
def fold_rmse(terms: Terms, count: int, intercept: bool, ridge: float) -> Array:
    """The held-out RMSE of each of `count` folds of all the rows."""
    rows = len(terms.y)
    most = min(rows, most_refits(terms))
    if count > most or rows - core.held_out(rows, 1 / count) < 2:
        raise Refusal("folds", ("folds",), folds=count, rows=rows)
    parts = core.folds(rows, count)
    with in_turn(share=count / most_refits(terms)):
        results = core.cross_validate(terms.X, terms.y, parts, intercept=intercept, ridge=ridge)
    return np.array([scores.rmse for _, scores in results])


def new_row(model: Model, typed: Mapping[str, str]) -> list[Entry]:
    """A typical row, but for the features whose values were typed."""
    entries = []
    for entry in _typical_row(model):
        name, levels = entry.source.name, entry.source.levels
        kind = Number(0, len(levels) - 1, whole=True) if levels else Number(-1e75, 1e75)
        value = read_as(kind, name, [typed[name]]) if name in typed else entry.value
        entries.append(replace(entry, value=value))
    return entries


def predict_row(model: Model, entries: list[Entry]) -> float:
    """The exact model's prediction, in the target's units."""
    parts = [entry.source.expand(np.array([entry.value])) for entry in entries]
    return float(model.problem.exact.predict(np.hstack([np.empty((1, 0)), *parts]))[0])


@cached
def _typical_row(model: Model) -> list[Entry]:
    entries, first = [], 0
    for source in model.terms.sources:
        if source.levels:
            entries.append(Entry(source, 0, 0, len(source.levels) - 1))
        else:
            low, middle, high = np.quantile(model.train.X[:, first], [0, 0.5, 1], method="nearest")
            entries.append(Entry(source, float(middle), float(low), float(high)))
        first += len(source.terms)
    return entries


@cached
def _spread(terms: Terms, test_rows: int, intercept: bool, ridge: float) -> Spread:
    count = min(SPLITS, most_refits(terms))
    parts = core.splits(len(terms.y), test_rows, range(count))
    with in_turn(share=count / most_refits(terms)):
        results = core.cross_validate(terms.X, terms.y, parts, intercept=intercept, ridge=ridge)
    return Spread(
        np.array([train for train, _ in results]),
        np.array([scores.rmse for _, scores in results]),
        sum(scores.msle is None for _, scores in results) / count,
    )
