"""From the bytes of a file to a table that is ready to fit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast, get_args

import numpy as np

from lab.messages import Message, Refusal
from lab.reading.columns import Cells, counts_rows, examine, typed
from lab.reading.gaps import plain
from lab.reading.grid import read_grid
from lab.reading.layout import find_layout, rows_note
from lab.reading.options import MOST_ROWS, Options, Progress
from lab.reading.totals import summary_rows
from lab.settings import MOST_COLUMNS
from lab.table import Column, ColumnType, Origin, Table

_PREVIEW = 6


def read_table(name: str, data: bytes, options: Options, progress: Progress) -> Table:
    """Raises a `Refusal` that names the cause if the file holds no table."""
    grid = read_grid(data, options, lambda share: progress(share / 2))
    missing = frozenset(map(plain, options.missing))
    layout = find_layout(grid, options.header_row, missing)
    body, notes = layout.cells, [*_sheet_note(grid.origin), *layout.notes]
    used = [i for i, header in enumerate(layout.names) if header or (body[i] != "").any()]
    if len(used) > MOST_COLUMNS:
        raise Refusal("file_columns", most=MOST_COLUMNS)
    if not len(body):
        raise Refusal("no_rows", ("header_row", "separator", "sheet"))
    headers = [layout.names[i] for i in used]

    examined = []
    for position, title in zip(used, _distinct(headers), strict=True):
        examined.append(examine(title, body[position], missing))
        progress((1 + len(examined) / len(used)) / 2)
    if (totals := summary_rows(examined)).any():
        notes.append(rows_note("total", layout.lines[totals]))
        examined = [each.without(totals) for each in examined]
    if len(examined[0].texts) > MOST_ROWS:
        raise Refusal("file_rows", most=MOST_ROWS)

    chosen = _chosen_types(name, examined, options)
    convention = _convention(examined, grid.origin)
    columns = []
    for position, (header, cells) in enumerate(zip(headers, examined, strict=True)):
        column, assumed = typed(cells, chosen.get(cells.name), options, convention)
        # With no name to go by, only a first column that counts from 0 or 1 is a row number.
        nameless = not layout.header_line
        may_count = column.type == "number" and (bool(header) or position == 0)
        if may_count and not (nameless and len(used) < 3):
            column = replace(
                column, row_number=counts_rows(header, column.values, strictly=nameless)
            )
        columns.append(column)
        notes += assumed

    preview = tuple(zip(*(each.texts[:_PREVIEW].str[:40] for each in examined), strict=True))
    origin = replace(grid.origin, header_line=layout.header_line, preview=preview)
    return Table(name, tuple(columns), notes=tuple(notes), origin=origin)


def _sheet_note(origin: Origin) -> list[Message]:
    others = tuple(name for name in origin.sheets if name != origin.sheet)
    return [Message("note.sheet", name=origin.sheet, others=others[:10])] if others else []


def _distinct(headers: Sequence[str]) -> list[str]:
    """A name for each column, no two alike and none like the `@n` of a link."""
    names: dict[str, None] = {}
    for position, header in enumerate(headers, 1):
        name = base = header or f"column_{position}"
        copy = 1
        while name in names or re.fullmatch(r"@[0-9]+", name):
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)


def _chosen_types(name: str, examined: list[Cells], options: Options) -> dict[str, ColumnType]:
    """The user's `COLUMN=TYPE` entries, by column name."""
    outline = Table(name, tuple(Column(each.name, "text", np.zeros(0)) for each in examined))
    chosen = {}
    for entry in options.types:
        reference, _, kind = entry.rpartition("=")
        if kind not in get_args(ColumnType):
            raise Refusal("type", ("types",), given=entry, types=get_args(ColumnType))
        chosen[outline.column(reference, "types").name] = cast(ColumnType, kind)
    return chosen


def _convention(examined: list[Cells], origin: Origin) -> str | None:
    """The decimal mark that every clear column uses; failing that, a hint from the separator."""
    marks = {mark for each in examined if each.numeric_share > 0.5 for mark in each.amounts.marks}
    if len(marks) == 1 and not origin.sheets:  # a workbook's real numbers say nothing of its text
        return marks.pop()
    return None if marks else f"{origin.separator}_separated"
