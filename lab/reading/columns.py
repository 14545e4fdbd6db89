"""What each column is: numbers, dates, a category, or text."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core import Array
from lab.messages import Message, Refusal, listing
from lab.reading.amounts import BOUND, read_amounts, start_plainly
from lab.reading.cautions import cautions
from lab.reading.cells import Cells
from lab.reading.dates import calendar_year, looks_like_dates, named_as_dates
from lab.reading.gaps import ALWAYS
from lab.reading.glance import FORMULA
from lab.reading.look import Mask
from lab.reading.options import Options
from lab.settings import MOST_TERMS
from lab.table import Column, ColumnType, tidy

MOST_LEVELS = 30
_NUMBER_FIRST = r"[^0-9A-Za-z ]{0,3}[0-9]"
_LIKE_A_VALUE = rf"^(?:{_NUMBER_FIRST}|[A-Z][a-z]{{2}}[-. ][0-9])"
_MOST_UNITS = 4  # with more, these are labels such as 12 Elm St, not amounts in mixed units
_FEWEST_MEASURED = 5  # different numbers; with fewer, as in 0, 1, 2, 3+, they are levels
_MOST_BOUNDS, _MOST_UNREAD = 0.01, 0.05  # the shares of such cells that a target can do without


@dataclass(frozen=True)
class Conventions:
    """What the rest of the file points to, where a column's own cells leave it open."""

    decimal: str | None  # a mark, or how the cells are separated
    date_order: str | None


def guessed_type(cells: Cells, options: Options) -> ColumnType:
    share, units = cells.numeric_share, cells.amounts.units
    if named_as_dates(cells.name) and cells.numbered_dates is not None:
        return "date"
    if share > 0.9 and len(units) < 2:
        return "number" if len(cells.present) or not _few_levels(cells, options) else "category"
    if looks_like_dates(cells.present):
        return "date"
    if cells.share(_formulas(cells)) > 0.1:
        return "number"
    if _few_levels(cells, options):
        repeats = cells.count(cells.others) > cells.spellings[cells.others].nunique()
        if share <= 0.5 or repeats or len(units) > 1:
            return "category"
    amounts = len(units) <= _MOST_UNITS or start_plainly(cells.spellings)
    return "number" if amounts and _meant_as_numbers(cells) else "text"


def typed(
    cells: Cells, kind: ColumnType, options: Options, usual: Conventions, *, declared: bool
) -> tuple[Column, list[Message]]:
    """The column as this type, and what was assumed. What was `declared` is not doubted."""
    match kind:
        case "number":
            column, notes = _numbers(cells, options, usual.decimal, declared=declared)
        case "date":
            return _dates(cells, options.date_order, usual.date_order)
        case "category":
            column, notes = _category(cells, options, declared=declared)
        case "text":
            return _text(cells, declared=declared), []
    if not (declared or column.partial):
        column = replace(column, partial=_partial(cells, kind))
    return column, notes


def _text(cells: Cells, *, declared: bool) -> Column:
    """If it begins like numbers or dates, it keeps a cell to quote."""
    first = cells.present[:100]
    alike = first[first.str.contains(_LIKE_A_VALUE)]
    examples = (alike.iloc[0][:30],) if len(alike) > len(first) / 2 and not declared else ()
    return Column(
        cells.name, "text", np.full(len(cells.gaps), np.nan)[cells.codes], examples=examples
    )


def _meant_as_numbers(cells: Cells) -> bool:
    """Whether it holds measurements, even if many are written like >55 or 50-55."""
    if cells.numeric_share > 0.5 or not cells.numbers.any():
        return cells.numeric_share > 0.5
    varied = cells.spellings[cells.numbers].nunique() > cells.spellings[cells.others].nunique()
    return (
        varied or cells.share(cells.numbers | _matching(cells, f"{BOUND}|^{_NUMBER_FIRST}")) > 0.5
    )


