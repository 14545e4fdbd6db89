"""A file as a grid of text cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress, islice

import chardet
import clevercsv
import numpy as np
import pandas as pd
import pyarrow as pa

from core import Rows
from lab.messages import Refusal
from lab.reading.options import MOST_BYTES, MOST_ROWS, Options, Progress
from lab.reading.workbook import is_workbook, sheet_as_csv
from lab.settings import MOST_COLUMNS, SEPARATORS
from lab.table import Origin

_LIKELY = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
_MARGIN = 1000  # rows beyond the limit that may yet turn out to be titles and footers
_MOST_CELLS = 30_000_000  # more than fit in the largest file, unless short rows are padded out
_CHUNK_CELLS = 100_000  # so many are Python strings at once; the rest are packed


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank. `lines` numbers them as an editor would, from 1."""

    cells: pd.DataFrame
    lines: Rows
    widths: Rows  # how many cells each row had, before short ones were padded
    origin: Origin


def read_grid(data: bytes, options: Options, progress: Progress) -> Grid:
    if len(data) > MOST_BYTES:
        raise Refusal("file_size", most=MOST_BYTES // 2**20)
    if is_workbook(data):
        text, origin = sheet_as_csv(data, options.sheet)
        return _split(text, ",", origin, progress)
    text, encoding = _decoded(data, options.encoding)
    separator = options.separator or _separator(text)
    delimiter = SEPARATORS[separator]
    if separator == "space":
        text, delimiter = _unaligned(text)
    elif '" ' in text:  # padding after a closing quote is no fault worth refusing
        text = re.sub(rf'(?m)(?<=[^"{delimiter}\n])" +(?=[{delimiter}]|$)', '"', text)
    return _split(text, delimiter, Origin(encoding=encoding, separator=separator), progress)


def _decoded(data: bytes, chosen: str | None) -> tuple[str, str]:
    found = chardet.detect(data, include_encodings=_LIKELY, max_bytes=max(len(data), 1))["encoding"]
    if not (encoding := chosen or found):
        raise Refusal("not_text")
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise Refusal("encoding", ("encoding",), encoding=encoding) from None
    if "\0" in text:
        raise Refusal("not_text", ("encoding",))
    text = text.strip("\ufeff\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return text, encoding.lower()


def _separator(text: str) -> str:
    opening = [re.sub(" +", " ", line.strip(" ")) for line in text[:40_000].split("\n")[:80]]
    lines = [line for line in opening if line.strip()]
    if not lines:
        return "comma"
    candidates = _candidates(lines)
    # The later lines of the opening are the least likely to be titles.
    dialect = clevercsv.Detector().detect("\n".join(lines[-40:]), candidates)
    found = dialect.delimiter if dialect and dialect.delimiter else candidates[0]
    return next((name for name, mark in SEPARATORS.items() if mark == found), "comma")


def _candidates(lines: list[str]) -> list[str]:
    """The marks that could separate cells. A comma inside numbers is as regular as one between
    them, but the header has no such comma."""
    marks = list(SEPARATORS.values())
    numeric = [bool(re.search(r"(?<![^\W_])[0-9]", line)) for line in lines]
    data = list(compress(lines, numeric)) or lines
    common = [mark for mark in marks if sum(mark in line for line in data) > len(data) / 2]
    headers = [
        line for line, own, below in zip(lines, numeric, numeric[1:], strict=False) if below > own
    ]
    if shared := [mark for mark in common if headers and mark in headers[0]]:
        return shared
    if all(re.fullmatch(r"-?[0-9]+(,[0-9]+)?( -?[0-9]+(,[0-9]+)?)+", line) for line in data):
        return [" "]
    return common or marks


def _unaligned(text: str) -> tuple[str, str]:
    """Space-aligned text with one delimiter between cells, and that delimiter.

    If wide gaps alone cut every line alike, single spaces belong to the cells: `New York`.
    """
    text = re.sub(r"(?m)^[ \t]+|(?<![ \t])[ \t]+$", "", text)
    counts = [len(re.split(r"\s{2,}|\t", line)) for line in text[:40_000].split("\n")[:80] if line]
    usual = max(set(counts), key=counts.count, default=1)
    if usual > 1 and counts.count(usual) > 0.8 * len(counts):
        numbers_touch = re.search(r"[0-9] (?![0-9]{3}\b)-?[0-9.]", text[text.find("\n") :])
        if not numbers_touch:
            return re.sub(r"[ \t]{2,}", "\t", text), "\t"
    return re.sub(r"[ \t]+", " ", text), " "


def _split(text: str, delimiter: str, origin: Origin, progress: Progress) -> Grid:
    records = _records(text, delimiter)
    chunks, lines, widths = [], list[int](), list[int]()
    total, widest = text.count("\n") + 1, 1
    while chunk := list(islice(records, min(_CHUNK_CELLS // widest, 10 * len(lines) + 10))):
        numbers, rows, counts = zip(*chunk, strict=True)
        lines += numbers
        widths += counts
        widest = max(widest, *map(len, rows))
        if len(lines) > MOST_ROWS + _MARGIN:
            raise Refusal("file_rows", most=MOST_ROWS)
        if len(lines) * widest > _MOST_CELLS:
            raise Refusal("file_cells", most=_MOST_CELLS)
        chunks.append(pa.array(list(chain.from_iterable(rows)), pa.string()))
        progress(lines[-1] / total)
    if not chunks:
        raise Refusal("empty_file", ("sheet",))
    # Every cell in one run, and a last, empty one for short rows to be padded with.
    packed = pa.concat_arrays([*chunks, pa.array([""])])
    chunks.clear()
    kept = np.minimum(widths, MOST_COLUMNS + 1)
    starts = np.cumsum(kept) - kept
    places = (np.where(i < kept, starts + i, len(packed) - 1) for i in range(widest))
    columns = (pd.Series(packed.take(each), dtype="str").str.strip() for each in places)
    return Grid(pd.DataFrame(dict(enumerate(columns))), np.array(lines), np.array(widths), origin)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str], int]]:
    """Each row that holds anything: its line, its cells, and how many it had."""
    source = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(row) and not "".join(row).isspace():
                # Spreadsheets export every column that was ever formatted, up to thousands.
                if len(row) > MOST_COLUMNS + 1 and any(row[MOST_COLUMNS + 1 :]):
                    raise Refusal("file_columns", ("separator",), most=MOST_COLUMNS)
                yield line, row[: MOST_COLUMNS + 1], len(row)
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal("quote", ("separator",), line=line) from None
