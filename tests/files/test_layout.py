"""Which rows are the header, which are data, and which are neither."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from tests.files.saving import as_csv, names, notes, read, refusal, values, workbook

ROWS = [[11.2, 42.5], [84.7, 178.3], [16.9, 43.9], [77.6, 165.2], [39.4, 80.2], [86.1, 176.8]]
BODY = "".join(f"{x},{y}\n" for x, y in ROWS)
LABELLED = "".join(f"row {'abcdef'[i]},{x},{y}\n" for i, (x, y) in enumerate(ROWS))
PREAMBLE = """Calibration of a gauge
Reference: "On the reading
           of gauges", 1999.

Data:  1 Response Variable (y)
       6 Observations

     Parameter     Estimate     Deviation

        B0        -0.26232     0.23281
        B1         1.00211     0.42979E-03

Source   Freedom   Squares   Mean

Model      1     4255.13   4255.13   5436.5
Residual   4     26.6173   0.78286

"""


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("2022年,2023年\n", ["2022年", "2023年"]),
        ("10 min,20 min\n", ["10 min", "20 min"]),
        ("dose,24h\n", ["dose", "24h"]),
        ("10%,90%\n", ["10%", "90%"]),
        ("0-4,5-9\n", ["0-4", "5-9"]),
        ("1/22/20,1/23/20\n", ["1/22/20", "1/23/20"]),
        ("2020Q1,2020Q2\n", ["2020Q1", "2020Q2"]),
        ("Sales by year\n\n2022,2023\n", ["2022", "2023"]),
        ("Heat,Heat\n10 min,20 min\n", ["10 min", "20 min"]),
        ("Open,Close\nACME,ACME\n", ["Open", "Close"]),
        ("ACME,ACME\nOpen,Close\n", ["Open", "Close"]),
        ("Body,\nheight,weight\n(cm),(kg)\n", ["height", "weight"]),
        ("height,weight\ncentimetres,kilograms\n", ["height centimetres", "weight kilograms"]),
        ("Station:,Leeds\nx,y\n", ["x", "y"]),
        ("lat,long\n52.5,13.4\n\nx,y\n", ["x", "y"]),
        ("Gain\n1,2\n3,4\nx,y\n", ["x", "y"]),
        ("Operator,Lee\nScans,3\nx,y\n", ["x", "y"]),
        ("Rate,100\nGain,2\nChannels,3\nx,y\n", ["x", "y"]),
    ],
)
def test_a_header_is_never_a_row_and_keeps_the_names(head, expected):
    for data in (head + BODY, workbook(("S", [*(r.split(",") for r in head.splitlines()), *ROWS]))):
        table = read(data)
        assert (names(table), values(table)) == (expected, ROWS)


def test_any_row_of_the_header_names_a_column():
    table = read("height,weight\ncentimetres,kilograms\n" + BODY)
    assert table.column("weight") is table.column("kilograms") is table.columns[1]


def test_groups_tell_apart_columns_of_one_name():
    frame = pd.DataFrame(
        np.hstack([ROWS, ROWS]),
        pd.Index(list("abcdef"), name="site"),
        pd.MultiIndex.from_product([["2022", "2023"], ["men", "women"]]),
    )
    frame.to_excel(book := io.BytesIO(), engine="openpyxl")
    typed = ",2022,,2023,\nsite,men,women,men,women\n" + frame.to_csv(header=False)
    for data in (frame.to_csv(), book.getvalue(), typed):
        table = read(data)
        assert names(table) == ["site", "2022 men", "2022 women", "2023 men", "2023 women"]
        assert table.rows == 6


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ('"","x"\n"1",2.5\n"2",4\n"3",1\n', ["column_1", "x"]),
        ('"","a","b"\n"1","u","v"\n"2","v","u"\n"3","u","u"\n', ["column_1", "a", "b"]),
        (",1,2,3\n1,0,1,1\n2,1,0,1\n3,1,1,0\n", ["column_1", "1", "2", "3"]),
        ("id,400,410,420\na,.1,.2,.5\nb,.3,.1,.2\nc,.7,.8,.1\n", ["id", "400", "410", "420"]),
        ("1 kg,1\n900 g,2\n2 kg,5\n", ["column_1", "column_2"]),
        ("$1,$2\n3,4\n5,7\n", ["column_1", "column_2"]),
        ("x,y\ncontrol,n.d.\n3,4\n5,7\n", ["x", "y"]),
        ("# a log\n#YY WSPD ATMP\n#yr m/s degC\n1 2 3\n4 6 5\n7 7 1\n", ["#YY", "WSPD", "ATMP"]),
        ("# a log\n# of days\n1 2 3\n4 6 5\n7 7 1\n", ["column_1", "column_2", "column_3"]),
        ("x,y\n1,oops\n3,4\n5,7\n", ["x", "y"]),
        ("x,y\n12 kg,2\n3,4\n5,7\n", ["x", "y"]),
    ],
)
def test_rows_that_resemble_headers_and_the_reverse(data, expected):
    table = read(data)
    assert (names(table), table.rows) == (expected, 3)


@pytest.mark.parametrize("head", ["Data:     y      x\n", "Data:      y        x\n", "# y x\n"])
def test_numbers_in_a_preamble_are_not_the_table(head):
    table = read(PREAMBLE + head + "".join(f"{x:12}{y:9}\n" for x, y in ROWS))
    assert (names(table), values(table)) == (["y", "x"], ROWS)


def test_of_two_tables_the_longer_is_read_unless_a_header_is_chosen():
    data = "a,b\n1,2\n3,5\n4,4\n\nx,y\n" + BODY
    assert values(read(data)) == ROWS and "Lines 1, 2, 3, 4: left out as another" in notes(data)
    assert values(read(data, header_row=1)) == [[1, 2], [3, 5], [4, 4]]


@pytest.mark.parametrize("last", ["Zimbabwe,,", "Sint Maarten (Dutch part),,", "Zed,NA,NA", "Zed"])
def test_a_last_row_with_gaps_is_a_row(last):
    data = f"place,x,y\n{LABELLED}{last}\n"
    assert read(data).rows == 7 and "footer" not in notes(data)


@pytest.mark.parametrize("last", ["Source: the census,,", "* estimated", "\nCompiled by Ann"])
def test_a_remark_is_a_footer(last):
    data = f"place,x,y\n{LABELLED}{last}\n"
    assert read(data).rows == 6 and "footer" in notes(data)


@pytest.mark.parametrize(
    "labels",
    [
        "Winter Spring Summer Autumn Winter Spring",
        "Oslo Bergen Sumatra Lima Quito Perth",
        "Area,_total Area,_total Area,_total Area,_total Area,_total Area,_total",
        "Men Women All,_total Men,_total Women Girls,_total",
        "Ann Bo Cy Di Ed Max",
        "Shell BP Eni Repsol Aramco Total",
    ],
)
def test_a_row_is_not_dropped_for_its_label_or_for_a_coincidence(labels):
    x, y = [10, 20, 30, 14, 25, 31], [21, 43, 64, 30, 52, 66]  # the third is a sum by chance
    quoted = [f'"{label.replace("_", " ")}"' for label in labels.split()]
    assert read(as_csv(name=quoted, x=x, y=y)).column("x").values.tolist() == x


def test_a_total_that_does_not_add_up_is_kept_and_pointed_out():
    assert "Line 8: labelled as a total, but kept" in notes(f"a,x,y\n{LABELLED}Total,30,71\n")


def test_a_row_that_says_average_is_not_borne_out_by_a_maximum():
    assert read(f"a,x,y\n{LABELLED}Average White Band,86.1,42.5\n").rows == 7


def test_a_doubling_series_has_no_total():
    x = [2**power for power in range(14)]
    assert read(as_csv(x=x, y=[3 * each for each in x])).rows == 14


@pytest.mark.parametrize(
    "foot",
    [
        "Total,315.9,686.9",
        "TOTAL:,316,687",
        "Total,900,2000",
        "Grand total,,686.9",
        "Total,52.7,686.9",
        "Average,52.7,114.5",
        "Overall,52.7,114.5",
        "Min,11.2,42.5\nMax,86.1,178.3",
        "合计,315.9,686.9",
    ],
)
def test_a_summary_is_dropped_when_its_numbers_bear_it_out(foot):
    assert read(f"a,x,y\n{LABELLED}{foot}\n").column("x").values.tolist() == [x for x, _ in ROWS]


def test_totals_above_their_parts():
    data = "sex,x,y\nTotal,3,7\nM,1,2\nF,2,5\nTotal,10,17\nM,4,8\nF,6,9\n"
    assert read(data).column("x").values.tolist() == [1, 2, 4, 6]


def test_a_pivot_table_whose_groups_are_totals_under_their_own_names():
    data = "Row Labels,x,y\nNorth,3,7\nAnn,1,2\nBo,2,5\nSouth,10,17\nCy,4,8\nDi,6,9\n"
    assert read(data + "Grand Total,13,24\n").column("x").values.tolist() == [1, 2, 4, 6]


@pytest.mark.parametrize("x", [[50, 100, 150, 200, 500], [0, 1, 2, 3, 4, 10], [1, 2, 3, 4, 5, 15]])
def test_a_coincidence_does_not_count_twice_in_columns_that_are_in_proportion(x):
    assert read(as_csv(x=x, y=[each / 2 for each in x])).rows == len(x)


MARKS = pd.DataFrame(
    np.random.default_rng(0).uniform(10, 90, (30, 2)).round(1),
    pd.Index([f"pupil {chr(97 + i // 9)}{chr(97 + i % 9)}" for i in range(30)], name="name"),
    ["x", "y"],
)


def around_marks(above=(), below=()):
    ends = [pd.DataFrame(dict(each), index=MARKS.columns).T for each in (above, below)]
    return pd.concat([ends[0], MARKS, ends[1]]).rename_axis("name").round(2).to_csv()


@pytest.mark.parametrize(
    "below",
    [
        {"Mean": "mean", "Standard Deviation": "std", "SEM": "sem", "Spread": "var"},
        {"Class average": "mean", "Best": "max", "Worst": "min"},
        {"平均分": "mean", "最高分": "max", "最低分": "min"},
    ],
)
def test_statistics_below_an_average_go_with_it_whatever_their_names(below):
    data = around_marks(below={label: MARKS.agg(how) for label, how in below.items()})
    assert read(data).column("x").values.tolist() == MARKS.x.tolist()


@pytest.mark.parametrize("last", [["All Saints", "Oak", "Elm"], ["Average", "Good", "Average"]])
def test_on_a_short_scale_no_row_passes_for_a_statistic(last):
    x, y = [1, 2, 3, 4, 5] * 4 + [3, 5, 3], [2, 1, 3, 5, 4] * 4 + [3, 1, 3]
    assert read(as_csv(name=["Good", "Poor"] * 10 + last, x=x, y=y)).rows == 23


@pytest.mark.parametrize(
    "above",
    [
        {"Nation": 1.01 * MARKS.sum()},
        {"Nation": MARKS.sum(), "North": MARKS[:12].sum(), "South": MARKS[12:].sum()},
    ],
)
def test_a_whole_above_its_parts(above):
    assert read(around_marks(above)).column("x").values.tolist() == MARKS.x.tolist()


def test_the_marks_that_a_test_is_out_of_are_no_pupil():
    head, *rows = MARKS.assign(id=range(400, 430)).to_csv().splitlines()
    assert read("\n".join([head, "Points Possible,100,100,", *rows])).rows == 30


def test_a_row_that_may_be_a_total_is_kept_and_pointed_out():
    data = around_marks({"Union": 0.8 * MARKS.sum()})
    assert read(data).rows == 31 and "Line 2: kept as data, but as large" in notes(data)


@pytest.mark.parametrize("label", ["Life expectancy at birth, total (years)", "Growth (annual %)"])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_long_label_on_every_row_under_a_header_of_years(label, separator):
    rows = [
        ["Name", "Series", "2021", "2022"],
        *([n, label, *row] for n, *row in MARKS.itertuples()),
    ]
    lines = ("".join(f'"{cell}"{separator}' for cell in row) for row in rows)
    table = read(f'"Last Updated Date"{separator}"2024-06-28"{separator}\n\n' + "\n".join(lines))
    assert table.column("2022").values.tolist() == MARKS.y.tolist()


def test_codes_joined_by_commas_in_the_first_of_several_tabbed_columns():
    rows = (f"A,YR,{name[-2:]}\t{x} \t{y} \n" for name, x, y in MARKS.itertuples())
    table = read("freq,unit,geo\t2021 \t2022 \n" + "".join(rows))
    assert table.column("2022").values.tolist() == MARKS.y.tolist()


def test_a_word_beyond_the_last_column_is_quoted_and_never_cut_off():
    data = "x y\n" + BODY.replace(",", " ") + "50.5 1.2 million\n20.5 40.1\n"
    assert "“million” has no column" in refusal(data)


CARS = pd.DataFrame(
    {"mpg": [21.0, 22.8, 14.3, 10.4], "cyl": [6, 4, 8, 8], "hp": [110, 93, 245, 215]},
    ["Mazda RX4 Wag", "Datsun 710", "Duster 360", "Lincoln Continental"],
)


@pytest.mark.parametrize(
    "data",
    [
        CARS.to_string(),
        "                     mpg cyl  hp\n"
        + "".join(f"{n:19} {a:4.1f} {b:3} {c:3}\n" for n, a, b, c in CARS.itertuples()),
        "name mpg cyl hp\n" + CARS.to_csv(sep=" ", header=False),
    ],
)
def test_a_printed_table_with_spaces_in_its_labels(data):
    table = read(data)
    assert names(table)[1:] == list(CARS)
    assert [row[1:] for row in values(table)] == CARS.to_numpy().tolist()


def test_a_print_that_pandas_shortened_and_a_table_typed_with_uneven_gaps():
    frame = pd.DataFrame(np.random.default_rng(0).uniform(10, 99, (100, 3)).round(1))
    table = read(repr(frame.set_axis(["x1", "x2", "yyyyy"], axis=1)))
    assert names(table)[1:] == ["x1", "x2", "yyyyy"] and values(table)[-1][1:] == [*frame.iloc[-1]]
    typed = read("Hours studied   Exam score\n1   52\n2   55\n3  61\n4 70\n6\t80\n")
    assert typed.column("Exam score").values.tolist() == [52, 55, 61, 70, 80]


def test_spaces_and_then_a_tab_before_quoted_names():
    table = read("".join(f'{x:<7}{y:<8}\t"model {i} mark"\n' for i, (x, y) in enumerate(ROWS)))
    assert [row[:2] for row in values(table)] == ROWS and table.columns[2].type == "text"


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_other_separators_inside_cells_do_not_mislead(separator):
    frame = pd.DataFrame(ROWS, columns=["x", "y"]).assign(
        who="Smith, John", tags="a|b;c", phone="555 123 4567", note='two\nlines, "quoted"'
    )
    table = read(frame.to_csv(sep=separator, index=False))
    assert names(table) == list(frame) and [row[:2] for row in values(table)] == ROWS


def test_lines_are_numbered_as_in_an_editor():
    assert "Line 6 has 4 cells" in refusal('x,y,z\n\n1,2,"a\nb"\n2,5,c\n3,1,200,d\n4,4,e\n')


def test_arff():
    table = read(
        "% 3 flowers, 2 kinds\n@RELATION 'f'\n\n@attribute 'petal length' REAL\n"
        "@attribute kind {'a, b', 'it\\'s'}\n@attribute\tplot{1,2}\n@attribute y numeric\n@data\n"
        "1.5, 'a, b', 1, 3\n% a remark, 1\n?,'it\\'s',2,4\n2,'a, b',2,7\n"
    )
    assert names(table) == ["petal length", "kind", "plot", "y"]
    assert [column.levels for column in table.columns] == [(), ("a, b", "it's"), ("1", "2"), ()]
    assert table.column("y").values.tolist() == [3, 4, 7] and table.columns[0].missing == 1


def test_a_merged_cell_stands_for_each_of_its_rows_but_a_title_for_none():
    rows = [
        ["Title"],
        ["region", "x", "y"],
        *([r, *row] for r, row in zip("N  S  ", ROWS, strict=True)),
    ]

    def merge(sheet):
        for cells in ("A1:C1", "A3:A5", "A6:A8"):
            sheet.merge_cells(cells)

    table = read(workbook(("S", rows), edit=merge))
    assert names(table) == ["region", "x", "y"]
    assert table.column("region").values.tolist() == [0, 0, 0, 1, 1, 1]


def test_merged_cells_in_ods():
    def row(opening, x):
        number = f'<table:table-cell office:value-type="float" office:value="{x}"/>'
        return f"<table:table-row>{opening}{number}</table:table-row>"

    def spanning(text):
        span = 'table:number-rows-spanned="2" office:value-type="string"'
        return f"<table:table-cell {span}><text:p>{text}</text:p></table:table-cell>"

    covered, urn = "<table:covered-table-cell/>", "urn:oasis:names:tc:opendocument:xmlns"
    rows = row(spanning("N"), 1) + row(covered, 5) + row(spanning("S"), 2) + row(covered, 9)
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert values(read(file.getvalue())) == [[0, 1], [0, 5], [1, 2], [1, 9]]
