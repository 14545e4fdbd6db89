"""Where the table is in the grid: below any titles, above any footers, beside other tables."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import Rows
from lab.messages import Message, Refusal, listing
from lab.reading.glance import Kind
from lab.reading.grid import Grid
from lab.reading.header import Header, find_header, names_in, without_lead_in
from lab.reading.look import Look, Mask, look_at

_REMARK = re.compile(r"^[^\w'\"]|[:：]|[.。]$")  # a label has none of these


@dataclass(frozen=True)
class Layout:
    names: list[str]  # empty for a column that the header does not name
    aliases: list[tuple[str, ...]]
    header_line: int  # 0 if there is no header
    cells: pd.DataFrame
    lines: Rows
    notes: list[Message]


def find_layout(grid: Grid, header_row: int | None, missing: frozenset[str]) -> Layout:
    """`header_row` is the line that the user says holds the header, or 0 for none."""
    first = int(np.searchsorted(grid.lines, header_row or 0))
    if header_row and header_row not in grid.lines[first : first + 1]:
        raise Refusal("header_row", ("header_row",), line=header_row)
    everything = look_at(grid, first, missing)
    look, end = _main_table(everything, len(grid.lines), first_one=bool(header_row))
    if header_row is None:
        header = find_header(look, grid.aligned)
    else:
        header = Header(1, (0,), (0,)) if header_row else Header(int((look.values > 0).argmax()))
    body = look[header.start :]
    if not len(body.rows):
        raise Refusal("no_rows", ("header_row", "separator", "sheet"))
    foot = _footer(body, end)
    rows, heading = np.arange(body.rows[0], foot), look.rows[list(header.rows)]

    others = everything.data & (everything.rows < look.rows[0])
    above = look.rows[0] if others.sum() > 1 else 0
    left_out = {
        "title": np.setdiff1d(np.arange(above, body.rows[0]), heading),
        "header": heading if len(heading) > 1 else heading[:0],
        "other_table": np.r_[:above, end : len(grid.lines)],
        "footer": np.arange(foot, end),
    }
    repeated = _repeating(grid, heading, rows, body.numeric)
    left_out["repeated_header"], rows = rows[repeated], rows[~repeated]
    if not len(rows):
        raise Refusal("no_rows", ("header_row", "separator", "sheet"))
    usual = int(np.median(grid.widths[rows]))
    # Between spaces an empty cell leaves no trace, so nobody can say which one is missing.
    short = (grid.widths[rows] < usual) & grid.aligned
    left_out["short"], rows = rows[short], rows[~short]

    notes = [rows_note(why, grid.lines[found]) for why, found in left_out.items() if len(found)]
    if header.best:
        main = look.rows[header.best[-1]]
        names, aliases = names_in(look, header)
        names, width = _over_columns(grid, names, int(grid.widths[heading].max()), rows, usual)
        line = int(grid.lines[main])
    else:
        names, aliases, width, line = [""] * grid.cells.shape[1], [], usual, 0
        notes.append(Message("note.no_header"))
    _refuse_long_rows(grid, rows, width)
    if len(heading) < 2:
        aliases = [()] * len(names)
    unbroken = rows[-1] - rows[0] == len(rows) - 1  # then it need not be copied
    cells = grid.cells[rows[0] : rows[-1] + 1] if unbroken else grid.cells.take(rows)
    return Layout(names, aliases, line, cells.reset_index(drop=True), grid.lines[rows], notes)


def rows_note(why: str, lines: Rows) -> Message:
    """What was done with these lines, and why."""
    listed = listing(list(map(str, lines[:7].tolist())), 6)
    return Message(f"note.rows.{why}", count=len(lines), lines=listed)


def _main_table(look: Look, count: int, *, first_one: bool) -> tuple[Look, int]:
    """Of the tables that stand one above another, the longest; and the grid row after its last."""
    starts, known, last_value, between = [0], set[tuple[str, ...]](), 0, 0
    for row in range(len(look.rows)):
        if look.data[row]:
            last_value, between = row, between + 1
        elif _could_head(look, row):
            wording, parted = look.wording(row), look.apart[last_value + 1 : row + 1].any()
            # With no blank line to show it, only a full set of new names begins a table.
            complete = len(set(wording) - {""}) == look.words[row] == len(wording) > 1
            if wording not in known and between and (parted or (complete and between > 1)):
                starts.append(last_value + 1)
                known, between = set(), 0
            known.add(wording)
    ends = [*starts[1:], len(look.rows)]
    bounds = np.append(look.rows, count)
    sizes = [
        bounds[end] - bounds[start] - np.count_nonzero(~look.data[start:end])
        for start, end in zip(starts, ends, strict=True)
    ]
    chosen = 0 if first_one else int(np.argmax(sizes))
    if not any(sizes[chosen + 1 :]):  # words with no data below them are only a footer
        ends[chosen] = ends[-1]
    return look[starts[chosen] : ends[chosen]], int(bounds[ends[chosen]])


def _could_head(look: Look, row: int) -> bool:
    words = look.kinds[row] == Kind.WORD
    enough = look.words[row] >= min(2, look.numeric.sum()) and words.sum() > 1
    return bool(enough and look.words[row] and not look.values[row])


def _footer(body: Look, end: int) -> int:
    """The grid row at which remarks begin below the data. A row that only has gaps is a row."""
    if not body.data.any():
        return end
    width = np.median(body.sizes[body.data])
    wordy = (body.kinds == Kind.WORD).sum(axis=1)
    spills = (body.widths > width) & (body.words > 0) & (wordy > np.median(wordy))
    last = int(np.flatnonzero(body.data & ~spills).max(initial=0))
    for row in range(last + 1, len(body.rows)):
        opening = int(body.filled[row].argmax())
        prose = body.numeric[opening] and body.kinds[row, opening] == Kind.WORD
        lone = body.filled[row].sum() < np.median(body.filled[body.data].sum(axis=1))
        remark = lone and not body.values[row] and _REMARK.search(body.texts[row, opening])
        if (
            spills[row]
            or body.apart[row]
            or remark
            or (prose and body.words[row] > body.values[row])
        ):
            return int(body.rows[row])
    return end


def _repeating(grid: Grid, heading: Rows, rows: Rows, numeric: Mask) -> Mask:
    """Which rows say the header again, as in files that were joined end to end."""
    found = np.zeros(len(rows), dtype=bool)
    for row in heading:
        names = grid.cells.iloc[row]
        named = names[numeric & (names != "")] if numeric.any() else names
        # A header of numbers could be a row by chance, but not in every column.
        named = names if named.str.match(r"\W*\d").all() else named
        same = np.ones(len(rows), dtype=bool)
        for position, name in named.items():
            same &= (grid.cells[position] == name).to_numpy()[rows]
            if not same.any():
                break
        found |= same
    return found


def _over_columns(
    grid: Grid, names: list[str], own: int, rows: Rows, usual: int
) -> tuple[list[str], int]:
    """The `own` names of the header, each over its column; and the table's width."""
    names = without_lead_in(names, spare=grid.aligned and own > usual)
    if grid.aligned and any(names[usual:]):
        raise Refusal("header_width", ("header_row", "separator"), names=own, cells=usual)
    if own == usual - 1 < len(names) and (grid.cells[own].take(rows) != "").mean() > 0.5:
        # R and pandas leave the name off a first column of row labels. If the first column
        # is not one, the header and the rows simply disagree.
        labels = grid.cells[0].take(rows)
        whole = labels.str.fullmatch(r"[0-9]{1,9}").all()
        counted = whole and (labels.iloc[0] in ("0", "1") or grid.aligned)
        if labels.is_unique and (counted or not labels.str.match(r"[-+.0-9]").any()):
            return ["", *names[:-1]], usual
    return names, own


def _refuse_long_rows(grid: Grid, rows: Rows, width: int) -> None:
    """A separator inside a cell moves every later cell into the wrong column."""
    long = rows[grid.widths[rows] > width]
    spilt = (grid.cells.iloc[:, width:].take(long) != "").any(axis=1).to_numpy()
    if spilt.any():
        row = long[spilt.argmax()]
        line, cells = int(grid.lines[row]), int(grid.widths[row])
        extra = next(filter(None, grid.cells.iloc[row, width:]))[:30]
        blame = ("separator", "header_row")
        raise Refusal("long_row", blame, line=line, cells=cells, wanted=width, extra=extra)
