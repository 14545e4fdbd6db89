"""A sheet of an xlsx, xls or ods workbook, as CSV text.

A workbook of a few kilobytes can describe billions of cells, and running out of memory
inside the library would end the server. So a process of its own unpacks it, within limits.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from lab.messages import Refusal
from lab.reading.options import MOST_BYTES, MOST_ROWS
from lab.settings import MOST_COLUMNS
from lab.table import Origin

_MOST_UNPACKED = 10 * MOST_BYTES
_MOST_TEXT = 3 * MOST_BYTES
_MOST_MEMORY = 1500 * 2**20
_MOST_SECONDS = 60
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """By its first bytes: exports often carry the wrong extension."""
    return data.startswith((_ZIP, _OLE))


def sheet_as_csv(data: bytes, sheet: str | None) -> tuple[str, Origin]:
    """The sheet with this name or at position `@n`; by default, the first that holds a table."""
    if data.startswith(_ZIP) and _unpacked_size(data) > _MOST_UNPACKED:
        raise Refusal("workbook_size")
    request = {
        "sheet": sheet,
        "rows": MOST_ROWS,
        "columns": MOST_COLUMNS,
        "text": _MOST_TEXT,
        "memory": _MOST_MEMORY,
    }
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpack.py"))]
    sent = json.dumps(request).encode() + b"\n" + data
    try:
        done = subprocess.run(command, input=sent, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal("workbook_size") from None
    if done.returncode:
        raise Refusal("workbook_size")
    head, _, text = done.stdout.partition(b"\n")
    answer = json.loads(head)
    if fault := answer.pop("fault", None):
        raise Refusal(fault, ("sheet",), **answer)
    return text.decode(), Origin(sheet=answer["sheet"], sheets=tuple(answer["sheets"]))


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal("workbook") from None
