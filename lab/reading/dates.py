"""Dates, as years: 2 July 2024 is about 2024.5, so a coefficient is a change per year."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core import Array
from lab.reading.glance import LONGEST_VALUE

_TIME = r"(?:[ T]+[0-9]{1,2}:[0-9:.]+ ?(?:[AaPp][Mm]|Z|UTC|[-+][0-9:]+)?)?"
_YEAR_FIRST = r"[12][0-9]{3}(?:[-/.][0-9]{1,2}[-/.][0-9]{1,2}" + _TIME + "|[-/][0-9]{1,2})"
_YEAR_LAST = r"^([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4}|[0-9]{2})(" + _TIME + ")$"
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*\\.?"
_NAMED = (
    rf"(?:[0-9]{{1,2}}[ -]{_MONTH}[ ,-]+[0-9]{{2,4}}|{_MONTH}[ -](?:[0-9]{{1,2}},? )?[0-9]{{4}})"
    + _TIME
)
_DAYS_TO_1970 = 25569
_DAYS_A_YEAR = 365.2425


@dataclass(frozen=True)
class Dates:
    """Cells read day first, and month first. NaN is no date."""

    dmy: Array
    mdy: Array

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


def looks_like_dates(cells: "pd.Series[str]") -> bool:
    pattern = f"{_YEAR_FIRST}|{_YEAR_LAST[1:-1]}|{_NAMED}"
    return bool(_westernised(cells[:500]).str.fullmatch(pattern).mean() > 0.5)


def named_as_dates(name: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:(?!.*to[ _-]date).*[ _-])?(?:date|datum|fecha)|.*日期", name))


def are_day_counts(values: Array) -> bool:
    """Whether these could be dates that lost their format: days as a spreadsheet counts them."""
    return len(values) > 0 and bool(((values > 10_000) & (values < 70_000)).all())


def from_day_counts(values: Array) -> Array:
    return 1970 + (values - _DAYS_TO_1970) / _DAYS_A_YEAR


def read_dates(cells: "pd.Series[str]") -> Dates:
    texts = _westernised(cells)
    clear = np.full(len(texts), np.nan)
    year_first, named = (texts.str.fullmatch(each).to_numpy(bool) for each in (_YEAR_FIRST, _NAMED))
    clear[year_first], clear[named] = _years(texts[year_first]), _years(texts[named], "mixed")

    open_ = texts.str.fullmatch(_YEAR_LAST).to_numpy(bool)
    readings = []
    for order in (r"\3-\2-\1\4", r"\3-\1-\2\4"):
        turned = texts[open_].str.replace(_YEAR_LAST, order, regex=True)
        # Two-digit years as spreadsheets read them: 30 to 99 are in the 1900s.
        for pattern, century in ((r"^([0-2][0-9]-)", "20"), (r"^([3-9][0-9]-)", "19")):
            turned = turned.str.replace(pattern, century + r"\1", regex=True)
        values = clear.copy()
        values[open_] = _years(turned)
        readings.append(values)
    return Dates(*readings)


def _westernised(cells: "pd.Series[str]") -> "pd.Series[str]":
    chinese = r"^([0-9]{4})年([0-9]{1,2})月(?:([0-9]{1,2})[日号])?"
    cells = cells.where(cells.str.len() <= LONGEST_VALUE, "")
    return cells.str.replace(chinese, r"\1-\2-\3", regex=True).str.rstrip("-")


def _years(texts: "pd.Series[str]", form: str = "ISO8601") -> Array:
    moments = pd.to_datetime(texts, format=form, errors="coerce", utc=True)
    # In microseconds: nanoseconds reach only from 1678 to 2262.
    since = moments.dt.tz_localize(None).to_numpy("datetime64[us]") - np.datetime64(0, "us")
    years: Array = 1970 + since / np.timedelta64(1, "D") / _DAYS_A_YEAR
    # A clock with AM and PM is not ISO's, and takes the slower, freer parser.
    if (
        twelve := texts.str.contains("[0-9] ?[AaPp][Mm]$").to_numpy(bool)
    ).any() and form != "mixed":
        dated = ~np.isnan(_years(texts[twelve].str.replace("[ T].*", "", regex=True)))
        years[twelve] = np.where(dated, _years(texts[twelve], "mixed"), np.nan)
    return years
