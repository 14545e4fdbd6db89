"""A file as people really save it gives the same numbers as a clean one, or a message."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from lab.messages import Refusal
from lab.reading.options import Options
from lab.sources import Upload
from tests.files.saving import fitted, read, values, workbook
from tests.known import SAMPLES
from ui.words import Text

ROWS = [(45.5, 1, 1210.5), (62, 2, 1640), (78.25, 2, -1905.25), (90, 3, 2380), (104.5, 3, 12515.75)]
CLEAN = "area,rooms,rent\n" + "".join(f"{a},{b},{c}\n" for a, b, c in ROWS)


def spelled(separator, rent, area=str, head="area,rooms,rent"):
    lines = [head.split(","), *([area(a), str(b), rent(c)] for a, b, c in ROWS)]
    return "".join(separator.join(line) + "\n" for line in lines)


def german(value):
    return f"{value:,.2f}".translate(str.maketrans(",.", ".,"))


SAME = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": spelled(" ", lambda c: f"{c:>12}", lambda a: f"{a:>9}"),
    "padded": CLEAN.replace(",", " , "),
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": spelled(";", lambda c: f"{german(c)} €", german).encode("cp1252"),
    "quoted decimal commas": spelled(",", lambda c: f'"{german(c)}"', lambda a: f'"{german(a)}"'),
    "dollars": spelled(",", lambda c: f'"${c:,}"'.replace("$-", "-$")),
    "accountants": spelled(",", lambda c: f'"$ {c:,} "' if c > 0 else f'"$ ({-c:,})"'),
    "trailing minus": spelled(",", lambda c: f"{abs(c)}{'-' * (c < 0)}"),
    "swiss": spelled(";", lambda c: f"CHF {c:,}".replace(",", "’")),
    "french": spelled(";", lambda c: german(c).replace(".", "\u202f").replace("-", "−")),
    "units": spelled(",", str, lambda a: f"{a} m²"),
    "full-width": CLEAN.translate(str.maketrans("0123456789", "０１２３４５６７８９")),
    "titles": "Rents in town\nYear,2026\n\n" + CLEAN,
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "units row": CLEAN.replace("rent\n", "rent\n(m²),,(€)\n"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "footer": CLEAN + "\nSource: the town hall\nPrinted 2026-01-02\n",
    "total": CLEAN + "Total,11,15841\n",
    "bare total": CLEAN + "380.25,11,15841\n",
    "bare total and mean": CLEAN + "380.25,11,15841\n76.05,2.2,3168.2\n",
    "total on top": CLEAN.replace("rent\n", "rent\n380.25,11,15841\n"),
    "mean and deviation": CLEAN + "Mean,2.2,3168.2\nSD,0.84,5480\n",
    "aligned thousands": spelled(" ", lambda c: f"{c:,}"),
    "aligned decimal commas": spelled(" ", lambda c: str(c).replace(".", ","), german),
    "full-width commas": CLEAN.replace(",", "，"),
    "units in words": CLEAN.replace("rent\n", "rent\nsq ft,count/flat,USD\n"),
    "wide title": "Rents, Leeds, spring, north\n" + CLEAN,
    "title over spaces": "Rents in the old town\n" + CLEAN.replace(",", " "),
    "numpy": "# measured on the roof\n# " + CLEAN.replace(",", " "),
    "wide footer": CLEAN + "Source: town hall, table 3, page 2, 2024\n",
    "printed by pandas": CLEAN.replace(",", " ") + "\n[5 rows x 3 columns]\n",
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "second table": CLEAN + "\nfloor,doors,cost\n1,2,3\n4,5,6\n",
    "header again": CLEAN.replace("90,3", "area,rooms,rent\n90,3"),
    "workbook": workbook(
        ("Read me", [["Rents"]]), ("Data", [["Title"], [], ["area", "rooms", "rent"], *ROWS])
    ),
}


@pytest.mark.parametrize("kind", SAME)
def test_the_same_table_however_it_was_saved(kind):
    table = read(SAME[kind])
    assert [column.name for column in table.columns] == ["area", "rooms", "rent"]
    assert values(table) == [list(row) for row in ROWS]
    assert not any(column.doubt for column in table.columns)


@pytest.mark.parametrize(
    "name", ["rents_gbk.csv", "rents_utf16.txt", "rents_report.csv", "rents_total.xlsx"]
)
def test_the_sample_rents(name):
    exact = fitted((SAMPLES / name).read_bytes()).model.problem.exact
    assert [exact.intercept, *exact.coef] == pytest.approx(
        [159.7609053606, 18.77302646865, 161.5591306825]
    )


@pytest.mark.parametrize(
    ("data", "names", "rows"),
    [
        (",0,1\n0,1.5,2\n1,2.5,4\n2,4,7\n", ["column_1", "0", "1"], 3),
        ("0,1\n1.5,2.5\n2.5,4.1\n", ["0", "1"], 2),
        ("0,1\n1,3\n2,5\n", ["column_1", "column_2"], 3),
        ("Country,2010,2015,2019\nA,1,2,4\nB,2,5,6\n", ["Country", "2010", "2015", "2019"], 2),
        ('"x" "y"\n"3" 1.5 2\n"5" 2.5 4\n"9" 4 7\n', ["column_1", "x", "y"], 3),
        ("87,3 2183,05\n54,1 1660,5\n", ["column_1", "column_2"], 2),
        ("who,x,y\nAnn,1,2\nBo,5,9\nCy,2,3\nMax,3,7\n", ["who", "x", "y"], 4),
    ],
)
def test_what_is_a_header_and_what_is_a_row(data, names, rows):
    table = read(data)
    assert ([column.name for column in table.columns], table.rows) == (names, rows)


def test_subtotals_go_and_the_rows_between_them_stay():
    data = "where,x,y\nN,1,2\nN,2,5\nN total,3,7\nS,4,8\nS,6,9\nS total,10,17\nTotal,13,24\n"
    assert read(data).column("x").values.tolist() == [1, 2, 4, 6]


def test_no_header():
    table = read(CLEAN.partition("\n")[2])
    assert [column.name for column in table.columns] == ["column_1", "column_2", "column_3"]
    assert table.rows == 5


def test_a_row_is_dropped_only_for_a_gap_in_a_chosen_column():
    data = CLEAN + "NA,1,5\n7,?,5\n8,1,#N/A\n9,1,oops\n"
    assert len(fitted(data, features=("area", "rooms")).model.train.y) == 5
    assert len(fitted(data, features=("area",)).model.train.y) == 6
    assert read(data).column("rent").examples == ("oops",)


def test_a_mark_for_missing_matches_by_value():
    column = read("t;v\n1;5,5\n2;-200,0\n3;-200\n4;n.r.\n", missing=("-200", "n.r.")).column("v")
    assert np.isnan(column.values).tolist() == [False, True, True, True] and not column.unread


@pytest.mark.parametrize(
    ("name", "cells", "why"),
    [("id", "1 2 3 4", "row_number"), ("", "0 1 2 3", "row_number"),
     ("序号", "1 2 3 4", "row_number"),
     ("x", "1 2 3 4", None), ("Year", "2001 2002 2003 2004", None), ("No", "1.5 2 3 4", None),
     ("k", "7 7 7 7", "constant"), ("who", "Ann Bo Cy Di", "text"), ("kind", "a b a b", None)],
)  # fmt: skip
def test_which_columns_are_left_out(name, cells, why):
    lines = [f"{cell},{i * i},{i % 3}" for i, cell in enumerate(cells.split())]
    assert read("\n".join([f"{name},u,y", *lines])).columns[0].left_out == why


def test_spellings_of_one_level_are_one_level():
    cells = ["Süd", "Süd", "süd.", "Su\u0308d", "Ｓüｄ", "West", "West", "west\u200b"]
    column = read("\n".join(["where,y", *(f"{cell},{i}" for i, cell in enumerate(cells))])).columns[
        0
    ]
    assert column.levels == ("Süd", "West") and column.values.tolist() == [0] * 5 + [1] * 3


def test_categories_lose_their_first_level():
    result = fitted((SAMPLES / "categories.csv").read_bytes())
    assert result.model.terms.names == ("x", "group=b", "group=c")
    assert result.model.problem.exact.coef == pytest.approx([2, 5, -3])


@pytest.mark.parametrize(
    "dates",
    ["2024-01-02 2024-03-25", "2024/1/2 2024/3/25", "02.01.2024 25.03.2024", "1/2/24 3/25/24",
     "2024年1月2日 2024年3月25日", "2-Jan-2024 25-Mar-2024",
     "2024-01-02T00:00:00Z 2024-03-25T00:00:00Z", "45293 45376"],
)  # fmt: skip
def test_dates_count_in_years(dates):
    column = read("date,y\n{},1\n{},2\n".format(*dates.split())).column("date")
    assert column.values == pytest.approx([2024 + 1 / 366, 2024 + 84 / 366], abs=2e-3)


@pytest.mark.parametrize(
    ("data", "said", "option", "first"),
    [
        ("x;y\n1,200;1\n2,400;2\n", "“1,200” is ambiguous", {"decimal": "comma"}, 1.2),
        ("x;y\n1.200;1\n950;2\n", "“1.200” is ambiguous", {"decimal": "comma"}, 1200),
        ("x,y\n01/02/2024,1\n03/04/2024,2\n", "“01/02/2024”", {"date_order": "dmy"}, 2024.085),
        ("x,y\n1 kg,1\n900 g,2\n2 kg,5\n", "mixes units", {"types": ("x=number",)}, 1),
        ("x,y\n1.2k,1\n950,2\n3k,5\n", "mixes units", {"types": ("x=number",)}, 1.2),
    ],
)
def test_an_ambiguity_is_named_and_can_be_settled(data, said, option, first):
    with pytest.raises(Refusal) as raised:
        fitted(data)
    assert said in Text().say(raised.value.message)
    column = read(data, **option).columns[0]
    assert column.values[0] == pytest.approx(first, abs=2e-3) and not column.doubt


def far_cell():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = 1, 2
    book.save(file := io.BytesIO())
    return file.getvalue()


def bomb():
    with (
        zipfile.ZipFile(
            file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("xl/a.xml", "w") as entry,
    ):
        for _ in range(520):
            entry.write(bytes(2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: "", "empty"),
        (lambda: "x,y\n", "no rows"),
        (lambda: '[{"x": 1, "y": 2}, {"x": 2, "y": 5}]', "JSON"),
        (lambda: "x,y\nx,y\n", "no rows"),
        (lambda: "\n<html><body><table>\n<tr><td>1</td><td>2</td></tr>", "web page"),
        (lambda: '<table border="1"><tr><td>1,5</td></tr></table>', "web page"),
        (lambda: "@relation r\n@attribute x real\n@data\n{0 1}\n", "sparse"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (lambda: b"PK\x03\x04 and no more", "not a workbook"),
        (lambda: CLEAN.replace("1640", "1,640"), "Line 3 has 4 cells"),
        (lambda: CLEAN.replace("62", '"62'), "line 3"),
        (lambda: bytes(50 * 2**20 + 1), "50 MB"),
        (lambda: "x,y\n" + "1,2\n" * 510_000, "500,000 rows"),
        (lambda: (",".join(map(str, range(600))) + "\n") * 3, "500 columns"),
        (far_cell, "far too large"),
        (bomb, "far too large"),
    ],
)
def test_a_refusal_names_its_cause(make, said):
    with pytest.raises(Refusal) as raised:
        fitted(make())
    assert said in Text().say(raised.value.message)


def test_sheet_header_separator_and_encoding_can_be_chosen():
    book = workbook(
        ("One", [["a", "b"], *[[i, 1.234] for i in range(6)]]), ("Two", [["c", "d"], [5, 6]])
    )
    assert values(read(book))[0] == [0, 1.234] and not read(book).columns[1].doubt
    assert values(read(book, sheet="Two")) == values(read(book, sheet="@2")) == [[5, 6]]
    assert read("1,2\n3,5\n5,6\n", header_row=1).rows == 2
    assert values(read("1,5;2,5\n3,5;4,5\n", separator="semicolon")) == [[1.5, 2.5], [3.5, 4.5]]
    assert read("цена,x\n1,2\n".encode("cp1251"), encoding="cp1251").columns[0].name == "цена"


def damaged(rng):
    data = rng.choice([each for kind, each in SAME.items() if kind != "workbook"])
    data = bytearray(data.encode() if isinstance(data, str) else data)
    bits = [
        *(bytes([each]) for each in b",;\t\n\"'.-e9 0#(%\xff"),
        b"1e999",
        b"Total",
        b"2024-13-45",
        b"\n\n",
        b"@1",
        "²".encode(),
    ]
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 0, 1, 5, 40])] = rng.choice([b"", *bits])
    return bytes(data)


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_file_is_fitted_or_refused_and_never_crashes(seed):
    rng, fits = random.Random(seed), 0
    for _ in range(50):
        try:
            assert np.isfinite(fitted(damaged(rng)).model.problem.optimum).all()
            fits += 1
        except Refusal as refusal:
            assert Text().say(refusal.message) and Text("zh").say(refusal.message)
    assert fits > 10


@pytest.mark.parametrize("name", ["line.xls", "line.ods"])
def test_the_other_workbook_formats(name):
    assert values(read((SAMPLES / name).read_bytes())) == [[1, 3], [2, 5], [4, 9], [5.5, 12]]


def test_progress_ends_even_if_the_file_is_refused():
    shares = []
    with pytest.raises(Refusal):
        Upload("file", CLEAN.encode()).table(Options(header_row=99), shares.append)
    assert shares == [0, 1]
