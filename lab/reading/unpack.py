"""The process that `workbook.py` starts.

In: a line of JSON with the limits, then the workbook. Out: a line of JSON, then CSV.
Any exit but 0 means that the workbook is too large.
"""

import csv
import datetime
import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetVisibleEnum,
)

from lab.reading.sheet_xml import is_ods, merged_in_ods, unsaved_formulas

_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_DAY_ZERO = datetime.datetime(1899, 12, 31)


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    if sys.platform == "linux":
        import resource

        cap = resource.getrlimit(resource.RLIMIT_AS)[1]
        memory = request["memory"] if cap < 0 else min(cap, request["memory"])
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put it on the disk
    try:
        answer, text = _convert(sys.stdin.buffer.read(), request)
    except PasswordError:
        answer, text = {"fault": "workbook_locked"}, ""
    except CalamineError as error:
        answer, text = {"fault": "workbook_size" if "limit" in str(error) else "workbook"}, ""
    sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n" + text.encode(errors="replace"))


def _convert(data: bytes, request: dict[str, Any]) -> tuple[dict[str, Any], str]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names, wanted = book.sheet_names, request["sheet"]
    load = partial(book.get_sheet_by_name, load_merged_cells=not is_ods(data))
    if wanted is None:
        sheet = _first_table(book, load)
    elif chosen := [name for i, name in enumerate(names, 1) if wanted in (name, f"@{i}")]:
        sheet = load(chosen[0])
    else:
        return {"fault": "sheet", "name": wanted, "sheets": names[:30]}, ""
    if sheet is None or not sheet.height:
        return {"fault": "empty_file"}, ""
    if sheet.width > request["columns"] + 1:
        return {"fault": "file_columns", "most": request["columns"]}, ""
    if sheet.height > 2.1 * request["rows"]:  # every other row may be blank
        return {"fault": "file_rows", "most": request["rows"]}, ""
    if sheet.height * sheet.width > request["cells"]:
        return {"fault": "file_cells", "most": request["cells"]}, ""

    text = io.StringIO()
    writer, written = csv.writer(text, lineterminator="\n"), 0
    for row in _rows(sheet, data):
        written += writer.writerow(map(_text, row) if row.count("") < len(row) else ())
        if written > request["text"]:
            sys.exit(1)
    return {"sheet": sheet.name, "sheets": names}, text.getvalue()


def _rows(sheet: Any, data: bytes) -> Iterator[list[Any]]:
    """A merged cell stands for each cell that it covers, and a formula with no value for itself."""
    spans = merged_in_ods(data, sheet.name) if is_ods(data) else sheet.merged_cell_ranges
    first, beginning = sheet.start[1], defaultdict(list)
    for (top, left), (bottom, right) in spans:
        # One that crosses the whole table is a title.
        if left >= first and not (left == first and right >= sheet.end[1]):
            beginning[top].append((bottom, left - first, min(right - first + 1, sheet.width)))
    formulas = unsaved_formulas(data, sheet.name)
    covering: list[tuple[int, int, int, Any]] = []
    for number, row in enumerate(sheet.iter_rows()):
        for column, formula in formulas.get(number, ()):
            if 0 <= column - first < len(row):
                row[column - first] = formula
        covering = [each for each in covering if each[0] >= number]
        covering += [
            (*each, row[each[1]]) for each in beginning.get(number, ()) if each[1] < len(row)
        ]
        for _, left, end, value in covering:
            row[left:end] = [value] * (end - left)
        yield row


def _first_table(book: CalamineWorkbook, load: Callable[[str], Any]) -> Any:
    """Passing over hidden sheets, and cover sheets with hardly a number on them."""
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    best, most = None, -1
    for name in shown:
        sheet = load(name)
        rows = islice(sheet.iter_rows(), 200) if sheet.height else ()
        numeric = sum(
            sum(map(bool, cells)) > 1 and any(re.match(r"\W*[0-9]", cell) for cell in cells)
            for cells in (list(map(_text, row)) for row in rows)
        )
        if numeric >= 5:
            return sheet
        if numeric > most:
            best, most = sheet, numeric
    return best


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A real number is not in doubt, and 1.2340 cannot be taken for 1,234.
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
    # A time of more than 24 hours, in a format without [h], arrives as a date in early 1900.
    if isinstance(value, datetime.datetime) and (value.year, value.month) == (1900, 1):
        value -= _DAY_ZERO
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(abs(value.total_seconds()), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".rstrip("0").rstrip(".")
        return f"-{clock}" if value.days < 0 else clock
    return str(value).replace("\r", " ").replace("\n", " ")
