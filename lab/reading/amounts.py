"""Numbers as people write them: 1,234.5 and 1.234,5, $ and kg, (12) and 12-."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import Array

_PLAIN = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_CELL = r"^([^0-9]*?)([.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:[eE][-+]?[0-9]+)?)([^0-9]*[23]?\)?)$"
_GROUPED = r"[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{2}})*{group}[0-9]{{3}}|(?:{group}[0-9]{{3}})+)"
_WRITTEN = "(?:" + _GROUPED + r"|[0-9]*)(?:{mark}[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_WITH_POINT = _WRITTEN.format(group="[,' ]", mark=r"\.")
_WITH_COMMA = _WRITTEN.format(group="[.' ]", mark=",")
_EITHER = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"

_MONEY = r"[A-Z]{0,3}[$€£¥₹₩₽₺₪฿₫₱]|USD|EUR|GBP|CNY|RMB|JPY|INR|CHF|CAD|AUD|BRL|SEK|Rs|Rp|kr|zł"
_BEFORE = re.compile(rf"'?(?P<sign>[-+( ]*)(?P<money>{_MONEY})?(?P<later>[-+( ]*)")
_AFTER = re.compile(r"\.?(?P<sign>[-) ]*)(?P<unit>[^-+.,:;/()^<>&_ ].{0,19}?)??(?P<later>[-) ]*)")
_NIL = rf"(?:{_MONEY}) *-|- *(?:{_MONEY})"  # an accountant's zero
_MULTIPLIER = re.compile(
    r"(?:[kmbw%‰]|[mb]n|mio|mil.*|bil.*|thous.*)\.?|[十百千万亿].*", re.IGNORECASE
)
_MOST_DRESSES = 200


@dataclass(frozen=True)
class Amounts:
    """Cells read both ways. The two differ only in cells such as 1,234; NaN is no number."""

    with_point: Array
    with_comma: Array
    marks: frozenset[str]  # the decimal marks that some cell leaves no doubt about
    units: tuple[str, ...]  # more than one means that the cells do not agree

    @property
    def doubtful(self) -> np.typing.NDArray[np.bool_]:
        return np.abs(self.with_point - self.with_comma) > 0


def read_amounts(cells: "pd.Series[str]") -> Amounts:
    if cells.str.fullmatch(_PLAIN).all():
        values = _floats(cells)
        either = cells.str.fullmatch(_EITHER).to_numpy(bool)
        pointed = (cells.str.contains(".", regex=False).to_numpy(bool) & ~either).any()
        thousands = (
            np.where(either, np.round(values * either * 1000), values) if either.any() else values
        )
        return Amounts(values, thousands, frozenset({"point"} if pointed else ()), ())

    cells = _normalised(cells)
    with_point, with_comma = np.full((2, len(cells)), np.nan)
    shaped = cells.str.fullmatch(_CELL).to_numpy(bool)
    codes, dresses = cells[shaped].str.replace(_CELL, "\\1\t\\3", regex=True).factorize()
    if len(dresses) > _MOST_DRESSES:
        return Amounts(with_point, with_comma, frozenset(), ())
    meanings = [_meaning(*dress.split("\t", 1)) for dress in dresses]
    signs = np.array([sign for sign, _, _ in meanings])[codes]
    digits = cells[shaped].str.replace(_CELL, r"\2", regex=True)
    point = signs * _parsed(digits, _WITH_POINT, "[,' ]")
    comma = signs * _parsed(digits, _WITH_COMMA, "[.' ]")
    with_point[shaped], with_comma[shaped] = _either(point, comma), _either(comma, point)
    nil = cells.str.fullmatch(_NIL).to_numpy(bool)
    with_point[nil] = with_comma[nil] = 0
    only = {"point": np.isnan(comma) > np.isnan(point), "comma": np.isnan(point) > np.isnan(comma)}
    marks = frozenset(mark for mark in only if only[mark].any())
    read = np.unique(codes[~np.isnan(with_point[shaped])])
    return Amounts(with_point, with_comma, marks, _units([meanings[code][1:] for code in read]))


def _normalised(cells: "pd.Series[str]") -> "pd.Series[str]":
    if not cells.str.isascii().all():
        # NFKC makes full-width digits and odd spaces plain; it must not make 10² into 102.
        cells = cells.str.replace("([0-9])[⁰¹²³⁴-⁹¼-¾]", r"\1^", regex=True).str.normalize("NFKC")
        cells = cells.str.replace("^[–—]|−", "-", regex=True).str.replace("’", "'")
    cells = cells.str.replace(r'^="(.*)"$', r"\1", regex=True)  # how Excel is told "this is text"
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
        return tuple(unit or "1" for unit in units.values())
    unit = " ".join([*moneys, *units.values()])
    return (unit,) if unit else ()


def _parsed(digits: "pd.Series[str]", grammar: str, groups: str) -> Array:
    values = np.full(len(digits), np.nan)
    fits = digits.str.fullmatch(grammar).to_numpy(bool)
    values[fits] = _floats(digits[fits].str.replace(groups, "", regex=True).str.replace(",", "."))
    return values


def _either(first: Array, second: Array) -> Array:
    return np.where(np.isnan(first), second, first)


def _floats(texts: "pd.Series[str]") -> Array:
    values = np.asarray(texts.str.lstrip("+").astype("float64[pyarrow]"), dtype=np.float64)
    return np.where(np.isfinite(values), values, np.nan)
