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
_MEAN = r"average|avg|mean|median|mittelwert|durchschnitt|平均值?|均值|中位数"
# These are names and ordinary words too, so they count only where the numbers bear them out.
_OTHER = r"\b(?:all|overall|(?:min|max)(?:imum)?|count|sd|std|st\.? ?dev\w*)\b|最[大小]|标准差"
_LAST = 8  # summary rows that may stand under a table
_FEWEST = 4  # rows that an unlabelled total must add up, to rule out coincidence
_MOST_SUBTOTALS = 5000
_WITNESSES = 12  # columns enough to tell a total by


def summary_rows(columns: Sequence[Cells]) -> Mask:
    """Which rows are totals, subtotals, averages and the like."""
    found = np.zeros(len(columns[0].texts), dtype=bool)
    if numeric := [each for each in columns if each.numeric_share > 0.5]:
        named, summed, hinted = _labelled(columns)
        # At the foot of the table, the label is enough. Elsewhere "Total" may be an oil company.
        found[len(found) - int(np.append(named[:0:-1][:_LAST], False).argmin()) :] = True
        doubtful = any(each.amounts.doubtful.any() for each in numeric)
        for way in ("with_point", "with_comma")[: 1 + doubtful]:
            values = np.column_stack(
                [each.spread(getattr(each.amounts, way)) for each in numeric[-_WITNESSES:]]
            )
            with np.errstate(all="ignore"):
                _mark_subtotals(values, summed, found)
                _mark_ends(values, hinted, found, alone=len(columns) == 1)
    return found


def _mark_subtotals(values: Array, summed: Mask, found: Mask) -> None:
    """Rows that say "total", and add up the rows since the last such row, or all the others."""
    start, others = 0, values[~summed]
    for row in np.flatnonzero(summed)[:_MOST_SUBTOTALS].tolist():
        blocks = [values[start:row], *[others] * (row == 0 or row >= len(values) - _LAST)]
        if any(_adds_up(block, values[row]).any() for block in blocks):
            found[row], start = True, row + 1


def _mark_ends(values: Array, hinted: Mask, found: Mask, *, alone: bool) -> None:
    """The first row and the last few, by their numbers: "World", "SD", or no label at all."""
    rows = np.arange(len(values))
    for row in [*rows[1:][-_LAST:], 0]:
        others, given = ~found & (rows < row if row else rows > 0), np.isfinite(values[row])
        if found[row] or alone or not given.any() or others.sum() < 2:
            continue
        block = values[others]
        adds_up = _adds_up(block, values[row]).sum() >= min(2, given.sum())
        expected = hinted[row] or (row > 0 and found[row - 1] and hinted[row:].all())
        last = row == len(values) - 1 and found[row - 1]
        found[row] = (adds_up and len(block) >= _FEWEST) or (
            (expected or last) and _describes(block[:, given], values[row, given])
        )


def _labelled(columns: Sequence[Cells]) -> tuple[Mask, Mask, Mask]:
    """Rows with a cell that is just such a word, once; that mentions a sum; or any summary."""
    named, summed, hinted = np.zeros((3, len(columns[0].texts)), dtype=bool)
    for each in columns:
        words = each.present[np.isnan(each.amounts.with_point)].str.lower()
        exact = words[words.str.fullmatch(rf"(?:{_SUM}|{_MEAN})\.? ?[:：]?(?: ?\(.*\))?")]
        named[exact.drop_duplicates(keep=False).index] = True
        summed[words[words.str.contains(_SUM)].index] = True
        ending = words[-_LAST:]
        hinted[ending[ending.str.contains(f"{_SUM}|{_MEAN}|{_OTHER}")].index] = True
    return named, summed, hinted


def _adds_up(block: Array, row: Array) -> Mask:
    """For each column, whether `row` holds the sum of `block`, give or take rounding."""
    total = np.nansum(block, axis=0)
    several = (np.nan_to_num(block) != 0).sum(axis=0) > min(len(block) - 1, 1)
    agrees: Mask = several & (total != 0) & np.isclose(row, total, rtol=1e-3, atol=0)
    return agrees


def _describes(block: Array, row: Array) -> bool:
    """Whether each number in `row` is a familiar statistic of its column, roughly rounded."""
    for column, value in zip(block.T, row, strict=True):
        if len(known := column[np.isfinite(column)]) < 2:
            return False
        spreads = known.std(), known.std(ddof=1)
        rounded = known.sum(), known.mean(), np.median(known), *spreads
        exact = known.min(), known.max(), len(known)
        if value not in exact and not np.isclose(value, rounded, rtol=0.02, atol=0).any():
            return False
    return True
