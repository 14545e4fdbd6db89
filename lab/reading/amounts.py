"""Numbers as people write them: 1,234.5 and 1.234,5, $ and kg, (12) and 12-."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core import Array
from lab.reading.glance import LONGEST_VALUE

# Not a measurement, but a limit on one.
BOUND = (
    r"(?i)^(?:[<>≤≥≦≧＜＞]|(?:over|under|above|below|(?:more|less) than) )[^0-9]{0,5}[0-9]"
    r"|[0-9] ?(?:\+|以[上下]|(?:or|and) (?:more|less|over|under|above|below))$"
)

_PLAIN = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
_CELL = r"^([^0-9]*?)([.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:[eE][-+]?[0-9]+)?)([^0-9]*[23]?\)?)$"
_GROUPED = r"[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{2}})*{group}[0-9]{{3}}|(?:{group}[0-9]{{3}})+)"
_WRITTEN = "(?:" + _GROUPED + r"|[0-9]*)(?:{mark}[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_WITH_POINT = _WRITTEN.format(group="[,' ]", mark=r"\.")
_WITH_COMMA = _WRITTEN.format(group="[.' ]", mark=",")
_EITHER = r"^[-+]?[1-9][0-9]{0,2}\.[0-9]{3}$"

_MONEY = r"[A-Z]{0,3}[$€£¥₹₩₽₺₪฿₫₱]|USD|EUR|GBP|CNY|RMB|JPY|INR|CHF|CAD|AUD|BRL|SEK|Rs|Rp|kr|zł"
_BEFORE = re.compile(rf"'?(?P<sign>[-+( ]*)(?P<money>{_MONEY})?(?P<later>[-+( ]*)")
_AFTER = re.compile(r"\.?(?P<sign>[-) ]*)(?P<unit>[^-+.,:;/()^<>&_ ].{0,19}?)??(?P<later>[-) ]*)")
_NIL = rf"(?:{_MONEY}) *-|- *(?:{_MONEY})"  # an accountant's zero
_MULTIPLIER = re.compile(
    r"(?:[kmbw%‰]|[mb]n|mio|mil.*|bil.*|thous.*)\.?|[十百千万亿].*", re.IGNORECASE
)
_MOST_AFFIXES = 200
_SAMPLE = 100


@dataclass(frozen=True)
class Amounts:
    """Cells read both ways. The two differ only in cells such as 1,234; NaN is no number."""

    with_point: Array
    with_comma: Array
    marks: frozenset[str]  # the decimal marks that some cell leaves no doubt about
    units: tuple[str, ...]  # more than one means that the cells do not agree
    timed: bool = False  # they were written as times

    @cached_property
    def doubtful(self) -> np.typing.NDArray[np.bool_]:
        if self.with_point is self.with_comma:
            return np.zeros(len(self.with_point), dtype=bool)
        return np.abs(self.with_point - self.with_comma) > 0

    def settled(self) -> Amounts:
        """With no doubt left, if some cells show the column's mark and none shows the other."""
        if len(self.marks) != 1:
            return self
        values = self.with_point if "point" in self.marks else self.with_comma
        return replace(self, with_point=values, with_comma=values)


def start_plainly(cells: pd.Series[str]) -> bool:
    """Whether the first cells are mostly digits and marks alone."""
    first = pa.chunked_array(cells)[:_SAMPLE].to_pylist()
    return sum(bool(cell) and not cell.strip("-+0123456789.,eE") for cell in first) > len(first) / 2


def read_amounts(cells: pd.Series[str]) -> Amounts:
    """A library parses the cells that are plainly numbers. Only the rest are examined as text."""
    texts = pa.chunked_array(cells)
    plain = _plain(texts, "comma" if "," in "".join(texts[:_SAMPLE].to_pylist()) else "point")
    rest = np.isnan(plain.with_point)
    if not rest.any():
        return plain.settled()
    codes, distinct = cells[rest].factorize()
    written = _written(pd.Series(distinct, dtype="str"), any_plain=not rest.all())
    with_point, with_comma = plain.with_point.copy(), plain.with_comma.copy()
    with_point[rest], with_comma[rest] = written.with_point[codes], written.with_comma[codes]
    return Amounts(with_point, with_comma, plain.marks | written.marks, written.units).settled()


def _plain(cells: pa.ChunkedArray, mark: str) -> Amounts:
    """Cells of nothing but digits and this decimal mark."""
    if mark == "comma":
        cells = pc.replace_substring(pc.replace_substring(cells, ".", "'"), ",", ".")
    try:
        cells[:_SAMPLE].cast(pa.float64())  # each cell that fails costs time, so try a few first
        values = cells.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        cells = pc.if_else(pc.match_substring_regex(cells, _PLAIN), cells, "nan")
        values = cells.cast(pa.float64()).to_numpy()
    finite = np.isfinite(values)
    # The first cells will usually do; else the one nearest to zero, if it is like 0.125.
    if finite.all() and (
        any(map(_shows_mark, cells[:_SAMPLE].to_pylist()))
        or (len(values) and _shows_mark(cells[int(np.abs(values).argmin())].as_py()))
    ):
        return Amounts(values, values, frozenset({mark}), ())
    values, place = np.where(finite, values, np.nan), pc.find_substring(cells, ".").to_numpy()
    either = (place > 0) & (pc.binary_length(cells).to_numpy() - place == 4)
    other = values
    if either.any():
        either[either] = pc.match_substring_regex(cells.filter(either), _EITHER).to_numpy()
        other = np.where(either, np.round(np.where(either, values, 0) * 1000), values)
    marks = frozenset({mark} if ((place >= 0) & ~either).any() else ())
    return Amounts(*((values, other) if mark == "point" else (other, values)), marks, ())


