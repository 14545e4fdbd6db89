"""Which rows above the data name the columns, and what they call each one."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from lab.reading.glance import LEAD_IN, Kind
from lab.reading.look import Look, Mask
from lab.table import tidy

_LONGEST_NAME, _LONGEST_JOINED = 200, 40
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|[\W\d_]+|.+/.+|sq\.? ?\w+|[kcmµ]?[mglsWVAJN]h?[²³23]?"
    r"|[°º][CF]|ft|in|lbs?|mph|hp|h|min|sec|years?|yrs?|days?|USD|EUR|GBP|.?元"
    r"|平方米|千克|公斤|厘米|[米克秒岁间个]"
)


@dataclass(frozen=True)
class Header:
    """Positions in a `Look`. With no header, there is only the start of the data."""

    start: int
    best: tuple[int, ...] = ()  # the rows that tell the columns apart best; the last is the main
    rows: tuple[int, ...] = ()  # those and their neighbours


def find_header(look: Look, aligned: bool) -> Header:
    """The header is the rows just above the data that have names where the data have values."""
    filled = look.filled.sum(axis=1)
    if not look.data.any():  # a table of words, or a header alone
        main = int((filled > np.median(filled) / 2).argmax())
        return Header(main + 1, (main,), (main,))
    corner = ~look.filled[:, 0] & ~look.data  # row labels often have no name
    wide = filled + corner > np.median(filled[look.data]) / 2
    naming, start = _naming_rows(look, wide)
    width = look.sizes[look.data].max()

    def fits(row: int) -> bool:
        lead_in = aligned and LEAD_IN.fullmatch(look.texts[row, 0])
        return bool(look.widths[row] - bool(lead_in) <= width)

    def merit(row: int) -> tuple[bool, bool, int, int, int]:
        """It fits, is not just units, is nearest, names most columns, and has fewest units."""
        names = {text for text in look.texts[row] if text}
        units = sum(bool(_UNIT.fullmatch(text[:40])) for text in names) if look.words[row] else 0
        block = int(look.apart[: row + 1].sum())
        return fits(row), units < len(names), block, min(len(names), int(width)), -units

    def belongs(row: int) -> bool:
        """A setting, such as "Operator:, Lee" or "Scans, 3", is no part of the header."""
        valued = look.words[row] and look.values[row] and row not in naming
        setting = valued or look.texts[row, 0].endswith((":", "："))
        return fits(row) and look.widths[row] > 1 and not setting

    def only_comment(row: int) -> bool:
        """A comment is a header if it has a word for each column, the mark aside."""
        in_comments = sum(text.startswith("#") for text in look.texts[:start, 0]) > 1
        words = look.widths[row] - (look.texts[row, 0] == "#")
        wrong = words != width if aligned and in_comments else not fits(row)
        return bool(look.texts[row, 0].startswith("#") and wrong)

    candidates = [row for row in naming if not only_comment(row)]
    if not candidates:
        return Header(start)
    top = main = max(reversed(candidates), key=merit)
    while top and not look.apart[top] and belongs(top - 1):
        top -= 1
    if aligned:  # a line of prose may have the right number of words by chance
        return Header(start, (main,), (main,))
    rows = tuple(range(top, start))
    equals = (row for row in rows if row in naming and merit(row) == merit(main))
    return Header(start, tuple(equals), rows)


def names_in(look: Look, header: Header) -> tuple[list[str], list[tuple[str, ...]]]:
    """Each column's name, and what each row of the header calls it.

    Where the best rows leave a name blank or the same as another, the other rows complete it.
    """
    cells = {row: [tidy(text[:_LONGEST_NAME]) for text in look.texts[row]] for row in header.rows}
    aliases = [tuple(filter(None, each)) for each in zip(*cells.values(), strict=True)]
    names = _joined([cells[row] for row in header.best])
    if (
        max(map(len, names)) > _LONGEST_JOINED
    ):  # the later rows describe, as a survey's questions do
        names = list(cells[header.best[0]])
    for row in range(header.rows[0], header.best[0]):  # a group's name stands over its first column
        for position in range(1, len(names)):
            cells[row][position] = cells[row][position] or (
                names[position] and cells[row][position - 1]
            )
    counts = Counter(names)
    names = [
        name if name and counts[name] == 1 else fuller
        for name, fuller in zip(names, _joined(list(cells.values())), strict=True)
    ]
    if look.widths[header.rows[-1]] == 1 < len(header.rows) - 1:
        names[0] = cells[header.rows[-1]][0]
    return names, aliases


def without_lead_in(names: list[str], spare: bool) -> list[str]:
    """`spare` says that the header has a word more than the rows have cells."""
    if spare and LEAD_IN.fullmatch(names[0]):
        return [*names[1:], ""]
    return [re.sub(r"^(?:#|Data:) +(?=[a-z_]\w*$)", "", names[0]), *names[1:]]


def _naming_rows(look: Look, wide: Mask) -> tuple[list[int], int]:
    """The rows that could name the columns, and the first row below them."""
    data = wide & look.data
    settled = data & np.append(data[1:], True)  # one such row alone may be "Year, 2024"
    first = int((settled if settled.any() else data).argmax())
    wordy = (look.words > 0) & (look.values == 0)
    for row in np.flatnonzero((wordy & wide)[:first])[1:]:  # "control, n.d." is a row of data
        wordy[row] = not any(
            map(str.isalpha, "".join(look.texts[row, look.kinds[row] == Kind.GAP]))
        )
    naming = np.flatnonzero((wordy & wide)[:first]).tolist()
    # The only numbers may be the row labels, which have no name.
    naming = (
        naming or np.flatnonzero((wide & ~look.filled[:, 0] & ~look.data)[:first])[-1:].tolist()
    )
    start = naming[-1] + 1 if naming else int((wide & (look.values > 0)).argmax())
    naming = [row for row in naming if not data[row:start].any()]
    while start < len(data) - 1:
        if _names_in_numbers(look, start, naming):
            naming.append(start)
        elif not (naming and wordy[start]) and not _names_labels(look, start, naming):
            break
        start += 1
    return naming, start if naming else int((look.values > 0).argmax())


def _names_in_numbers(look: Look, row: int, above: list[int]) -> bool:
    """Whether a row names its columns as `10 min` or `2022` do, though it looks like data."""
    columns = look.numeric & (look.kinds[row] > Kind.GAP)
    kinds, below = look.kinds[row, columns], look.kinds[row + 1 :, columns]
    if not look.values[row]:
        return False
    numbers = below == Kind.NUMBER
    measured_later = ((below == Kind.MEASURE) & (numbers.cumsum(axis=0) > 0)).any(axis=0)
    unlike = (kinds == Kind.WORD) | (
        (kinds == Kind.MEASURE) & numbers.any(axis=0) & ~measured_later
    )
    complete = any(len(set(look.wording(each)) - {""}) == look.numeric.sum() for each in above)
    if not complete and _numbered(look, row, columns & (look.kinds[row] == Kind.NUMBER)):
        unlike |= kinds == Kind.NUMBER
    return bool(unlike.all() and (len(unlike) > 1 or not complete) if above else unlike.any())


def _numbered(look: Look, row: int, columns: Mask) -> bool:
    """Whether these numbers are names: years, 0 1 2 as pandas has them, or 10 20 30."""
    cells, *below = look.texts[row : row + 20, columns].tolist()
    if not cells or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in cells):
        return False
    values, others = list(map(int, cells)), [cell for each in below for cell in each if cell]

    def seldom(pattern: str) -> bool:
        return sum(bool(re.fullmatch(pattern, cell)) for cell in others) < len(others) / 4

    if all(1800 <= value <= 2100 for value in values):
        ordered = len(values) > 1 and (
            values == sorted(set(values)) or len(set(values)) < len(values)
        )
        return seldom("(18|19|20)[0-9]{2}" if ordered else "[0-9]{3,5}")
    if len(values) > 1 and values == list(range(len(values))):
        unlike = not look.filled[row, 0] or not any(map(str.isdigit, others))
        return unlike or (len(values) > 2 and cells not in below)
    even = len(set(np.diff(values))) == 1 and values[0] < values[-1]
    if even and len(values) > 2 and look.numeric[0] and not look.filled[row, 0]:
        return True  # the row labels below have no name, as R writes them
    return even and len(values) >= (5 if look.numeric[0] else 3) and seldom("[0-9]+")


def _names_labels(look: Look, row: int, above: list[int]) -> bool:
    """Under a header of two rows, pandas gives the name of the row labels a row of its own."""
    under_two = row > 1 and row - 1 in above and look.widths[row - 2] > 1
    return bool(under_two and look.widths[row] == 1 and not look.values[row])


def _joined(rows: list[list[str]]) -> list[str]:
    return [
        " ".join(dict.fromkeys(filter(None, parts)))[:_LONGEST_NAME]
        for parts in zip(*rows, strict=True)
    ]
