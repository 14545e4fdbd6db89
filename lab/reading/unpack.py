"""The process that `workbook.py` starts.

In: a line of JSON with the limits, then the workbook. Out: a line of JSON, then CSV.
Any exit but 0 means that the workbook is too large.
"""

import csv
import io
import json
import re
import sys
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    if sys.platform == "linux":
        import resource

        cap = resource.getrlimit(resource.RLIMIT_AS)[1]
        memory = request["memory"] if cap < 0 else min(cap, request["memory"])
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put it on the disk
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        answer, text = _convert(book, request)
    except PasswordError:
        answer, text = {"fault": "workbook_locked"}, ""
    except CalamineError as error:
        answer, text = {"fault": "workbook_size" if "limit" in str(error) else "workbook"}, ""
    sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n" + text.encode(errors="replace"))


def _convert(book: CalamineWorkbook, request: dict[str, Any]) -> tuple[dict[str, Any], str]:
    names, wanted = book.sheet_names, request["sheet"]
    if wanted is None:
        sheet = _first_table(book)
    elif chosen := [name for i, name in enumerate(names, 1) if wanted in (name, f"@{i}")]:
        sheet = book.get_sheet_by_name(chosen[0])
    else:
        return {"fault": "sheet", "name": wanted, "sheets": names[:30]}, ""
    if sheet is None or not sheet.height:
        return {"fault": "empty_file"}, ""
    if sheet.width > request["columns"] + 1:
        return {"fault": "file_columns", "most": request["columns"]}, ""
    if sheet.height > 2.1 * request["rows"]:  # every other row may be blank
        return {"fault": "file_rows", "most": request["rows"]}, ""

    text = io.StringIO()
    writer, written = csv.writer(text, lineterminator="\n"), 0
    for row in sheet.iter_rows():
        written += writer.writerow(map(_text, row))
        if written > request["text"]:
            sys.exit(1)
    return {"sheet": sheet.name, "sheets": names}, text.getvalue()


def _first_table(book: CalamineWorkbook) -> Any:
    """Passing over hidden sheets, and cover sheets with hardly a number on them."""
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    best, most = None, -1
    for name in shown:
        sheet = book.get_sheet_by_name(name)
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
    return str(value).replace("\r", " ").replace("\n", " ")


if __name__ == "__main__":
    main()