def _shows_mark(number: str) -> bool:
    return "." in number and not re.match(_EITHER, number)


def _written(cells: pd.Series[str], *, any_plain: bool) -> Amounts:
    """Cells with grouped digits, or with affixes: signs, currencies and units."""
    with_point, with_comma = np.full((2, len(cells)), np.nan)
    cells = cells[cells.str.len() <= LONGEST_VALUE]
    cells = _normalised(cells[cells.str.contains(r"[^A-Za-z ]")])
    nil = cells.index[cells.str.fullmatch(_NIL)]
    with_point[nil] = with_comma[nil] = 0
    cells = cells[cells.str.fullmatch(_CELL) & ~cells.str.contains(BOUND)]
    codes, affixes = cells.str.replace(_CELL, "\\1\t\\3", regex=True).factorize()
    if not 0 < len(affixes) <= _MOST_AFFIXES:
        return Amounts(with_point, with_comma, frozenset(), ())
    meanings = [_meaning(*pair.split("\t", 1)) for pair in affixes]
    signs = np.array([sign for sign, _, _ in meanings])[codes]
    digits = cells.str.replace(_CELL, r"\2", regex=True)
    point = signs * _parsed(digits, _WITH_POINT, "[,' ]")
    comma = signs * _parsed(digits, _WITH_COMMA, "[.' ]")
    with_point[cells.index], with_comma[cells.index] = _either(point, comma), _either(comma, point)
    only = {"point": np.isnan(comma) > np.isnan(point), "comma": np.isnan(point) > np.isnan(comma)}
    marks = frozenset(mark for mark in only if only[mark].any())
    found = [meanings[code][1:] for code in np.unique(codes[~np.isnan(with_point[cells.index])])]
    return Amounts(
        with_point, with_comma, marks, _units([*found, ("", "")] if any_plain else found)
    )


def _normalised(cells: pd.Series[str]) -> pd.Series[str]:
    if not cells.str.isascii().all():
        # NFKC makes full-width digits and odd spaces plain; it must not make 10² into 102.
        cells = cells.str.replace("([0-9])[⁰¹²³⁴-⁹¼-¾]", r"\1^", regex=True).str.normalize("NFKC")
        cells = cells.str.replace("^[–—]|−", "-", regex=True).str.replace("’", "'")
    cells = cells.str.replace(r'^="(.*)"$', r"\1", regex=True)  # how Excel is told "this is text"
    cells = cells.str.replace(r"(?:\[(?:note )?(?:[0-9]+|[a-f])\])+$", "", regex=True)  # footnotes
    return cells.str.replace(r"\bRs\.|\bkr\.", "Rs ", regex=True).str.rstrip("*†‡ ")


def _meaning(before: str, after: str) -> tuple[float, str, str]:
    """The sign, currency and unit that surround a number. The sign is NaN if it is no number."""
    front, back = _BEFORE.fullmatch(before), _AFTER.fullmatch(after)
    if not front or not back:
        return np.nan, "", ""
    signs = front["sign"] + front["later"] + back["sign"] + back["later"]
    if signs.count("(") != signs.count(")") or signs.count("(") + signs.count("-") > 1:
        return np.nan, "", ""
    money, unit = front["money"] or "", back["unit"] or ""
    if not money and re.fullmatch(_MONEY, unit):
        money, unit = unit, ""
    return -1.0 if "(" in signs or "-" in signs else 1.0, money, unit


def _units(found: list[tuple[str, str]]) -> tuple[str, ...]:
    """One entry if the cells agree. A bare 12 agrees with 12 kg, but not with 12k or 12%."""
    moneys = sorted({money for money, _ in found} - {""})
    spellings = sorted({unit for _, unit in found}, key=len)
    units = {re.sub(r"(?<=\w\w)s?\.?$", "", unit.lower()): unit for unit in spellings}
    if not any(map(_MULTIPLIER.fullmatch, units)):
        units.pop("", None)
    if len(moneys) > 1:
        return tuple(moneys)
    if len(units) > 1:
        return tuple(sorted(units.values()))
    unit = " ".join([*moneys, *units.values()])
    return (unit,) if unit else ()


def _parsed(digits: pd.Series[str], grammar: str, groups: str) -> Array:
    values = np.full(len(digits), np.nan)
    fits = digits.str.fullmatch(grammar).to_numpy(bool)
    values[fits] = _floats(digits[fits].str.replace(groups, "", regex=True).str.replace(",", "."))
    return values


def _either(first: Array, second: Array) -> Array:
    return np.where(np.isnan(first), second, first)


def _floats(texts: pd.Series[str]) -> Array:
    values = np.asarray(texts.str.lstrip("+").astype("float64[pyarrow]"), dtype=np.float64)
    return np.where(np.isfinite(values), values, np.nan)
