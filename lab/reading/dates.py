"""Dates, as years: 2 July 2024 is about 2024.5, so a coefficient is a change per year."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core import Array, Rows
from lab.reading.glance import LONGEST_VALUE

_TIME = r"(?:[ T]+[0-9]{1,2}:[0-9:.]+ ?(?:[AaPp][Mm]|Z|UTC|[-+][0-9:]+)?)?"
_YEAR_FIRST = r"[12][0-9]{3}(?:[-/.][0-9]{1,2}[-/.][0-9]{1,2}" + _TIME + "|[-/][0-9]{1,2})"
_YEAR_LAST = r"^([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4})(" + _TIME + ")$"
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*\\.?"
_NAMED = rf"(?:[0-9]{{1,2}}[ -]{_MONTH}[ ,-]+|{_MONTH}[ -](?:[0-9]{{1,2}},? )?)[0-9]{{4}}" + _TIME
_SHORT_YEAR = (
    rf"^([0-9]{{1,2}}(?:[-/.] ?[0-9]{{1,2}}[-/.] ?|[ -]{_MONTH}[ ,-]+)|{_MONTH}-)"
    rf"([0-9]{{2}})({_TIME})$"
)
_RESPELT = {
    r"^([0-9]{4})年([0-9]{1,2})月([0-9]{1,2})[日号]": r"\1-\2-\3",
    r"^([0-9]{4})(?:年|-?M)([0-9]{1,2})月?$": r"\1-\2",
    r"^([0-9]{4})([0-9]{2})([0-9]{2})T([0-9]{2})([0-9]{2})": r"\1-\2-\3T\4:\5:",
    r"^(Q[1-4])[ -]?([0-9]{4})$": r"\2\1",
    **{rf"^([0-9]{{4}})[ -]?Q{n}$": rf"\1-{3 * n - 2:02}" for n in (1, 2, 3, 4)},
    r" GMT(?:[-+][0-9:]+)?$": "",
}
_DAYS_TO_1970 = 25569
_DAYS_A_YEAR = 365.2425


@dataclass(frozen=True)
class Dates:
    """Cells read day first, and month first. NaN is no date."""

    dmy: Array
    mdy: Array
    short_years: bool  # some years had two digits, so their century is assumed

    @property
    def differ(self) -> np.typing.NDArray[np.bool_]:
        """The cells that are one date day first, and another month first."""
        return np.abs(self.dmy - self.mdy) > 0

    @property
    def order(self) -> str | None:
        """The one order that some cell needs."""
        return self._needed[0] if len(self._needed) == 1 else None

    @property
    def mixed(self) -> bool:
        return len(self._needed) > 1

    @cached_property
    def _needed(self) -> list[str]:
        dmy, mdy = np.isnan(self.dmy), np.isnan(self.mdy)
        return [order for order, only in (("dmy", mdy > dmy), ("mdy", dmy > mdy)) if only.any()]


def looks_like_dates(cells: pd.Series[str]) -> bool:
    pattern = f"{_YEAR_FIRST}|{_YEAR_LAST[1:-1]}|{_NAMED}"
    return bool(_respelt(cells[:500])[0].str.fullmatch(pattern).mean() > 0.5)


def named_as_dates(name: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:(?!.*to[ _-]date).*[ _-])?(?:date|datum|fecha)|.*日期", name))


def dates_from_numbers(values: Array) -> Array | None:
    """If these could be dates that lost their format: a spreadsheet's days, 202403 or 20240315."""
    if not len(known := values[~np.isnan(values)]):
        return None
    low, high = known.min(), known.max()
    if low > 10_000 and high < 70_000:
        return 1970 + (values - _DAYS_TO_1970) / _DAYS_A_YEAR
    for form, size in (("%Y%m", 100), ("%Y%m%d", 10_000)):
        if low > 1500 * size and high < 2200 * size and not (known % 1).any():
            years = _years(pd.Series(values).astype("Int64").astype("str"), form)
            return years if np.isfinite(years).sum() > 0.9 * len(known) else None
    return None


def calendar_year(value: float) -> str:
    seconds = round((value - 1970) * _DAYS_A_YEAR * 86_400)
    return str(np.datetime64(seconds, "s").astype("datetime64[Y]"))


def read_dates(cells: pd.Series[str]) -> Dates:
    texts, short_years = _respelt(cells)
    clear = np.full(len(texts), np.nan)
    year_first, named = (texts.str.fullmatch(each).to_numpy(bool) for each in (_YEAR_FIRST, _NAMED))
    clear[year_first], clear[named] = _years(texts[year_first]), _years(texts[named], "mixed")

    open_ = texts.str.fullmatch(_YEAR_LAST).to_numpy(bool)
    dmy, mdy = clear, clear.copy()
    for values, order in ((dmy, r"\3-\2-\1\4"), (mdy, r"\3-\1-\2\4")):
        values[open_] = _years(texts[open_].str.replace(_YEAR_LAST, order, regex=True))
    return Dates(dmy, mdy, short_years)


def _respelt(cells: pd.Series[str]) -> tuple[pd.Series[str], bool]:
    """In the few forms that are parsed, with whole years; and whether any year was short."""
    cells = cells.where(cells.str.len() <= LONGEST_VALUE, "")
    if cells.str.contains("[年MQT]").any():
        for pattern, form in _RESPELT.items():
            cells = cells.str.replace(pattern, form, regex=True)
    short = cells[cells.str.fullmatch(_SHORT_YEAR)]
    if short.empty:
        return cells, False
    front, year, time = (short.str.replace(_SHORT_YEAR, rf"\{n}", regex=True) for n in (1, 2, 3))
    # In Jan-15, Feb-15 the month moves on; where the number does, it may well be a day.
    bare = front.str.fullmatch(f"{_MONTH}-").all()
    if bare and (front != front.shift()).sum() < 2 * (year != year.shift()).sum():
        return cells, False
    whole = pd.Series(_centuries_added(year.to_numpy(np.intp)).astype(str), short.index)
    return cells.mask(cells.index.isin(short.index), front + whole + time), True


def _centuries_added(years: Rows) -> Rows:
    """As in spreadsheets, 30 to 99 are in the 1900s; unless that cuts a run of years in two."""
    ordered = np.unique((years - 30) % 100)
    gaps = np.diff(ordered, prepend=ordered[-1] - 100)
    first = 1930 + ordered[gaps.argmax() if gaps[0] < gaps.max() / 4 else 0]
    whole: Rows = first + (years - first) % 100
    return whole if (whole.min() + whole.max()) / 2 < 2040 else whole - 100


def _years(texts: pd.Series[str], form: str = "ISO8601") -> Array:
    moments = pd.to_datetime(texts, format=form, errors="coerce", utc=True)
    # In microseconds: nanoseconds reach only from 1678 to 2262.
    since = moments.dt.tz_localize(None).to_numpy("datetime64[us]") - np.datetime64(0, "us")
    years: Array = 1970 + since / np.timedelta64(1, "D") / _DAYS_A_YEAR
    # A clock with AM and PM is not ISO's, and takes the slower, freer parser.
    if (
        twelve := texts.str.contains("[0-9] ?[AaPp][Mm]$").to_numpy(bool)
    ).any() and form == "ISO8601":
        dated = ~np.isnan(_years(texts[twelve].str.replace("[ T].*", "", regex=True)))
        years[twelve] = np.where(dated, _years(texts[twelve], "mixed"), np.nan)
    return years
