"""Rows that sum up other rows. Left in, one of them would outweigh the whole table."""

from collections.abc import Sequence

import numpy as np

from core import Array
from lab.reading.columns import Cells
from lab.reading.layout import Mask

_SUM = (
    r"(?:grand |sub-? ?)?totals?|sum|summe|gesamt\w*|insgesamt|totale|somme|suma"
    r"|合 ?计|总 ?计|小 ?计|总和|汇总"
)
_OTHER = (
    r"all|average|avg|mean|median|min|max|count|std|st\.? ?dev|mittelwert|durchschnitt|平均值?|均值"
)
_LAST = 8  # summary rows that may stand under a table
_MOST_SUBTOTALS = 5000


def summary_rows(columns: Sequence[Cells]) -> Mask:
    """Which rows are totals, subtotals, averages and the like."""
    rows = len(columns[0].texts)
    numeric = [each for each in columns if each.numeric_share > 0.5]
    found = np.zeros(rows, dtype=bool)
    if not numeric:
        return found
    readings = [
        np.column_stack([each.spread(getattr(each.amounts, way)) for each in numeric])
        for way in ("with_point", "with_comma")
    ]
    named, hinted = _labelled(columns)

    # Under the table, the label is enough. Elsewhere "Total" may be an oil company.
    for row in range(rows - 1, max(rows - 1 - _LAST, 0), -1):
        if not named[row]:
            break
        found[row] = True
    start = 0
    for row in np.flatnonzero(hinted & ~found)[:_MOST_SUBTOTALS]:
        blocks = [np.arange(start, row)]
        if row in (0, rows - 1):
            blocks.append(np.flatnonzero(~hinted & ~found))
        if any(_sums(values[block], values[row]).any() for values in readings for block in blocks):
            found[row], start = True, row + 1

    # With no label, it takes every number in the last row to agree, and more than one of them.
    if not found[-1] and rows > 4:
        for values in readings:
            given = np.isfinite(values[-1])
            enough = given.sum() > 1 or not given.all()
            if given.any() and enough and _sums(values[:-1][~found[:-1]], values[-1])[given].all():
                found[-1] = True
    return found


def _labelled(columns: Sequence[Cells]) -> tuple[Mask, Mask]:
    """Rows with a cell that is just such a word, once; and rows with a cell that mentions one."""
    named, hinted = np.zeros((2, len(columns[0].texts)), dtype=bool)
    for each in columns:
        words = each.present[np.isnan(each.amounts.with_point)].str.lower()
        exact = words[words.str.fullmatch(rf"(?:{_SUM}|{_OTHER})\.? ?[:：]?(?: ?\(.*\))?")]
        named[exact.drop_duplicates(keep=False).index] = True
        hinted[words[words.str.contains(_SUM)].index] = True
    return named, hinted


def _sums(block: Array, row: Array) -> Mask:
    """For each column, whether `row` holds the sum of `block`, give or take rounding."""
    with np.errstate(over="ignore", invalid="ignore"):
        total = np.nansum(block, axis=0)
        several = (np.nan_to_num(block) != 0).sum(axis=0) > min(len(block) - 1, 1)
        agrees: Mask = several & (total != 0) & np.isclose(row, total, rtol=1e-3, atol=0)
    return agrees
