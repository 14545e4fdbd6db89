"""What each column is taken to be, and which become the target and the features."""

import datetime
import io
import zipfile

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from lab.comparison import compare
from lab.defaults import feature_of
from lab.messages import Refusal
from lab.settings import Settings
from tests.files.saving import as_csv, fitted, notes, read, refusal, workbook
from ui.words import Text

RNG = np.random.default_rng(0)
X, Z = RNG.uniform(10, 90, (2, 60)).round(1)
Y = (2 * X + RNG.normal(5, 4, 60)).round(1)


def with_gaps(values, rows, mark=""):
    return [mark if row in rows else value for row, value in enumerate(values)]


HARMFUL = {
    "mostly empty": with_gaps(Z, range(2, 60)),
    "a sixth empty": with_gaps(Z, range(10)),
    "a sixth bounds": with_gaps(Z, range(10), "<5"),
    "mixed units": [f"{z} {'kg' if z > 50 else 'lb'}" for z in Z],
    "ambiguous dates": [f"{1 + i % 12}/{1 + i % 7}/2024" for i in range(60)],
    "too large": Z * 1e200,
    "constant but for rounding": [0.1 * k / k + 0.2 for k in range(1, 61)],
}


@pytest.mark.parametrize("kind", HARMFUL)
def test_a_column_that_nobody_chose_does_no_harm(kind):
    data = as_csv(x=X, odd=HARMFUL[kind], y=Y)
    model = fitted(data).model
    assert (model.terms.names, len(model.train.y)) == (("x",), 60)
    assert model.problem.exact.coef == pytest.approx(np.polyfit(X, Y, 1)[:1])
    assert "odd is left out" in notes(data) and feature_of(read(data), Settings()).name == "x"


def test_a_few_gaps_cost_their_rows_but_together_never_half():
    one = fitted(as_csv(x=X, z=with_gaps(Z, range(6)), y=Y)).model
    assert (one.terms.names, len(one.train.y)) == (("x", "z"), 54)
    holed = {f"z{i}": with_gaps(RNG.normal(size=60), range(5 * i, 5 * i + 5)) for i in range(12)}
    many = fitted(as_csv(**holed, y=Y)).model
    assert (len(many.terms.names), len(many.train.y)) == (6, 30)


def test_a_gappy_column_is_used_if_it_is_chosen_or_the_only_one():
    gappy = with_gaps(Z, range(30))
    assert len(fitted(as_csv(z=gappy, y=Y)).model.train.y) == 30
    assert len(fitted(as_csv(x=X, z=gappy, y=Y), features=("x", "z")).model.train.y) == 30


def test_too_many_terms_are_refused_only_if_they_were_chosen():
    kinds = {f"k{i}": [f"v{row % (21 + i)}" for row in range(60)] for i in range(10)}
    data = as_csv(**kinds, x=X, y=Y)
    assert len(fitted(data).model.terms.names) == sum(range(20, 28)) + 1
    assert "k8, k9 are left out, because a model may have at most 200 terms" in notes(data)
    assert "limit is 200" in refusal(data, features=tuple(kinds))


@pytest.mark.parametrize(
    "last", [X > 50, (X > 50) * 1, (X > 50) + 1, [2024] * 60, with_gaps(Z, range(5, 60))]
)
def test_the_default_target_is_a_measurement(last):
    data = as_csv(x=X, y=Y, last=last)
    assert fitted(data).model.terms.target == "y"
    assert "last" in notes(data)


@pytest.mark.parametrize(
    ("name", "features"), [("instant", ("x",)), ("Case", ("x",)), ("week", ("week", "x"))]
)
def test_a_first_column_that_counts_is_no_feature_unless_it_is_a_quantity(name, features):
    assert fitted(as_csv(**{name: range(1, 61)}, x=X, y=Y)).model.terms.names == features
    assert fitted(as_csv(**{name: range(1, 61)}, y=Y)).model.terms.names == (name,)


@pytest.mark.parametrize("digits", [9, 0])
def test_features_that_add_up_to_the_target_are_named(digits):
    data = as_csv(heat=Y**0.5, casual=X, members=Z, rides=(X + Z).round(digits))
    assert "rides can be calculated from casual, members," in notes(data)
    assert "calculated" not in notes(as_csv(x=X, z=Z, y=Y))


