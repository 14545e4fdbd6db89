"""What separates the cells: whichever way of cutting the lines makes the most table-like rows."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import dropwhile, pairwise, takewhile

import numpy as np

from lab.reading.glance import LEAD_IN, LONGEST_VALUE, Kind, kind_of
from lab.settings import SEPARATORS

_SAMPLE = 100_000  # characters; fewer than the longest cell, so the sample always parses
_MARKS = frozenset(SEPARATORS.values()) - {" "}
_NUMBER = re.compile(r"[A-Z]{0,3}[^\w,;|]*\d[\d.'’\s]*(?:,\d+|(?:,\d{2,3})+\.?\d*)[^,;|\t]*")
_NUMBERS = re.compile(r"[-+\d.,eE]++(?: ++[-+\d.,eE]++)++")
_YEAR = re.compile(r"^ *(?:19|20)\d\d *$")  # as good a name for a column as a word is
_PROSE_COMMA = re.compile(r"(?<=\w), (?=[^\W\d])")


@dataclass(frozen=True)
class Separated:
    """Text with one `delimiter` between cells, of which most rows have `width`."""

    separator: str
    text: str
    delimiter: str
    width: int


def separated(text: str, chosen: str | None) -> Separated:
    sample = _without_preamble("\n".join(text[:_SAMPLE].split("\n", 1000)[:1000]))
    ways = [
        way for way in _WAYS if way[0] == chosen or (not chosen and SEPARATORS[way[0]] in sample)
    ]
    tried = [
        (*_likeness(recut(sample), mark, name), name, recut, mark) for name, recut, mark in ways
    ]
    score, width, name, recut, mark = max(tried, key=lambda each: each[0], default=(0, 1, *_COMMA))
    if not score and not chosen:
        return Separated("comma", text, ",", 1)
    return Separated(name, recut(text), mark, width)


def _without_preamble(text: str) -> str:
    """From the line before the paragraph with the most numbers, which may be its header."""
    paragraphs = re.split(r"\n(?:[ \t]*+\n)+", text[:_SAMPLE])
    densest = max(paragraphs, key=lambda each: len(re.findall(r"\d[\d.,]*", each)))
    if densest.count("\n") < 2:  # every other line may be blank
        return text
    return text[text[: text.index(densest)].rstrip().rfind("\n") + 1 :]


def _likeness(sample: str, delimiter: str, separator: str) -> tuple[float, int]:
    """How much like a table these lines are, and how wide it is.

    In a table the rows have one width, so has a header, and no cell is several run together.
    """
    rows = list(csv.reader(sample.splitlines(True), delimiter=delimiter, skipinitialspace=True))
    data = [row for row in rows if re.search(r"\d", "".join(row))] or rows
    widths = Counter(len(row) for row in data if len(row) > 1)
    if not widths:
        return 0, 1
    [(width, count)] = widths.most_common(1)
    cells = [cell for row in [row for row in data if len(row) == width][-20:] for cell in row[:30]]
    # By length: a wrong cut may leave a few short words whole, and all the rest in one cell.
    whole = np.average(
        [_whole(cell.strip()[:LONGEST_VALUE], delimiter) for cell in cells],
        weights=[len(cell) + 1 for cell in cells],
    )
    # A header may lack a name for the row labels, or the rows' closing separator.
    fitting = (width,) if separator == "space" else (width, width - 1)
    named = (row[1:] if len(row) > width and LEAD_IN.fullmatch(row[0]) else row for row in rows)
    tops = [row for row in named if len(row) in fitting and len(row) > 1][:5]
    headed = any(
        max(kind_of(_YEAR.sub("", cell).strip()) for cell in row) == Kind.WORD for row in tops
    )
    return count / len(data) * float(whole) * (1 if headed else 0.5), width


def _whole(cell: str, delimiter: str) -> float:
    """How likely it is that this is one cell."""
    if (_MARKS - {delimiter}) & set(_PROSE_COMMA.sub("", cell)) and not _NUMBER.fullmatch(cell):
        return 0.1
    if _NUMBERS.fullmatch(cell):
        return 0.1 if "  " in cell else 0.5  # one space may group thousands
    return 1


def _lines(text: str) -> list[str]:
    """Between spaces no cell runs over two lines, though a quotation in a preamble may."""
    return [line.replace('"', "”") if line.count('"') % 2 else line for line in text.split("\n")]


def _wide_gaps(text: str) -> str:
    """Single spaces belong to the cells, as in `New York`, unless a line has no wider gap."""
    lines = (re.sub(r"[ \t]{2,}", "\t", line.strip(" \t")) for line in _lines(text))
    return "\n".join(
        line.replace(" ", "\t") if _NUMBERS.fullmatch(line) else line for line in lines
    )


def _any_gap(text: str) -> str:
    lines = _lines(text.replace("\t", " "))
    return "\n".join(" ".join(filter(None, line.split(" "))) for line in lines)


def _gutters(text: str) -> str:
    """As R and pandas print a table: cells lie between places where every line is blank."""
    top, *rest = _without_preamble(text).split("\n")
    lines = [top, *takewhile(str.strip, dropwhile(lambda line: not line.strip(), rest))]
    lengths = Counter(map(len, lines))
    length = max(lengths, key=lengths.__getitem__, default=0)
    if lengths[length] < 3:
        return _wide_gaps(text)
    full = np.array([line for line in lines if len(line) == length])
    inked = full.view(np.uint32).reshape(len(full), length) != ord(" ")
    used = inked.any(axis=0)
    edges = [*np.flatnonzero(np.diff(used.astype(int), prepend=0) > 0).tolist(), length]
    # Labels may all have a space at one place, but then the top line names nothing after it.
    pieces = list(pairwise(edges))[1:]
    starts = [start for start, end in pieces if inked[0, start:end].any() or not used[start - 2]]
    spans = list(pairwise([0, *starts, None]))

    def cut(line: str) -> str:
        if len(line) < length / 2 or any(line[start - 1 : start].strip() for start in starts):
            return _wide_gaps(line)
        return "\t".join(line[start:end].strip() for start, end in spans)

    return "\n".join(map(cut, _lines(text)))


_Way = tuple[str, Callable[[str], str], str]  # a separator, what evens it out, and the delimiter
_COMMA: _Way = ("comma", str, ",")
# Among equals the first wins: a comma or a space is the likeliest to be inside a cell.
_WAYS: list[_Way] = [
    ("tab", str, "\t"),
    ("semicolon", str, ";"),
    ("bar", str, "|"),
    ("wide_comma", lambda text: text.replace("，", "\x1f"), "\x1f"),  # a delimiter is one byte
    _COMMA,
    ("space", _wide_gaps, "\t"),
    ("space", _any_gap, " "),
    ("space", _gutters, "\t"),
]