def _partial(cells: Cells, kind: ColumnType) -> Message | None:
    """Rows that are dropped for what their target is would bias the fit."""
    if cells.count(cells.others) < 2 or not _meant_as_numbers(cells):
        return None
    bounds, different = _matching(cells, BOUND), cells.spellings[cells.numbers].nunique()
    codes = different <= cells.count(cells.numbers) / 2 and not bounds.any()
    if kind == "category" and (different < _FEWEST_MEASURED or codes):
        return None
    if cells.share(bounds) <= _MOST_BOUNDS and cells.share(cells.others) <= _MOST_UNREAD:
        return None
    example = cells.spellings[bounds if bounds.any() else cells.others].iloc[0][:30]
    return Message(
        "refused.partial", name=cells.name, cells=cells.count(cells.others), example=example
    )


def _matching(cells: Cells, pattern: str) -> Mask:
    """Of the spellings that are not numbers."""
    found = cells.others.copy()
    found[found] = cells.spellings[found].str.contains(pattern).to_numpy()
    return found


def _formulas(cells: Cells) -> Mask:
    return _matching(cells, FORMULA)


def _few_levels(cells: Cells, options: Options) -> bool:
    if len(cells.spellings[:2000].unique()) > 5 * MOST_LEVELS + len(ALWAYS):
        return False
    named = _named(cells, options, declared=False)
    rows, spellings = cells.count(named), cells.spellings[named].unique()
    most = min(MOST_LEVELS, max(rows / 2, 2 * (rows > 2)))
    return len(spellings) <= 5 * MOST_LEVELS and 0 < len(set(map(_level, spellings))) <= most


def _level(text: str) -> str:
    """What two spellings of one level share: "Yes" and "yes." do; grades "A" and "a" do not."""
    visible = re.sub("[\u00ad\u200b-\u200f\u2060\ufeff]", "", text)
    level = tidy(unicodedata.normalize("NFKC", visible)).rstrip(".。")
    return level.casefold() if len(level) > 1 else level


def _named(cells: Cells, options: Options, *, declared: bool) -> Mask:
    """The spellings that are levels. Among words, Na is sodium; NA is, if the user says so."""
    texts = cells.spellings.str.lower()
    gaps = texts.isin(ALWAYS)
    if cells.numeric_share <= 0.5:
        gaps &= ~cells.spellings.str.fullmatch("[A-Za-z]+" if declared else "Na|Nan")
        if (texts == "+").any():
            gaps &= texts != "-"
    return np.asarray(~gaps & ~texts.isin(options.gap_marks))


def _category(cells: Cells, options: Options, *, declared: bool) -> tuple[Column, list[Message]]:
    named = _named(cells, options, declared=declared)
    counts = pd.Series(cells.counts[named])
    totals = counts.groupby(cells.spellings[named].to_numpy(), sort=False).sum()
    if len(totals) > 5 * MOST_TERMS:
        raise Refusal("levels", ("types",), name=cells.name, levels=len(totals), most=MOST_TERMS)
    usual: dict[str, str] = {}  # each level's commonest spelling
    commonest = totals.sort_values(ascending=False, kind="stable").index
    level_of = {text: usual.setdefault(_level(text), text) for text in commonest}
    levels = sorted(usual.values())
    codes = cells.spellings.map({text: levels.index(level) for text, level in level_of.items()})
    column = Column(cells.name, "category", codes.to_numpy(np.float64)[cells.codes], tuple(levels))
    # Beside EU and AS, it is likelier North America than a gap.
    codes_alike = all(re.fullmatch("[A-Z]{2,}", level) for level in levels)
    if codes_alike and (cells.spellings[~named] == "NA").any() and "na" not in options.gap_marks:
        return column, [Message("note.na", name=cells.name)]
    return column, []


