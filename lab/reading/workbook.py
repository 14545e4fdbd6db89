"""A sheet of an xlsx, xls or ods workbook, as CSV text.

A workbook of a few kilobytes can describe billions of cells, and running out of memory
inside the library would end the server. So a process of its own unpacks it, within limits
that follow its size, and one at a time.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from lab.messages import Refusal
from lab.queues import in_turn
from lab.reading.options import MOST_BYTES, MOST_ROWS
from lab.settings import MOST_CELLS, MOST_COLUMNS
from lab.table import Origin

_MOST_UNPACKED = 10 * MOST_BYTES
_MOST_TEXT = 3 * MOST_BYTES
_LEAST_MEMORY, _MOST_MEMORY = 300 * 2**20, 1500 * 2**20
_MEMORY_A_BYTE = 20
_MOST_SECONDS = 60
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """By its first bytes: exports often carry the wrong extension."""
    return data.startswith((_ZIP, _OLE))


def sheet_as_csv(data: bytes, sheet: str | None) -> tuple[str, Origin]:
    """The sheet with this name or at position `@n`; by default, the first that holds a table."""
    size = _unpacked_size(data) if data.startswith(_ZIP) else len(data)
    if size > _MOST_UNPACKED:
        raise Refusal("workbook_size")
    request = {
        "sheet": sheet,
        "rows": MOST_ROWS,
        "columns": MOST_COLUMNS,
        "text": _MOST_TEXT,
        "cells": MOST_CELLS,
        "memory": min(_LEAST_MEMORY + _MEMORY_A_BYTE * size, _MOST_MEMORY),
    }
    # The root goes first, so that `lab` is ours and not a folder where the command was run.
    root = str(Path(__file__).parents[2])
    start = f"import sys; sys.path.insert(0, {root!r}); from lab.reading.unpack import main; main()"
    command = [sys.executable, "-P", "-c", start]
    sent = json.dumps(request).encode() + b"\n" + data
    try:
        with in_turn(share=1, queue="unpacking"):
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
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        raise Refusal("workbook") from None
