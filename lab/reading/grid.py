"""A file as a grid of text cells."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core import Rows
from lab.messages import Refusal
from lab.reading.options import MOST_ROWS
from lab.reading.separators import Separated
from lab.settings import MOST_CELLS, MOST_COLUMNS

LONGEST_CELL = csv.field_size_limit()
_MARGIN = 1000  # rows beyond the limit that may yet turn out to be titles and footers
_MOST_LINES = 6 * MOST_ROWS  # blank lines and line breaks in cells count here
_WIDEST = MOST_COLUMNS + 1  # the first may be empty


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank. `lines` numbers them as an editor would, from 1."""

    cells: pd.DataFrame
    lines: Rows
    widths: Rows  # how many cells each row had, before short ones were padded
    aligned: bool  # spaces separate the cells, so an empty one may leave no trace


def split(source: Separated) -> Grid:
    text, delimiter = _tidied(source.text, source.delimiter), source.delimiter
    data = text.encode(errors="replace")
    lines = _filled_lines(data)
    tables, numbers = _records(data, delimiter, source.width)
    if len(numbers) != len(lines):
        lines = _first_lines(text, delimiter)
    if len(lines) != len(numbers):
        raise Refusal("quote", ("separator",), line=int(lines[-1]))

    # `tables` hold the records by width, widest first; `numbers` say where each was in the file.
    filled = np.flatnonzero(np.concatenate([_hold_anything(table) for table in tables]))
    order = filled[np.argsort(numbers[filled], kind="stable")]
    widths = np.repeat([table.num_columns for table in tables], list(map(len, tables)))[order]
    lines = lines[numbers[order]]
    if len(order) > MOST_ROWS + _MARGIN:
        raise Refusal("file_rows", most=MOST_ROWS)
    if len(order) * widths.max(initial=0) > MOST_CELLS:
        raise Refusal("file_cells", most=MOST_CELLS)
    if not len(order):
        raise Refusal("empty_file", ("sheet",))

    untouched = len(tables) == 1 and len(order) == len(numbers)
    columns = {}
    for position in range(widths.max()):
        cells = pa.chunked_array(
            [table[position].chunk(0) for table in tables if position < table.num_columns]
        )
        if not untouched:  # a row that is too short for this column gets an empty cell
            cells = cells.take(pa.array(order, mask=order >= len(cells))).fill_null("")
        sizes = pc.binary_length(cells)
        if pc.max(sizes).as_py() > LONGEST_CELL and (row := _too_long(cells)) >= 0:
            raise Refusal("long_cell", line=int(lines[row]), most=LONGEST_CELL)
        columns[position] = pd.Series(pc.utf8_trim_whitespace(cells), dtype="str")
    return Grid(pd.DataFrame(columns, copy=False), lines, widths, source.separator == "space")


def _tidied(text: str, delimiter: str) -> str:
    """Without padding outside quotes, or the empty rows that spreadsheets save at the end."""
    end = len(text.rstrip(f"{delimiter} \n"))
    if not end:
        raise Refusal("empty_file", ("sheet",))
    if 0 <= (last := text.find("\n", end)) < len(text) - 1:
        text = text[:last]
    if '"' in text and delimiter != " ":
        if ' "' in text:
            text = re.sub(rf'(?<![^{delimiter}\n]) +"', '"', text)
        if '" ' in text:
            text = re.sub(rf'(?<=[^"{delimiter}\n])" +(?![^{delimiter}\n])', '"', text)
    # After an open quote, this last line would be part of the cell.
    return text + "\n " if '"' in text else text


def _filled_lines(data: bytes) -> Rows:
    if data.count(b"\n") > _MOST_LINES:
        raise Refusal("file_rows", most=MOST_ROWS)
    breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    return np.flatnonzero(np.diff(breaks, prepend=-1, append=len(data)) > 1) + 1


def _records(data: bytes, delimiter: str, width: int) -> tuple[list[pa.Table], Rows]:
    """Tables of the records of each width, and the number of each record, from 0."""
    others: defaultdict[int, dict[int, str]] = defaultdict(dict)

    def set_aside(row: Any) -> str:
        others[row.actual_columns][row.number - 1] = row.text
        return "skip"

    usual = _parsed(data, delimiter, min(width, _WIDEST), set_aside)
    # Spreadsheets export every column that was ever formatted, up to thousands.
    for count in [count for count in others if count > _WIDEST]:
        for number, text in others.pop(count).items():
            if not text.endswith(delimiter * (count - _WIDEST)):
                raise Refusal("file_columns", ("separator",), most=MOST_COLUMNS)
            others[_WIDEST][number] = text[: _WIDEST - count]
    aside = [number for texts in others.values() for number in texts]
    groups = [(usual, np.delete(np.arange(len(usual) + len(aside)), aside))]
    for count, texts in others.items():
        joined = "\n".join(texts.values()).encode()
        groups.append((_parsed(joined, delimiter, count, lambda _: "skip"), np.array(list(texts))))
    tables, numbers = zip(
        *sorted((each for each in groups if len(each[1])), key=lambda each: -each[0].num_columns),
        strict=True,
    )
    return list(tables), np.concatenate(numbers)


def _parsed(data: bytes, delimiter: str, width: int, otherwise: Any) -> pa.Table:
    names = list(map(str, range(width)))
    return pa.csv.read_csv(
        pa.BufferReader(data),
        pa.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        pa.csv.ParseOptions(
            delimiter=delimiter, newlines_in_values=True, invalid_row_handler=otherwise
        ),
        pa.csv.ConvertOptions(
            check_utf8=False, column_types=dict.fromkeys(names, pa.large_string())
        ),
    ).combine_chunks()


def _first_lines(text: str, delimiter: str) -> Rows:
    """Where each record begins, if cells hold line breaks. An open quote looks just the same."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    lines, line = [], 1
    try:
        for row in reader:
            if row:
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error) and reader.line_num == line:
            raise Refusal("long_cell", line=line, most=LONGEST_CELL) from None
        raise Refusal("quote", ("separator",), line=line) from None
    return np.array(lines)


def _hold_anything(table: pa.Table) -> np.typing.NDArray[np.bool_]:
    blank = np.arange(len(table))
    for column in table.columns:
        cells = column if len(blank) == len(table) else column.take(blank)
        blank = blank[pc.equal(pc.utf8_trim_whitespace(cells), "").to_numpy()]
        if not len(blank):
            break
    filled = np.ones(len(table), dtype=bool)
    filled[blank] = False
    return filled


def _too_long(cells: pa.ChunkedArray) -> int:
    return int(pc.index(pc.greater(pc.utf8_length(cells), LONGEST_CELL), True).as_py())