def _numbers(
    cells: Cells, options: Options, convention: str | None, *, declared: bool
) -> tuple[Column, list[Message]]:
    amounts, name = cells.amounts, cells.name
    mark, doubt, notes = options.decimal, None, []
    if mark is None and (doubtful := amounts.doubtful & cells.numbers).any():
        first = int(doubtful.argmax())
        example = cells.spellings.iloc[first]
        mark = _decimal_mark(cells, example, convention)
        if mark is None:
            doubt = Message("refused.decimal", name=name, example=example)
        elif "," in example or mark == "comma":
            value = (amounts.with_comma if mark == "comma" else amounts.with_point)[first]
            notes.append(Message("note.decimal", name=name, example=example, value=f"{value:.10g}"))
    units = [each or Message("note.no_unit") for each in listing(amounts.units, 6)]
    if len(units) > 1 and not declared:
        doubt = Message("refused.units", name=name, units=units)
    elif len(units) > 1:
        notes.append(Message("note.units_ignored", name=name, units=units))

    values = amounts.with_comma if mark == "comma" else amounts.with_point
    column = _with_unread(cells, "number", values)
    if options.missing:  # −200 is also −200.0
        marked = read_amounts(pd.Series(sorted(options.gap_marks), dtype="str"))
        gaps = np.isin(column.values, marked.with_point)
        column = replace(column, values=np.where(gaps, np.nan, column.values))
    if column.unread and (formulas := _formulas(cells)).any() and not declared:
        doubt = Message(
            "refused.formulas", name=name, example=cells.spellings[formulas].iloc[0][:30]
        )
        column = replace(column, partial=doubt)
    unit = amounts.units[0] if len(amounts.units) == 1 else ""
    if amounts.timed and cells.numbers.any():
        first = int(cells.numbers.argmax())
        key = "note.minutes" if unit else "note.time"
        example, value = cells.spellings.iloc[first], float(values[first])
        notes.append(Message(key, name=name, example=example, value=value))
    elif unit:
        notes.append(Message("note.unit", name=name, unit=unit))
    column = replace(column, unit=unit, doubt=doubt)
    return column, notes + cautions(column, timed=amounts.timed)


def _decimal_mark(cells: Cells, example: str, convention: str | None) -> str | None:
    """For a column with cells like 1,234 or 1.234; None where there is no telling."""
    amounts = cells.amounts
    if amounts.marks:  # it has both
        return None
    if convention in ("point", "comma"):
        return convention
    if convention == "comma_separated" or amounts.units in (("$",), ("£",), ("¥",)):
        return "point"
    # A column of nothing but 1.234 is ordinary; one of 950 and 1.200 may be in thousands.
    ordinary = "," not in example and amounts.doubtful[cells.numbers].all() and not amounts.units
    return "point" if ordinary and convention != "semicolon_separated" else None


def _dates(
    cells: Cells, chosen: str | None, convention: str | None
) -> tuple[Column, list[Message]]:
    if cells.numbered_dates is not None:
        return _with_unread(cells, "date", cells.numbered_dates), []
    dates, doubt = cells.dates, None
    order = chosen or dates.order
    if order is None and dates.differ.any():
        example = cells.spellings[dates.differ].iloc[0]
        dotted = "." in example[:3]  # nobody writes month.day.year
        order = None if dates.mixed else convention or ("dmy" if dotted else None)
        if order is None:
            doubt = Message("refused.date_order", name=cells.name, example=example)
    values = getattr(dates, order) if order else np.fmin(dates.dmy, dates.mdy)
    column = replace(_with_unread(cells, "date", values), doubt=doubt)
    if not (dates.short_years and column.span):
        return column, []
    first, last = map(calendar_year, column.span)
    return column, [Message("note.century", name=cells.name, first=first, last=last)]


def _with_unread(cells: Cells, kind: ColumnType, values: Array) -> Column:
    unread = np.isnan(values) & ~cells.gaps
    column = Column(cells.name, kind, cells.per_row(values))
    if not unread.any():
        return column
    examples = tuple(text[:30] for text in cells.spellings[unread][:200].unique()[:3])
    return replace(column, unread=cells.count(unread), examples=examples)
