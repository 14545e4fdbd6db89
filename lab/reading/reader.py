"""From the bytes of a file to a table that is ready to fit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast, get_args

import numpy as np

from lab.messages import Message, Refusal
from lab.queues import in_turn
from lab.reading.arff import arff_as_csv, is_arff
from lab.reading.cells import Cells, examine
from lab.reading.columns import MOST_LEVELS, Conventions, guessed_type, typed
from lab.reading.counters import counts_rows
from lab.reading.grid import split
from lab.reading.layout import Layout, find_layout, rows_note
from lab.reading.options import MOST_BYTES, MOST_ROWS, Options, Progress
from lab.reading.separators import separated
from lab.reading.text import decoded
from lab.reading.totals import summary_rows
from lab.reading.workbook import is_workbook, sheet_as_csv
from lab.settings import MOST_COLUMNS
from lab.table import Column, ColumnType, Origin, Table

_PREVIEW = 6
_HEAVY_TEXT = 250_000  # characters; padded out, even this many can take much memory


def read_table(name: str, data: bytes, options: Options, progress: Progress) -> Table:
    """Raises a `Refusal` that names the cause if the file holds no table."""
    if len(data) > MOST_BYTES:
        raise Refusal("file_size", most=MOST_BYTES // 2**20)
    progress(0)
    separator, nominal = options.separator, frozenset[str]()
    if is_workbook(data):
        (text, origin), separator = sheet_as_csv(data, options.sheet), "comma"
    else:
        text, origin = decoded(data, options.encoding)
        if is_arff(text):
            (text, nominal), separator = arff_as_csv(text), "comma"
    with in_turn(share=len(text) / _HEAVY_TEXT, queue="reading"):
        source = separated(text, separator)
        if not origin.sheets:
            origin = replace(origin, separator=source.separator)
        layout = find_layout(split(source), options.header_row, options.gap_marks)
        del text, source  # they are as large as the file
        progress(0.5)
        return _table(name, layout, origin, options, nominal, progress)


def _table(
    name: str,
    layout: Layout,
    origin: Origin,
    options: Options,
    nominal: frozenset[str],
    progress: Progress,
) -> Table:
    body, notes = layout.cells, [*_origin_notes(origin), *layout.notes]
    used = [i for i, header in enumerate(layout.names) if header or (body[i] != "").any()]
    if len(used) > MOST_COLUMNS:
        raise Refusal("file_columns", most=MOST_COLUMNS)
    names = dict(zip(used, _distinct([layout.names[i] for i in used]), strict=True))

    examined = [examine(names[i], body[i], options.gap_marks) for i in used]
    progress(0.75)
    summaries = summary_rows(examined, len(body))
    notes += [rows_note(why, layout.lines[rows]) for why, rows in summaries.items() if rows.any()]
    if (totals := summaries["total"]).any():
        body = body[~totals].reset_index(drop=True)
        examined = [examine(names[i], body[i], options.gap_marks) for i in used]
    if len(body) > MOST_ROWS:
        raise Refusal("file_rows", most=MOST_ROWS)

    outline = [Column(names[i], "text", np.zeros(0), aliases=layout.aliases[i]) for i in used]
    declared: dict[str, ColumnType] = {
        each.name: "category"
        for each in examined
        if each.name in nominal and each.present.nunique() <= MOST_LEVELS
    }
    declared |= _chosen_types(Table(name, tuple(outline), origin=origin), options)
    kinds = [declared.get(each.name) or guessed_type(each, options) for each in examined]
    usual = _conventions(examined, kinds, origin)
    columns = []
    for i, cells, kind in zip(used, examined, kinds, strict=True):
        column, assumed = typed(cells, kind, options, usual, declared=cells.name in declared)
        counts = kind == "number" and counts_rows(
            layout.names[i], column.values, first=i == used[0], headed=bool(layout.header_line)
        )
        column = replace(column, row_number=counts == "surely", consecutive=counts == "maybe")
        columns.append(replace(column, aliases=layout.aliases[i]))
        notes += assumed

    top = body[:_PREVIEW].to_numpy(object)[:, used]
    preview = tuple(tuple(text[:40] for text in row) for row in top)
    origin = replace(origin, header_line=layout.header_line, preview=preview)
    return Table(name, tuple(columns), notes=tuple(notes), origin=origin)


def _origin_notes(origin: Origin) -> list[Message]:
    if origin.assumed:
        return [Message("note.encoding", encoding=origin.encoding)]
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


def _chosen_types(outline: Table, options: Options) -> dict[str, ColumnType]:
    """The user's `COLUMN=TYPE` entries, by column name."""
    chosen = {}
    for entry in options.types:
        reference, _, kind = entry.rpartition("=")
        if kind not in get_args(ColumnType):
            raise Refusal("type", ("types",), given=entry, types=get_args(ColumnType))
        chosen[outline.column(reference, "types").name] = cast(ColumnType, kind)
    return chosen


def _conventions(examined: list[Cells], kinds: list[ColumnType], origin: Origin) -> Conventions:
    """What every clear column does; for decimals, failing that, a hint from the separator."""
    marks = {mark for each in examined if each.numeric_share > 0.5 for mark in each.amounts.marks}
    decimal = None if marks else f"{origin.separator}_separated"
    if len(marks) == 1 and not origin.sheets:  # a workbook's real numbers say nothing of its text
        decimal = marks.pop()
    dated = (each for each, kind in zip(examined, kinds, strict=True) if kind == "date")
    orders = {each.dates.order for each in dated} - {None}
    return Conventions(decimal, orders.pop() if len(orders) == 1 else None)
