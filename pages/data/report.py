"""How a table was read: each column, the first rows, and what was left out."""

from dataclasses import replace

import numpy as np

from lab.cache import cached
from lab.defaults import default_notes
from lab.messages import Message, Refusal, listing
from lab.model import model_for
from lab.notes import model_notes
from lab.table import Column, Table, correlations
from ui import tables
from ui.view import View
from ui.words.markup import Html, tag
from ui.words.numbers import apart, number

_BINS = 12


def as_read(view: View) -> Html:
    t, table = view.t, view.table
    strength, shapes = correlations(table, view.target.name), _histograms(table)
    rows = [
        [
            column.name,
            t(f"option.type.{column.type}"),
            _range(view, column),
            shape,
            "" if column.type == "text" else f"{column.missing:,}",
            f"{column.unread:,}",
            number(strength[column.name], digits=2, padded=True) if column.name in strength else "",
            t.get(f"meaning.{table.bundled}.{column.name}", view.unit(column.name)),
        ]
        for column, shape in zip(table.columns, shapes, strict=True)
    ]
    names = ("name", "type", "range", "shape", "gaps", "unread", "correlation", "meaning")
    head = [t(f"data.column.{name}") for name in names]
    return tables.section(
        t("data.as_read", name=table.name if table.origin else t(f"option.data.{table.name}")),
        tables.notes(view, _notes(view)),
        tables.table(t("data.columns"), head, rows, "columns-read"),
        tag("h3", t("data.preview")),
        _preview(view),
    )


def _notes(view: View) -> list[Message]:
    table, settings, notes = view.table, view.settings, []
    if origin := table.origin:
        if origin.header_line:
            notes.append(Message("data.header_line", line=origin.header_line))
        if origin.separator:
            separator = Message(f"option.separator.{origin.separator}")
            notes.append(Message("data.text_file", encoding=origin.encoding, separator=separator))
    try:
        model = model_for(table, replace(settings, test_size=0))
    except Refusal:  # the stage says why
        return [*notes, *table.notes, *default_notes(table, settings)]
    return [*notes, *model_notes(table, settings, model)]


def _preview(view: View) -> Html:
    table = view.table
    if table.origin:
        rows = [list(row) for row in table.origin.preview]
    else:
        rows = [
            [_value(column, row) for column in table.columns] for row in range(min(6, table.rows))
        ]
    numbered = [[str(position), *row] for position, row in enumerate(rows, 1)]
    head = ["#", *(column.name for column in table.columns)]
    return tables.table(view.t("data.preview"), head, numbered)


def _value(column: Column, row: int) -> str:
    value = column.values[row]
    if np.isnan(value):
        return ""
    return column.levels[int(value)] if column.levels else f"{value:g}"


def _range(view: View, column: Column) -> str:
    if column.levels:
        listed = (level[:20] for level in listing(column.levels, 4))
        return view.t.get("between.items").join(listed)
    if column.span is None:
        return ""
    dated = column.type == "date"
    low, high = (f"{each:.1f}" for each in column.span) if dated else apart(*column.span, fewest=4)
    return view.t("data.span", low=low, high=high)


@cached
def _histograms(table: Table) -> list[Html]:
    return [_histogram(column) for column in table.columns]


def _histogram(column: Column) -> Html:
    values, bars = column.values[~np.isnan(column.values)] / 2, []  # halved, so no range overflows
    if len(values):
        bins = min(len(column.levels), 2 * _BINS) or _BINS
        shares = (values - values.min()) / (np.ptp(values) or 1)
        counts = np.bincount(np.minimum(shares * bins, bins - 1).astype(int), minlength=bins)
        heights = np.ceil(100 * counts / counts.max())
        bars = [tag("i", style=f"height:{each:.0f}%") for each in heights]
    return tag("span.sw-spark", bars, aria_hidden="true")
