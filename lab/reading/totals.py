"""Rows that sum up other rows. Left in, one of them would outweigh the whole table.

A word is never enough: "Total" is also an oil company. The row's numbers must bear it out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import Array
from lab.reading.cells import Cells
from lab.reading.glance import LONGEST_VALUE
from lab.reading.look import Mask

_SUM = (
    r"\b(?:(?:sub-?)?totals?|sum|(?:zwischen|gesamt)?summe|gesamt|insgesamt|totale|somme|suma)\b"
    r"|合 ?计|总 ?计|小 ?计|总和|汇总"
)
_MEAN = r"\b(?:averages?|avg|means?|median|mittelwert|durchschnitt)\b|平均值?|均值|中位数"
# These are names and ordinary words too, so one of them alone is not enough.
_OTHER = r"\b(?:all|overall|(?:min|max)(?:imum)?|count|sd|std|st\.? ?dev\w*)\b|最[大小]|标准差"
_LAST = 8  # summary rows that may stand under a table
_FEWEST = 4  # rows that an unlabelled total must add up, to rule out coincidence
_WITNESSES = 12  # columns enough to tell a total by


@dataclass(frozen=True)
class _Labels:
    """For each row, what its text says."""

    total: Mask  # just "Total"
    summed: Mask  # such a word among others: "North total"
    mean: Mask
    other: Mask


def summary_rows(columns: Sequence[Cells], rows: int) -> tuple[Mask, Mask]:
    """The rows that are totals, averages and the like; and those at the foot that only say so."""
    found, labels = np.zeros(rows, dtype=bool), _labels(columns, rows)
    numeric = [each for each in columns if each.numeric_share > 0.5][-_WITNESSES:]
    if len(columns) < 2 or not numeric or rows < 3:
        return found, found
    doubtful = any(each.amounts.doubtful.any() for each in numeric)
    for way in ("with_point", "with_comma")[: 1 + doubtful]:
        values = np.stack([each.per_row(getattr(each.amounts, way)) for each in numeric]).T
        with np.errstate(all="ignore"):
            found |= _subtotals(values, labels.summed)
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
        for says, pattern in zip(found, (exactly, _SUM, _MEAN, _OTHER), strict=True):
            if len(hinted):
                spellings = np.zeros(len(each.spellings), dtype=bool)
                spellings[hinted.index] = hinted.str.contains(pattern).to_numpy()
                if each.count(spellings) <= rows / 2:  # a word on most rows marks none of them
                    says |= spellings[each.codes]
    return _Labels(*found)


def _subtotals(values: Array, summed: Mask) -> Mask:
    """Rows that say "total", and add up the rows next to them or all the rest; if most such do."""
    found, at = np.zeros(len(values), dtype=bool), np.flatnonzero(summed)
    if len(at):
        parts = np.where(summed[:, None], 0, np.nan_to_num(values))
        # Each stretch begins with such a row, and holds the rows that follow it.
        sums, counts = (np.add.reduceat(each, np.r_[0, at]) for each in (parts, 1.0 * (parts != 0)))
        sums[0], counts[0] = (0, 0) if at[0] == 0 else (sums[0], counts[0])
        lone = np.diff(at, prepend=-1)[:, None] == 2  # a group of one row has a total too
        agrees = (
            (_same(values[at], sums[:-1]) & ((counts[:-1] > 1) | (lone & (len(at) > 1))))
            | (_same(values[at], sums[1:]) & (counts[1:] > 1))
            | (_same(values[at], sums.sum(axis=0)) & (counts.sum(axis=0) > 1))
        ).any(axis=1)
        found[at] = agrees & (agrees.mean() >= 0.5)
    return found


def _mark_ends(values: Array, labels: _Labels, found: Mask) -> None:
    """The last few rows and the first: "Total", "Mean", "World", or no label at all."""
    rows = len(values)
    worded = labels.summed | labels.mean | labels.other
    for row in [*range(max(rows - _LAST, 2), rows), 0]:
        given = np.isfinite(values[row])
        if found[row] or not given.any():
            found[row] |= labels.total[row] and row > 0
            continue
        others = slice(0, row) if row else slice(1, rows)
        block = values[others][~found[others]] if found[others].any() else values[others]
        if len(block) < 2:
            continue
        total, largest = np.nansum(block, axis=0), np.nanmax(np.abs(block), axis=0, initial=0)
        # Where one row makes half of the sum, as in doubling, the next may equal it by chance.
        adds_up = _same(values[row], total) & (np.abs(total) > 2 * largest)
        found[row] = len(block) >= _FEWEST and adds_up.sum() >= min(2, given.sum())
        at_foot = row > 0 and worded[row:].all()
        if labels.total[row] and (at_foot or not row):  # it may count rows that are not shown
            found[row] |= ((values[row] >= 0.9 * total) & (values[row] > 1.5 * largest)).any()
        in_company = row > 0 and (found[row - 1] or row < rows - 1)
        summary = at_foot and (labels.summed[row] or labels.mean[row] or in_company)
        if summary or (row == rows - 1 and found[row - 1]):
            found[row] |= _describes(block[:, given], values[row, given])


def _same(values: Array, sums: Array) -> Mask:
    """Give or take rounding."""
    return np.asarray((sums != 0) & np.isclose(values, sums, rtol=1e-3, atol=0))


def _describes(block: Array, row: Array) -> bool:
    """Whether each number in `row` is a familiar statistic of its column, roughly rounded."""
    for column, value in zip(block.T, row, strict=True):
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
