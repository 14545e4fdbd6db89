"""Where the table is in the grid: below any titles, above any footers."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core import Rows
from lab.messages import Message, Refusal
from lab.reading.gaps import AMONG_NUMBERS, plain
from lab.reading.grid import Grid
from lab.table import tidy

Mask = NDArray[np.bool_]

_LOOK = 200  # rows looked at, from each end
# Loose on purpose: anything that starts as a number or a date does, but not "1st floor area".
_NUMBERISH = re.compile(
    r"(?:[A-Z]{0,3}[^\w]{1,5}|[A-Z]{3} ?)?\d[\d\W]*(?:[eE][-+]?\d+|T[\d:.+Z-]+)?"
    r"[^\d\s]{0,8}[23]?\)?"
    r"|\d{4}年.*日|(?:\d+[ -])?[A-Z][a-z]{2,8}\.?[ -](?:\d+,? )?\d{2,4}"
)
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|[^a-zA-Z\u4e00-\u9fff]+|.+/.+|sq\.? ?\w+|[kcmµ]?[mglsWVAJN]h?[²³23]?"
    r"|[°º][CF]|ft|in|lbs?|mph|hp|h|min|sec|years?|yrs?|days?|USD|EUR|GBP|.?元"
    r"|平方米|千克|公斤|厘米|[米克秒岁间个]"
)


@dataclass(frozen=True)
class Layout:
    names: list[str]  # empty for a column that the header does not name
    header_line: int  # 0 if there is no header
    cells: pd.DataFrame
    lines: Rows
    notes: list[Message]


@dataclass(frozen=True)
class _Look:
    """A few rows, with each cell classed as a number, other text, or neither."""

    rows: list[list[str]]
    numbers: Mask
    words: Mask
    filled: Mask
    widths: Rows  # up to each row's last cell that holds anything

    @property
    def width(self) -> int:
        return int(np.median(self.widths))


def find_layout(grid: Grid, header_row: int | None, missing: frozenset[str]) -> Layout:
    top, bottom = (_look(part, missing) for part in (grid.cells[:_LOOK], grid.cells[-_LOOK:]))
    numeric = top.numbers.sum(axis=0) >= np.maximum(top.words.sum(axis=0), 1)
    numeric &= (np.arange(len(numeric)) < top.width) | (top.numbers.sum(axis=0) > 2)
    if header_row is None:
        header, first = _find_header(top, numeric)
    else:
        first = int(np.searchsorted(grid.lines, header_row, side="right"))
        header = first - 1 if header_row else None
        if header is not None and (header < 0 or grid.lines[header] != header_row):
            raise Refusal("header_row", ("header_row",), line=header_row)
    end = max(len(grid.lines) - _footers(bottom, numeric), first)
    rows = np.arange(first, end)
    if not len(rows):
        raise Refusal("no_rows", ("header_row", "separator", "sheet"))

    names = [""] * grid.cells.shape[1]
    left_out = {"title": np.setdiff1d(np.arange(first), [] if header is None else [header])}
    if header is not None:
        names = _names(grid, header, rows)
        repeated = _equal_to(grid, header, rows)
        left_out["repeated_header"], rows = rows[repeated], rows[~repeated]
    left_out["other_table"], rows = _split_off_other_table(grid, rows, numeric, missing)
    left_out["short"], rows = _split_off_short(grid, rows)
    left_out["footer"] = np.arange(end, len(grid.lines))
    _refuse_long_rows(grid, header, rows)

    notes = [rows_note(why, grid.lines[found]) for why, found in left_out.items() if len(found)]
    if header is None:
        notes.append(Message("note.no_header"))
    line = 0 if header is None else int(grid.lines[header])
    unbroken = len(rows) and rows[-1] - rows[0] == len(rows) - 1  # then it need not be copied
    body = grid.cells[rows[0] : rows[-1] + 1] if unbroken else grid.cells.take(rows)
    return Layout(names, line, body.reset_index(drop=True), grid.lines[rows], notes)


def rows_note(why: str, lines: Rows) -> Message:
    """That these lines were left out, and why."""
    listed = [*map(str, lines[:6].tolist()), *["…"] * (len(lines) > 6)]
    return Message(f"note.rows.{why}", count=len(lines), lines=tuple(listed))


def _look(cells: pd.DataFrame, missing: frozenset[str]) -> _Look:
    rows: list[list[str]] = cells.to_numpy().tolist()
    marks = [[plain(cell[:60]) for cell in row] for row in rows]
    gaps = np.array([[mark in AMONG_NUMBERS or mark in missing for mark in row] for row in marks])
    numbers = np.array([[bool(_NUMBERISH.fullmatch(cell[:60])) for cell in row] for row in rows])
    filled = np.array([[bool(cell) for cell in row] for row in rows])
    widths = filled.shape[1] - filled[:, ::-1].argmax(axis=1)
    return _Look(rows, numbers, ~numbers & ~gaps, filled, widths)


def _find_header(top: _Look, numeric: Mask) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    filled = top.filled.sum(axis=1)
    wide = filled > np.median(filled) / 2
    if not numeric.any():
        return int(wide.argmax()), int(wide.argmax()) + 1
    words, numbers = top.words[:, numeric].sum(axis=1), top.numbers[:, numeric].sum(axis=1)
    data = wide & (numbers > words)
    settled = data & np.append(data[1:], True)  # one such row alone may be "Year, 2024"
    first = int((settled if settled.any() else data).argmax())

    candidates = [row for row in range(first) if wide[row] and words[row]]
    if not candidates:
        # The first row may name some of its columns by number, as in "Country, 2019, 2020".
        lone = int(data.argmax())
        if words[lone] or _numbered(top, lone, numeric):
            return lone, lone + 1
        return None, int((numbers > 0).argmax()) if not words[:lone].any() else lone

    def likelihood(row: int) -> tuple[int, ...]:
        too_wide = top.widths[row] - (top.rows[row][0] == "#") > top.widths[first:].max()
        return not too_wide, words[row], not _units(top, row), filled[row], row

    header = max(candidates, key=likelihood)
    units = [row for row in range(header + 1, first) if words[row] and not numbers[row]]
    return header, header + 1 + sum(row == header + 1 + i for i, row in enumerate(units))


def _units(top: _Look, row: int) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in top.rows[row] if cell)


def _numbered(top: _Look, row: int, numeric: Mask) -> bool:
    """Whether a row of numbers is a header: years in order, or 0, 1, 2 as pandas names columns."""
    named = numeric & top.filled[row]
    cells, *below = np.array(top.rows[row : row + 20])[:, named].tolist()
    if len(cells) < 2 or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in cells):
        return False
    values, others = list(map(int, cells)), [cell for each in below for cell in each]
    if values == list(range(len(values))):
        unlike = not top.filled[row, 0] or not any(cell.isdigit() for cell in others)
        return unlike or (len(values) > 2 and cells not in below)
    years = values == sorted(set(values)) and values[0] >= 1800 and values[-1] <= 2100
    like = sum(bool(re.fullmatch("(18|19|20)[0-9]{2}", cell)) for cell in others)
    return years and like < len(others) / 4


def _footers(bottom: _Look, numeric: Mask) -> int:
    """How many rows at the end hold no numbers where the table has them."""
    if not numeric.any():
        return 0
    words, numbers = bottom.words[:, numeric].sum(axis=1), bottom.numbers[:, numeric].sum(axis=1)
    sparse = bottom.filled.sum(axis=1) < np.median(bottom.filled.sum(axis=1))
    footer = ((numbers == 0) & (sparse | (words > 0))) | (sparse & (words >= numbers))
    wordy = bottom.words.sum(axis=1) > np.median(bottom.words.sum(axis=1))
    footer |= (bottom.widths > bottom.width) & wordy & (words > 0)  # a sentence, cut into cells
    return int(np.append(footer[::-1], False).argmin())


def _names(grid: Grid, header: int, rows: Rows) -> list[str]:
    names = [tidy(name)[:200] for name in grid.cells.iloc[header].tolist()]
    if (
        names[0] == "#"
        and grid.origin.separator == "space"
        and grid.widths[header] > grid.widths[rows[0]]
    ):
        return [*names[1:], ""]
    names[0] = re.sub(r"^# +(?=[a-z_]\w*$)", "", names[0])  # as NumPy writes a header
    own, usual = int(grid.widths[header]), int(np.median(grid.widths[rows]))
    if own == usual - 1 < len(names) and (grid.cells[own].take(rows) != "").mean() > 0.5:
        # R and pandas leave the name off a first column of row labels. If the first column
        # is not one, the header and the rows simply disagree.
        labels = grid.cells[0].take(rows)
        whole = labels.str.fullmatch(r"[0-9]{1,9}").all()
        counted = whole and (labels.iloc[0] in ("0", "1") or grid.origin.separator == "space")
        if labels.is_unique and (counted or not labels.str.match(r"[-+.0-9]").any()):
            return ["", *names[:-1]]
    if grid.origin.separator == "space" and own > usual:
        raise Refusal("header_width", ("header_row", "separator"), names=own, cells=usual)
    return names


def _equal_to(grid: Grid, header: int, rows: Rows) -> Mask:
    """Which rows say the header again, as in files that were joined end to end."""
    same = np.ones(len(rows), dtype=bool)
    for position, name in grid.cells.iloc[header].items():
        same &= (grid.cells[position] == name).to_numpy()[rows]
        if not same.any():
            break
    return same


def _split_off_other_table(
    grid: Grid, rows: Rows, numeric: Mask, missing: frozenset[str]
) -> tuple[Rows, Rows]:
    """After a blank line, a new header begins another table."""
    after_blank = rows[1:][np.diff(grid.lines)[rows[1:] - 1] > 1][:_LOOK]
    if len(after_blank) and numeric.any():
        # The new table may have a title of its own.
        near = np.intersect1d(np.union1d(after_blank, after_blank + 1), rows)
        look = _look(grid.cells.take(near), missing)
        words = look.words[:, numeric].sum(axis=1)
        heads = (words >= min(2, numeric.sum())) & ~look.numbers.any(axis=1)
        if (heads := heads & (look.filled.sum(axis=1) > 1)).any():
            start = after_blank[after_blank <= near[heads.argmax()]][-1]
            return rows[rows >= start], rows[rows < start]
    return rows[:0], rows


def _split_off_short(grid: Grid, rows: Rows) -> tuple[Rows, Rows]:
    """Between spaces an empty cell leaves no trace, so nobody can say which one is missing."""
    short = grid.widths[rows] < np.median(grid.widths[rows])
    return (rows[short], rows[~short]) if grid.origin.separator == "space" else (rows[:0], rows)


def _refuse_long_rows(grid: Grid, header: int | None, rows: Rows) -> None:
    """A separator inside a cell moves every later cell into the wrong column."""
    usual = int(np.median(grid.widths[rows]))
    width = usual if header is None else int(grid.widths[header])
    if header is not None and width == usual - 1 and not _names(grid, header, rows)[0]:
        width = usual
    spilt = (grid.cells.iloc[:, width:].take(rows) != "").any(axis=1).to_numpy()
    if spilt.any():
        row = rows[spilt.argmax()]
        line, cells = int(grid.lines[row]), int(grid.widths[row])
        raise Refusal("long_row", ("separator", "header_row"), line=line, cells=cells, wanted=width)