@pytest.mark.parametrize(
    "mark", [">140", "≥ 140", "140+", "140 or more", "over 140", "too high", "140-150"]
)
@pytest.mark.parametrize("share", [0.1, 0.4, 0.8])
@pytest.mark.parametrize("target", [None, "y"])
def test_a_target_with_many_bounds_is_not_fitted_on_the_rest(mark, share, target):
    capped = np.flatnonzero(np.quantile(Y, 1 - share) < Y)
    data = as_csv(x=X, z=Z, y=with_gaps(Y, capped, mark))
    assert f"such as “{mark}”" in refusal(data, target=target)
    assert len(fitted(data, types=("y=number",)).model.train.y) == 60 - len(capped)


def test_a_stray_word_in_the_target_only_costs_its_row():
    assert len(fitted(as_csv(x=X, y=with_gaps(Y, (3, 8), "oops"))).model.train.y) == 58


def test_levels_that_look_like_bounds_are_levels():
    data = as_csv(x=X, y=Y, children=["0", "1", "2", "3+"] * 15, age=["<18", "18-64", ">64"] * 20)
    assert len(fitted(data).model.terms.names) == 1 + 3 + 2


def test_na_is_a_level_once_the_column_is_declared_a_category():
    data = as_csv(where=["EU", "NA", "AS", "", "EU", "AS"] * 10, x=X, y=Y)
    assert read(data).column("where").levels == ("AS", "EU") and "“NA” is read as" in notes(data)
    declared = read(data, types=("where=category",)).column("where")
    assert (declared.levels, declared.missing) == (("AS", "EU", "NA"), 10)
    assert read(as_csv(metal=["K", "Na", "Li"] * 20, y=Y)).columns[0].levels == ("K", "Li", "Na")
    coded = read(as_csv(k=["1", "NA", "2"] * 20, y=Y), types=("k=category",))
    assert coded.columns[0].levels == ("1", "2")


@pytest.mark.parametrize(
    ("cells", "minutes"),
    [
        (["3:41:07", "59:30", "26:00:30.5"], [221 + 7 / 60, 59.5, 1560 + 30.5 / 60]),
        (["0 days 03:41:00", "1 days 00:00:00", "-0:30:00"], [221, 1440, -30]),
        (["12:30 AM", "12:30 PM", "1:05 pm"], [30, 750, 785]),
        (["3:45", "10:15,5", "0:30"], [3.75, 10 + 15.5 / 60, 0.5]),
    ],
)
def test_times_are_numbers(cells, minutes):
    data = "x;time\n" + "".join(f"{i};{cell}\n" for i, cell in enumerate(cells))
    assert read(data).column("time").values == pytest.approx(minutes)


@pytest.mark.parametrize("form", ["[h]:mm:ss", "h:mm:ss"])
def test_a_workbooks_durations_may_pass_a_day(form):
    def dress(sheet):
        for cell in sheet["B"][1:]:
            cell.number_format = form

    hours = [3.5, 26.25, 49.75, 0.5]
    book = workbook(("S", [["x", "time"], *([i, h / 24] for i, h in enumerate(hours))]), edit=dress)
    assert read(book).column("time").values == pytest.approx(60 * np.array(hours))


@pytest.mark.parametrize("saved", [b"<v />", b"<v>0</v>"])
def test_formulas_with_no_saved_values_are_named(saved):
    rows = [
        ["x", "z", "y"],
        *([x, z, f"=2*A{i}"] for i, (x, z) in enumerate(zip(X, Z, strict=True), 2)),
    ]
    source = zipfile.ZipFile(io.BytesIO(workbook(("S", rows))))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"<v />", saved))
    assert "“y” holds formulas with no saved values, such as “=2*A2”" in refusal(file.getvalue())
    assert fitted(file.getvalue(), target="z").model.terms.names == ("x",)


@pytest.mark.parametrize("far", ["2999-12-31", "1666-09-02", "31.12.2999", "2 Sep 1666 10:00"])
def test_far_dates(far):
    year = int(next(part for part in ("2999", "1666") if part in far))
    dates = read(f"when,y\n2024-01-01,1\n{far},2\n2024-03-25,5\n").column("when")
    assert year < dates.values[1] < year + 1


def test_one_column_of_dates_settles_the_order_for_another():
    table = read("from,to,y\n01/02/2024,25/02/2024,1\n03/04/2024,05/04/2024,2\n")
    assert not table.columns[0].doubt
    assert table.columns[0].values[0] == pytest.approx(2024 + 31 / 366, abs=2e-3)


