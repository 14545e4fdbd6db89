"""What each column is: numbers, dates, a category, or text."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core import Array
from lab.messages import Message, Refusal
from lab.reading.amounts import Amounts, read_amounts
from lab.reading.dates import (
    are_day_counts,
    from_day_counts,
    looks_like_dates,
    named_as_dates,
    read_dates,
)
from lab.reading.gaps import ALWAYS, AMONG_NUMBERS, blanked, plain
from lab.reading.options import Options
from lab.settings import MOST_TERMS
from lab.table import Column, ColumnType, tidy

_MOST_LEVELS = 30
_MOST_UNITS = 4  # with more, these are labels such as 12 Elm St, not amounts in mixed units
_COUNTER = re.compile(
    r"(?i:|#|no\.?|nr\.?|n°|id|idx|index|row|rows?[ _]?(?:id|no\.?|num|number|names?)|obs"
    r"|unnamed: ?0|(?:s|sl|sr|serial)[ ._]*(?:no\.?|number)|序号|编号|行号|.*[ _]id)|.*[a-z]I[dD]"
)


@dataclass(frozen=True)
class Cells:
    """One column's text, and what it comes to as numbers."""

    name: str
    texts: "pd.Series[str]"  # all of them
    present: "pd.Series[str]"  # those that do not mark a gap among numbers
    amounts: Amounts

    @property
    def numeric_share(self) -> float:
        return float(np.mean(~np.isnan(self.amounts.with_point))) if len(self.present) else 1.0

    def spread(self, values: Array) -> Array:
        """Values for the cells that are present, as one for every row."""
        full = np.full(len(self.texts), np.nan)
        full[self.present.index] = values
        return full

    def without(self, rows: np.typing.NDArray[np.bool_]) -> "Cells":
        kept = ~rows[self.present.index]
        renumbered = (np.cumsum(~rows) - 1)[self.present.index[kept]]
        point, comma = self.amounts.with_point[kept], self.amounts.with_comma[kept]
        amounts = replace(self.amounts, with_point=point, with_comma=comma)
        texts = self.texts[~rows].reset_index(drop=True)
        return Cells(self.name, texts, self.present[kept].set_axis(renumbered), amounts)


def examine(name: str, texts: "pd.Series[str]", missing: frozenset[str]) -> Cells:
    present = blanked(texts, AMONG_NUMBERS | missing)
    return Cells(name, texts, present, read_amounts(present))


def typed(
    cells: Cells, chosen: ColumnType | None, options: Options, convention: str | None
) -> tuple[Column, list[Message]]:
    """The column as the `chosen` type, or as the one it looks like; and what was assumed.

    `convention` is the decimal mark that the rest of the file points to, if it points to one.
    """
    match chosen or _guess(cells, options):
        case "number":
            return _numbers(cells, options, convention, forced=chosen is not None)
        case "date":
            return _dates(cells, options.date_order), []
        case "category":
            return _category(cells, options), []
    return Column(cells.name, "text", np.full(len(cells.texts), np.nan)), []


def counts_rows(header: str, values: Array, *, strictly: bool) -> bool:
    """Whether a column's name and its values both say that it only numbers the rows."""
    if not _COUNTER.fullmatch(header) or len(values) < 3 or not np.isfinite(values).all():
        return False
    if strictly:
        return values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return bool((values == np.round(values)).all()) and len(np.unique(values)) == len(values)


def _guess(cells: Cells, options: Options) -> ColumnType:
    share, units = cells.numeric_share, cells.amounts.units
    if named_as_dates(cells.name) and are_day_counts(cells.amounts.with_point):
        return "date"
    if share > 0.9 and len(units) < 2:
        return "number" if len(cells.present) or not _few_levels(cells, options) else "category"
    if looks_like_dates(cells.present):
        return "date"
    repeats = cells.present[np.isnan(cells.amounts.with_point)].duplicated().any()
    if _few_levels(cells, options) and (share <= 0.5 or repeats or len(units) > 1):
        return "category"
    return "number" if share > 0.5 and len(units) <= _MOST_UNITS else "text"


def _few_levels(cells: Cells, options: Options) -> bool:
    named = _level_cells(cells, options)
    most = min(_MOST_LEVELS, max(len(named) / 2, 2 * (len(named) > 2)))
    spellings = named.unique()
    return len(spellings) <= 5 * _MOST_LEVELS and 0 < len(set(map(_level, spellings))) <= most


