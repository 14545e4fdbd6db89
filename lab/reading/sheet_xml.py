"""Two things about a sheet that the workbook library does not tell."""

import html
import io
import re
import zipfile
from collections import defaultdict
from xml.etree import ElementTree

Span = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell, as (row, column) from 0

_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"([^<>]*+)><f\b[^<>]*?(?:/>|>([^<]*+)</f>)(?:<v>([^<]*+))?'
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def unsaved_formulas(data: bytes, sheet: str) -> dict[int, list[tuple[int, str]]]:
    """For each row of an xlsx sheet, the column and text of each formula that was never worked out.

    Programs that write workbooks leave the value out, or save 0 for every formula.
    """
    found = defaultdict(list)
    formulas = _FORMULA.findall(_sheet_part(data, sheet))
    all_zero = all(value in (b"", b"0") for *_, value in formulas) and len(formulas) > 1
    for letters, row, attributes, formula, value in formulas:
        if (all_zero or not value) and b't="str"' not in attributes:  # that one gave empty text
            column = sum(26**place * (letter - 64) for place, letter in enumerate(letters[::-1]))
            text = html.unescape(formula.decode(errors="replace"))
            found[int(row) - 1].append((column - 1, f"={text[:40]}"))
    return found


def is_ods(data: bytes) -> bool:
    return data.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()


def merged_in_ods(data: bytes, sheet: str) -> list[Span]:
    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    spans: list[Span] = []
    if b"-spanned=" not in content:
        return spans
    name, row, column = None, 0, 0
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        tag = element.tag.removeprefix(_TABLE)
        if event == "start":
            if tag == "table":
                name, row = element.get(f"{_TABLE}name"), 0
        elif tag == "table-row":
            row, column = row + _number(element, "rows-repeated"), 0
            element.clear()
        elif tag.endswith("table-cell"):
            down, across = _number(element, "rows-spanned"), _number(element, "columns-spanned")
            if name == sheet and down * across > 1:
                spans.append(((row, column), (row + down - 1, column + across - 1)))
            column += _number(element, "columns-repeated")
    return spans


def _number(element: ElementTree.Element, of: str) -> int:
    return int(element.get(f"{_TABLE}number-{of}", 1))


def _sheet_part(data: bytes, sheet: str) -> bytes:
    """The XML of a sheet; nothing if the workbook is not an xlsx laid out as usual."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        [entry] = [each for each in book.iterfind(".//{*}sheet") if each.get("name") == sheet]
        [target] = [
            each.attrib["Target"] for each in links if each.get("Id") in entry.attrib.values()
        ]
        return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    except zipfile.BadZipFile, ElementTree.ParseError, KeyError, ValueError:
        return b""
