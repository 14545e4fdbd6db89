"""A file as a grid of text cells."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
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
_BLOCK = 2**20  # bytes; the parser is quickest when it can use the same memory again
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
    lines, longest = _filled_lines(data)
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
        wide_enough = (table for table in tables if position < table.num_columns)
        chunks = [chunk for table in wide_enough for chunk in table[position].chunks]
        cells = pa.chunked_array(map(_trimmed, chunks))
        if not untouched:  # a row that is too short for this column gets an empty cell
            cells = cells.take(pa.array(order, mask=order >= len(cells))).fill_null("")
        if longest > LONGEST_CELL and (row := _too_long(cells)) >= 0:
            raise Refusal("long_cell", line=int(lines[row]), most=LONGEST_CELL)
        columns[position] = pd.Series(cells, dtype="str")
    return Grid(pd.DataFrame(columns, copy=False), lines, widths, source.separator == "space")


def _tidied(text: str, delimiter: str) -> str:
    """Without padding outside quotes, or the empty rows that spreadsheets save at the end."""
    blank = f"{delimiter} \n"
    if not text[text.rfind("\n", 0, -1) + 1 :].strip(blank):
        end = len(text.rstrip(blank))
        if not end:
            raise Refusal("empty_file", ("sheet",))
        text = text[: text.index("\n", end)]
    if '"' in text and delimiter != " ":
        if ' "' in text:
            text = re.sub(rf'(?<![^{delimiter}\n]) +"', '"', text)
        if '" ' in text:
            text = re.sub(rf'(?<=[^"{delimiter}\n])" +(?![^{delimiter}\n])', '"', text)
    # After an open quote, this last line would be part of the cell.
    return text + "\n " if '"' in text else text


def _filled_lines(data: bytes) -> tuple[Rows, int]:
    """The numbers of the lines that are not empty, and the length of the longest."""
    if data.count(b"\n") > _MOST_LINES:
        raise Refusal("file_rows", most=MOST_ROWS)
    breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    lengths = np.diff(breaks, prepend=-1, append=len(data)) - 1
    return np.flatnonzero(lengths) + 1, int(lengths.max())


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
    read = partial(
        pa.csv.read_csv,
        parse_options=pa.csv.ParseOptions(
            delimiter=delimiter, newlines_in_values=True, invalid_row_handler=otherwise
        ),
        convert_options=pa.csv.ConvertOptions(
            check_utf8=False, column_types=dict.fromkeys(names, pa.large_string())
        ),
    )
    in_blocks = partial(pa.csv.ReadOptions, column_names=names, use_threads=False)
    try:
        return read(pa.BufferReader(data), in_blocks(block_size=_BLOCK * (1 + width // 50)))
    except pa.ArrowInvalid:  # a record is longer than a block
        return read(pa.BufferReader(data), in_blocks(block_size=len(data) + 1))


def _trimmed(cells: pa.Array) -> pa.Array:
    """Most chunks of a large file have no space of any kind, and need no copy."""
    characters = np.frombuffer(cells.buffers()[2], np.int8)  # beyond ASCII is negative
    return cells if characters.min(initial=127) > ord(" ") else pc.utf8_trim_whitespace(cells)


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
        blank = blank[pc.equal(pa.chunked_array(map(_trimmed, cells.chunks)), "").to_numpy()]
        if not len(blank):
            break
    filled = np.ones(len(table), dtype=bool)
    filled[blank] = False
    return filled


def _too_long(cells: pa.ChunkedArray) -> int:
    return int(pc.index(pc.greater(pc.utf8_length(cells), LONGEST_CELL), True).as_py())
