"""Make files, and read and fit them as the app does."""

import io

import numpy as np
import openpyxl
import pytest

from lab.experiment import experiment
from lab.messages import Refusal
from lab.notes import all_notes
from lab.reading.options import Options
from lab.settings import Settings
from lab.sources import Upload
from ui.words import Text


def read(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return Upload("file", data).table(Options(**options))


def fitted(data, types=(), **settings):
    return experiment(read(data, types=types), Settings(test_size=0, **settings))


def notes(data, **settings):
    table, chosen = read(data), Settings(test_size=0, **settings)
    return " ".join(map(Text().say, all_notes(table, chosen, experiment(table, chosen))))


def refusal(data, **settings):
    with pytest.raises(Refusal) as raised:
        fitted(data, **settings)
    return Text().say(raised.value.message)


def names(table):
    return [column.name for column in table.columns]


def values(table):
    return np.column_stack([column.values for column in table.columns]).tolist()


def as_csv(**columns):
    rows = zip(*columns.values(), strict=True)
    return "".join(",".join(map(str, row)) + "\n" for row in (columns, *rows))


def workbook(*sheets, edit=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        edit(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()
