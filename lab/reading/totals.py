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
_OTHER = (
    r"\b(?:(?:min|max)(?:imum)?|highest|lowest|count|sd|std|st\.? ?dev\w*|points possible)\b"
    r"|最[大小高低]|标准差|满分"
)
_LAST = 8  # summary rows that may stand under a table
_FEWEST = 4  # rows that an unlabelled total must add up, to rule out coincidence
_MANY = 8  # and so many that their number is evidence in itself
_ROUGHLY = 0.02  # a published total also counts a little that its table does not list
_SAMPLE = 100  # rows enough to see that another is no total
_WITNESSES = 12  # columns enough to tell a total by


@dataclass(frozen=True)
class _Labels:
    """For each row, what its text says."""

    total: Mask  # just "Total"
    summed: Mask  # such a word among others: "North total"
    mean: Mask
    other: Mask


def summary_rows(columns: Sequence[Cells], rows: int) -> dict[str, Mask]:
    """The rows that are a "total", average or the like; and by reason, doubtful ones that stay."""
    found, large = np.zeros((2, rows), dtype=bool)
    numeric = [each for each in columns if each.numeric_share > 0.5][-_WITNESSES:]
    if len(columns) < 2 or not numeric or rows < 3:
        return {"total": found}
    labels = _labels(columns, rows)
    doubtful = any(each.amounts.doubtful.any() for each in numeric)
    for way in ("with_point", "with_comma")[: 1 + doubtful]:
        values = [each.per_row(getattr(each.amounts, way)) for each in numeric]
        with np.errstate(all="ignore"):
            if labels.summed.any():
                found |= _subtotals(np.column_stack(values), labels.summed)
            for row in [*range(max(rows - _LAST, 2), rows), 0]:
                large[row] |= _weigh_end(values, row, labels, found)
    labelled = labels.total & ~found & (np.arange(rows) == rows - 1)
    return {"total": found, "not_total": labelled, "large": large & ~found & ~labelled}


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
            if pattern in (_MEAN, _OTHER):  # "Average" on several rows is a rating
                spellings &= each.counts == 1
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


def _weigh_end(columns: list[Array], row: int, labels: _Labels, found: Mask) -> bool:
    """Mark the first row, or one of the last, if it is "Total", "Mean", "World" or the like.

    Returns whether it is at any rate large enough to be a total.
    """
    rows, worded = len(found), labels.summed | labels.mean | labels.other
    values, *later = np.column_stack([column[row : row + _LAST] for column in columns])
    given, others = np.isfinite(values), slice(0, row) if row else slice(1, rows)
    if found[row] or not given.any():
        found[row] |= labels.total[row] and row > 0
        return False
    follows, kept = row > 0 and found[row - 1], ~found[others]
    tops = np.nan_to_num([column[others][:_SAMPLE][kept[:_SAMPLE]] for column in columns])
    but_one = np.sort(np.abs(tops))[:, :-1]  # there may be another total among them
    stands_out = _tower(values, but_one).sum() >= min(2, int(given.sum()))
    if kept.sum() < 2 or not (worded[row] or follows or stands_out):
        return False
    block = np.stack([column[others][kept] for column in columns])
    found[row] = _adds_up(block, values)
    if (groups := _groups(block, values, labelled=labels.total[row])).any():
        found[[*np.arange(rows)[others][kept][groups], row]] = True

    central = labels.summed[row] or labels.mean[row]
    # Below an average, a row may sum up under any name; but on a scale of 1 to 5, any row would.
    any_name = (central or follows) and len(np.unique(tops)) > 20
    at_foot = row > 0 and all(
        worded[i] or (any_name and _describes(block, each)) for i, each in enumerate(later, row + 1)
    )
    if labels.total[row] and (at_foot or not row):  # it may count rows that are not shown
        found[row] |= _tower(values, block, 1.5).any()
    if at_foot and (follows or central or (later and worded[row])):
        found[row] |= _describes(block, values, central=central and not follows)
    if not row and labels.other[row] and not given.all():  # the marks that a test is out of
        found[row] |= (values >= np.nanquantile(block, 0.9, axis=1))[given].all()
    shares = (values / np.nansum(np.abs(block), axis=1))[given]
    large = stands_out and np.mean((shares > 0.4) & (shares < 1.2)) > 0.5
    return bool(large and row in (0, rows - 1) and kept.sum() > 2 * _MANY)


def _adds_up(block: Array, row: Array) -> bool:
    """Whether `row` is the sum of the others, beyond coincidence.

    Masses of 50, 100, 150, 200 and 500 end in their sum, and so does whatever is in proportion
    to them. It takes two of: exact sums, many rows, and columns out of proportion or left blank.
    """
    total, given = np.nansum(block, axis=1), np.isfinite(row)
    needed, roughly = min(2, int(given.sum())), _same(row, total, _ROUGHLY) & _tower(row, block)
    if block.shape[1] < _FEWEST or roughly.sum() < needed:
        return False
    shares = np.nan_to_num(block[roughly]) / total[roughly, None]
    unrelated = np.ptp(shares, axis=0).sum() > 0.1 or not given.all()
    exact = _same(row, total)[roughly].sum() >= needed
    return bool(sum([exact, unrelated, block.shape[1] >= _MANY]) >= 2)


def _groups(block: Array, row: Array, *, labelled: bool) -> Mask:
    """If the others add up to twice `row`, those of them that are the totals of groups."""
    position = np.arange(block.shape[1])
    for i in np.flatnonzero(_same(2 * row, np.nansum(block, axis=1), _ROUGHLY))[:1]:
        column = np.nan_to_num(block[i])
        if labelled and (among_rows := _group_totals(column)).any():  # as in a pivot table
            return among_rows
        first = position <= _same(row[i], column.cumsum()).argmax()  # regions, then their states
        if 1 < first.sum() < len(first) / 2 and _adds_up(block[:, ~first], row):
            return first
    return position < 0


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
    largest = np.nanmax(np.abs(np.asarray(columns)), axis=1, initial=0)
    return np.asarray(np.abs(values) > times * largest)


def _same(values: Array, sums: Array, share: float = 1e-3) -> Mask:
    """Give or take rounding."""
    return np.asarray((sums != 0) & np.isclose(values, sums, rtol=share, atol=0))


def _describes(block: Array, row: Array, *, central: bool = False) -> bool:
    """Whether each number in `row` is a familiar statistic of its column, roughly rounded.

    A `central` row says that it is a total or an average, so no other statistic will do.
    """
    for column, value in zip(block[np.isfinite(row)], row[np.isfinite(row)], strict=True):
        if len(known := column[np.isfinite(column)]) < 2:
            return False
        rounded, exact = [known.sum(), known.mean(), np.median(known)], [len(known)]
        if not central:
            deviation = known.std(ddof=1)
            rounded += [known.std(), deviation, deviation**2, deviation / np.sqrt(len(known))]
            exact += [*np.quantile(known, (0, 0.25, 0.75, 1))]
        # A mean of 2.25 may be shown as 2.3, or as 2.
        shown = 0.5 * 10.0 ** -len(f"{value:g}".partition(".")[2])
        if value not in exact and not np.isclose(value, rounded, rtol=0.02, atol=shown).any():
            return False
    return True
