"""Rows that sum up other rows. Left in, one of them would outweigh the whole table.

A word is never enough: "Total" is also an oil company. The row's numbers must bear it out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core import Array
from lab.reading.cells import Cells
from lab.reading.glance import LONGEST_VALUE
from lab.reading.look import Mask

_SUM = (
    r"\b(?:(?:sub-?)?totals?|sum|(?:zwischen|gesamt)?summe|gesamt|insgesamt|totale|somme|suma)\b"
    r"|合 ?计|总 ?计|小 ?计|总和|汇总"
)
_MEAN = (
    r"\b(?:averages?|avg|means?|median|all|overall|mittelwert|durchschnitt|moyenne|promedio)\b"
    r"|平均值?|均值|中位数"
)
# These are names and ordinary words too, so one of them alone is not enough.
_OTHER = r"\b(?:(?:min|max)(?:imum)?|count|sd|std|st\.? ?dev\w*)\b|最[大小]|标准差"
_LAST = 8  # summary rows that may stand under a table
_FEWEST = 4  # rows that an unlabelled total must add up, to rule out coincidence
_SAMPLE = 100  # rows enough to see that another is no total
_WITNESSES = 12  # columns enough to tell a total by


@dataclass(frozen=True)
class _Labels:
    """For each row, what its text says."""

    total: Mask  # just "Total"
    summed: Mask  # such a word among others: "North total"
    mean: Mask
    other: Mask


def summary_rows(columns: Sequence[Cells], rows: int) -> tuple[Mask, Mask]:
    """The rows that are totals, averages and the like; and a last one that only says so."""
    found = np.zeros(rows, dtype=bool)
    numeric = [each for each in columns if each.numeric_share > 0.5][-_WITNESSES:]
    if len(columns) < 2 or not numeric or rows < 3:
        return found, found
    labels = _labels(columns, rows)
    doubtful = any(each.amounts.doubtful.any() for each in numeric)
    for way in ("with_point", "with_comma")[: 1 + doubtful]:
        values = [each.per_row(getattr(each.amounts, way)) for each in numeric]
        with np.errstate(all="ignore"):
            if labels.summed.any():
                found |= _subtotals(np.column_stack(values), labels.summed)
            _mark_ends(values, labels, found)
    suspect = np.zeros(rows, dtype=bool)
    suspect[-1] = labels.total[-1] and not found[-1]
    return found, suspect


def _labels(columns: Sequence[Cells], rows: int) -> _Labels:
    exactly = rf"^(?:grand )?(?:{_SUM})\.? ?[:：]?(?: ?\(.*\))?$"
    found = np.zeros((4, rows), dtype=bool)
    for each in (each for each in columns if each.others.any()):
        words = each.spellings[each.others].str[: 4 * LONGEST_VALUE].str.lower()
        hinted = words[words.str.contains(f"{_SUM}|{_MEAN}|{_OTHER}")]
        if hinted.empty:
            continue
        for says, pattern in zip(found, (exactly, _SUM, _MEAN, _OTHER), strict=True):
            spellings = np.zeros(len(each.spellings), dtype=bool)
            spellings[hinted.index] = hinted.str.contains(pattern).to_numpy()
            if each.count(spellings) <= rows / 2:  # a word on most rows marks none of them
                says |= spellings[each.codes]
    return _Labels(*found)


def _subtotals(values: Array, summed: Mask) -> Mask:
    """Rows that say "total", and add up the rows next to them or all the rest; if most such do."""
    found, at = np.zeros(len(values), dtype=bool), np.flatnonzero(summed)
    parts = np.where(summed[:, None], 0, np.nan_to_num(values))
    # One stretch of rows comes before the first such row, and one follows each.
    sums, counts = (np.add.reduceat(each, np.r_[0, at]) for each in (parts, 1.0 * (parts != 0)))
    lone = (np.diff(at, prepend=-1) == 2)[:, None] & (len(at) > 1)  # a group of one has a total too
    agrees = (
        (_same(values[at], sums[:-1]) & ((counts[:-1] > 1) | lone))
        | (_same(values[at], sums[1:]) & (counts[1:] > 1))
        | (_same(values[at], sums.sum(axis=0)) & (counts.sum(axis=0) > 1))
    ).any(axis=1)
    found[at] = agrees & (agrees.mean() >= 0.5)
    return found


def _mark_ends(columns: list[Array], labels: _Labels, found: Mask) -> None:
    """The last few rows and the first: "Total", "Mean", "World", or no label at all."""
    rows, worded = len(found), labels.summed | labels.mean | labels.other
    for row in [*range(max(rows - _LAST, 2), rows), 0]:
        values = np.array([column[row] for column in columns])
        given, others = np.isfinite(values), slice(0, row) if row else slice(1, rows)
        if found[row] or not given.any():
            found[row] |= labels.total[row] and row > 0
            continue
        follows = row > 0 and found[row - 1]
        needed, kept = min(2, given.sum()), ~found[others]
        tops = [column[others][:_SAMPLE][kept[:_SAMPLE]] for column in columns]
        if kept.sum() < 2 or not (worded[row] or follows or _tower(values, tops).sum() >= needed):
            continue
        block = np.stack([column[others][kept] for column in columns])
        total = np.nansum(block, axis=1)
        adds_up = _same(values, total) & _tower(values, block)
        found[row] = kept.sum() >= _FEWEST and adds_up.sum() >= needed
        at_foot = row > 0 and worded[row:].all()
        if labels.total[row] and (at_foot or not row):  # it may count rows that are not shown
            found[row] |= _tower(values, block, 1.5).any()
            # As in a pivot table, where groups have their totals under their own names.
            for column in block[_same(2 * values, total)][:1]:
                if (groups := _group_totals(np.nan_to_num(column))).any():
                    found[[*np.arange(rows)[others][kept][groups], row]] = True
        named = labels.summed[row] or labels.mean[row] or follows or row < rows - 1
        if (at_foot and named) or (follows and row == rows - 1):
            found[row] |= _describes(block[given], values[given])


def _group_totals(values: Array) -> Mask:
    """The totals, if the values fall wholly into groups that each begin, or end, with theirs."""
    for way in (slice(None), slice(None, None, -1)):
        found, left = np.zeros(len(values), dtype=bool), None
        for row, value in enumerate(values[way].tolist()):
            if left is None:
                found[row], left, slack = True, value, 1e-3 * abs(value)
            elif abs(left := left - value) <= slack:
                left = None
        if left is None:
            return found[way]
    return np.zeros(len(values), dtype=bool)


def _tower(values: Array, columns: ArrayLike, times: float = 2) -> Mask:
    """Whether each value towers over its column. In a doubling series, each row is about the
    sum of those before it, but none towers."""
    return np.asarray(np.abs(values) > times * np.nanmax(np.abs(columns), axis=1, initial=0))


def _same(values: Array, sums: Array) -> Mask:
    """Give or take rounding."""
    return np.asarray((sums != 0) & np.isclose(values, sums, rtol=1e-3, atol=0))


def _describes(block: Array, row: Array) -> bool:
    """Whether each number in `row` is a familiar statistic of its column, roughly rounded."""
    for column, value in zip(block, row, strict=True):
        if len(known := column[np.isfinite(column)]) < 2:
            return False
        spreads = known.std(), known.std(ddof=1)
        rounded = known.sum(), known.mean(), np.median(known), *spreads
        exact = known.min(), known.max(), len(known)
        # A mean of 2.25 may be shown as 2.3, or as 2.
        shown = 0.5 * 10.0 ** -len(f"{value:g}".partition(".")[2])
        if value not in exact and not np.isclose(value, rounded, rtol=0.02, atol=shown).any():
            return False
    return True