def test_a_chosen_decimal_mark_leaves_a_clear_column_alone():
    table = read("a;b\n1.234;1,200\n0.5;2,400\n", decimal="comma")
    assert [column.values[0] for column in table.columns] == [1.234, 1.2]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [("Größe;Gewicht", "cp1252"), ("面積;價格", "big5"), ("рост;вес", "cp1251")],
)
def test_an_assumed_encoding_is_named_and_can_be_changed(header, encoding):
    data, name = f"{header}\n1;2\n2;5\n4;6\n".encode(encoding), header.split(";")[0]
    assumed = read(data).origin.encoding
    assert f"{assumed} was assumed" in notes(data) and "--encoding" in notes(data)
    with pytest.raises(Refusal) as raised:
        read(data).column("missing")
    assert f"{assumed} was assumed" in Text().say(raised.value.message)
    chosen = read(data, encoding=encoding)
    assert chosen.columns[0].name == name and not chosen.notes


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y"])
def test_two_dates_and_their_difference_depend_on_each_other(spelling, intercept):
    day, nights = RNG.integers(0, 25, 60), RNG.integers(1, 8, 60)

    def dates(days):
        return [
            f"{datetime.date(2024, 6, 1) + datetime.timedelta(int(d)):{spelling}}" for d in days
        ]

    price = 80 * nights + Y
    data = as_csv(arrive=dates(day), leave=dates(day + nights), nights=nights, price=price)
    result = fitted(data, intercept=intercept)
    assert result.model.dependent == ("arrive", "leave", "nights")
    plain = np.c_[day / 365.2425 + 2024.4165, nights]
    expected = LinearRegression(fit_intercept=intercept).fit(plain, price).score(plain, price)
    for name in ("exact", "sklearn"):
        fit = compare(result.model).fits[name]
        assert fit.train.r2 == pytest.approx(expected) and np.abs(fit.linear.coef).max() < 1e5


def test_a_chosen_column_that_only_rounding_varies_has_no_effect():
    data = as_csv(c=HARMFUL["constant but for rounding"], y=Y)
    assert len(set(HARMFUL["constant but for rounding"])) > 1
    for fit in compare(fitted(data, features=("c",)).model).fits.values():
        assert fit.linear.values == pytest.approx([Y.mean(), 0])


@pytest.mark.parametrize("name", ["Voltage", "工龄"])
def test_a_first_column_that_counts_is_kept_if_it_explains_the_target(name):
    data = as_csv(**{name: range(1, 61)}, x=X, y=3 * np.arange(60) + Z)
    assert fitted(data).model.terms.names == (name, "x")


def test_one_gap_in_a_small_table_costs_its_row_and_not_its_column():
    model = fitted(as_csv(x=X[:8], z=with_gaps(Z[:8], [2]), y=Y[:8])).model
    assert (model.terms.names, len(model.train.y)) == (("x", "z"), 7)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (with_gaps(Z, [4, 9], -999), "odd contains -999, far from"),
        (with_gaps(Z, [4, 9, 30], -9999999), "--missing -9999999."),
        (with_gaps(Z, [4, 9, 30], -200), "odd contains -200, far from"),
        ([f"{(12 + i // 2) % 24}:{i % 2 * 30:02}:00" for i in range(60)], "passes midnight"),
        ([f"{(23 + (i + 30) // 60) % 24}:{(i + 30) % 60:02}:00" for i in range(60)], "midnight"),
        ([f"{z} ± 0.{i}" for i, z in enumerate(Z)], f"such as “{Z[0]} ± 0.0”"),
    ],
)
def test_a_column_that_may_be_misread_gets_a_note(cells, said):
    assert said in notes(as_csv(x=X, odd=cells, y=Y))
    assert notes(as_csv(x=X, odd=[*Z[1:], 99], y=Y)) == ""


def test_units_that_are_ignored_leave_a_note():
    table = read(as_csv(odd=HARMFUL["mixed units"], y=Y), types=("odd=number",))
    assert "nothing is converted" in Text().say(table.notes[0])


def test_plus_and_minus_are_levels():
    assert read(as_csv(g=["+", "-"] * 30, y=Y)).columns[0].levels == ("+", "-")