def _level(text: str) -> str:
    """What two spellings of one level share: "Yes" and "yes." do; grades "A" and "a" do not."""
    visible = re.sub("[\u00ad\u200b-\u200f\u2060\ufeff]", "", text)
    level = tidy(unicodedata.normalize("NFKC", visible)).rstrip(".。")
    return level.casefold() if len(level) > 1 else level


def _level_cells(cells: Cells, options: Options) -> "pd.Series[str]":
    return blanked(cells.texts, ALWAYS | set(map(plain, options.missing)))


def _category(cells: Cells, options: Options) -> Column:
    named = _level_cells(cells, options)
    spellings = named.value_counts().index.tolist()
    if len(spellings) > 5 * MOST_TERMS:
        raise Refusal("levels", ("types",), name=cells.name, levels=len(spellings), most=MOST_TERMS)
    usual: dict[str, str] = {}  # each level's commonest spelling
    level_of = {text: usual.setdefault(_level(text), text) for text in spellings}
    levels = sorted(usual.values())
    values = np.full(len(cells.texts), np.nan)
    codes = {text: levels.index(level) for text, level in level_of.items()}
    values[named.index] = named.map(codes).to_numpy(np.float64)
    return Column(cells.name, "category", values, tuple(levels))


def _numbers(
    cells: Cells, options: Options, convention: str | None, *, forced: bool
) -> tuple[Column, list[Message]]:
    amounts, name = cells.amounts, cells.name
    mark, doubt, notes = options.decimal, None, []
    if mark is None and amounts.doubtful.any():
        example = cells.present[amounts.doubtful].iloc[0]
        mark = _decimal_mark(cells, example, convention)
        if mark is None:
            doubt = Refusal("decimal", name=name, example=example)
        elif not amounts.marks and ("," in example or mark == "comma"):
            values = amounts.with_comma if mark == "comma" else amounts.with_point
            value = f"{values[amounts.doubtful][0]:.10g}"
            notes.append(Message("note.decimal", name=name, example=example, value=value))
    if len(amounts.units) > 1 and not forced:
        doubt = Refusal("units", name=name, units=amounts.units)

    values = amounts.with_comma if mark == "comma" else amounts.with_point
    column = _with_unread(cells, "number", values)
    if options.missing:  # −200 is also −200.0
        marked = read_amounts(pd.Series(list(map(plain, options.missing)), dtype="str"))
        column.values[np.isin(column.values, marked.with_point)] = np.nan
    unit = amounts.units[0] if len(amounts.units) == 1 else ""
    if unit:
        notes.append(Message("note.unit", name=name, unit=unit))
    return replace(column, unit=unit, doubt=doubt), notes


def _decimal_mark(cells: Cells, example: str, convention: str | None) -> str | None:
    """For a column with cells like 1,234 or 1.234; None where there is no telling."""
    marks = cells.amounts.marks
    if marks:
        return next(iter(marks)) if len(marks) == 1 else None
    if convention in ("point", "comma"):
        return convention
    if convention == "comma_separated" or cells.amounts.units in (("$",), ("£",), ("¥",)):
        return "point"
    # A column of nothing but 1.234 is ordinary; one of 950 and 1.200 may be in thousands.
    ordinary = "," not in example and cells.amounts.doubtful.all() and not cells.amounts.units
    return "point" if ordinary and convention != "semicolon_separated" else None


def _dates(cells: Cells, order: str | None) -> Column:
    if are_day_counts(cells.amounts.with_point):
        return _with_unread(cells, "date", from_day_counts(cells.amounts.with_point))
    dates, doubt = read_dates(cells.present), None
    if order is None:
        day_first, month_first = (int(np.isfinite(each).sum()) for each in (dates.dmy, dates.mdy))
        order = "mdy" if month_first > day_first else "dmy"
        differ = (dates.dmy != dates.mdy) & np.isfinite(dates.dmy + dates.mdy)
        both_ways = max(day_first, month_first) < np.isfinite(np.fmin(dates.dmy, dates.mdy)).sum()
        if differ.any() and (day_first == month_first or both_ways):
            example = cells.present[differ].iloc[0]
            if "." not in example[:3] or both_ways:  # nobody writes month.day.year
                doubt = Refusal("date_order", name=cells.name, example=example)
    return replace(_with_unread(cells, "date", getattr(dates, order)), doubt=doubt)


def _with_unread(cells: Cells, kind: ColumnType, values: Array) -> Column:
    unread = cells.present[np.isnan(values)]
    examples = tuple(text[:30] for text in unread[:200].unique()[:3])
    return Column(cells.name, kind, cells.spread(values), unread=len(unread), examples=examples)