@pytest.mark.parametrize("form", ["%d-%b-%y", "%d/%m/%y", "%d %b %y", "%m/%d/%y %H:%M"])
@pytest.mark.parametrize("years", [range(1955, 2003), range(1921, 1960), range(2025, 2036)])
def test_two_digit_years_stay_together_in_any_spelling(form, years):
    data = as_csv(born=[f"{datetime.date(year, 3, 25):{form}}" for year in years], y=years)
    assert np.floor(read(data).column("born").values).tolist() == list(years)
    assert f"read as {years[0]} to {years[-1]}" in notes(data)


@pytest.mark.parametrize(
    "form",
    [
        "{0:%Y} Q{1}",
        "{0:%Y}Q{1}",
        "Q{1} {0:%Y}",
        "{0:%Y}M{0:%m}",
        "{0:%b-%y}",
        "{0:%Y%m}",
        "{0:%Y%m%d}",
        "{0:%Y%m%d}T000000",
        "{0:%Y/%m/%d} 12:00:00 AM GMT+8",
    ],
)
def test_quarters_months_and_compact_dates(form):
    starts = [datetime.date(2015 + i // 4, 1 + 3 * (i % 4), 1) for i in range(12)]
    cells = [form.format(start, start.month // 3 + 1) for start in starts]
    dates = read(as_csv(date=cells, y=Y[:12])).column("date")
    assert dates.values == pytest.approx(2015 + np.arange(12) / 4, abs=0.01)


@pytest.mark.parametrize(
    "cells",
    [
        [f"Jan-{day}" for day in range(10, 30)],
        [f"{datetime.date(2023, m, 1) - datetime.timedelta(1):%b-%d}" for m in range(2, 13)],
        range(201501, 201521),
    ],
)
def test_what_only_resembles_a_date_is_none(cells):
    assert read(as_csv(date=cells, y=Y[: len(cells)])).column("date").type != "date"


@pytest.mark.parametrize("slip", ["20230631", "soon"])
def test_one_impossible_date_costs_only_its_row(slip):
    dates = read(as_csv(date=[*range(20230601, 20230631), slip], y=Y[:31])).column("date")
    assert (dates.type, dates.examples) == ("date", (slip,))


@pytest.mark.parametrize(("seconds", "hour"), [(":00", 60), ("", 1)])
@pytest.mark.parametrize(
    ("hours", "noted"), [([22.5, 1.25, 23, 0, 2, 21.75], True), ([8, 17, 9.5, 20, 18, 7], False)]
)
def test_times_around_midnight_are_noted_but_may_be_durations(seconds, hour, hours, noted):
    data = as_csv(at=[f"{int(h)}:{int(h % 1 * 60):02}{seconds}" for h in hours], y=Y[:6])
    assert (read(data).column("at").values / hour).tolist() == hours
    assert ("passes midnight" in notes(data)) == noted


@pytest.mark.parametrize("name", ["学号", "Subject", "Rank"])
def test_a_last_column_that_identifies_or_ranks_the_rows_is_not_used(name):
    terms = fitted(as_csv(x=X, y=Y, **{name: range(1, 61)})).model.terms
    assert (terms.target, terms.names) == ("y", ("x",))


def test_a_rank_from_elsewhere_is_a_feature_and_mostly_zero_is_no_gap():
    ranks, gains = np.arange(1, 61) * 37 % 127, [0] * 45 + list(range(900, 915))
    data = as_csv(rank=ranks, gain=gains, y=Y)
    assert (fitted(data).model.terms.names, notes(data)) == (("rank", "gain"), "")


def test_footnotes_are_dropped_and_flags_are_asked_about():
    noted = read(as_csv(x=X, y=with_gaps(Y, [2], f"{Y[2]}[a][12]"))).column("y")
    assert (noted.values.tolist(), noted.unit) == (Y.tolist(), "")
    data = as_csv(x=X, y=[f"{y} {'bdepu'[i]}" if i < 5 else y for i, y in enumerate(Y)])
    assert "symbols (none, b, d, e, p, u)" in refusal(data)
    assert fitted(data, types=("y=number",)).model.train.y.tolist() == Y.tolist()


def test_a_term_that_never_varies_is_not_said_to_depend_on_others():
    said = notes(as_csv(x=X, c=[3] * 60, y=Y), features=("x", "c"))
    assert "c is the same in every training row" in said and "depend" not in said
