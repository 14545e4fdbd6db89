"""Typed values: what is accepted, and what is said of the rest."""

import pytest

from lab.kinds import Number, read_as
from lab.messages import Refusal
from lab.settings import read
from lab.sources import Upload
from tests.course.showing import Visit
from ui.words import Text


def refusal(name, text, language="en"):
    with pytest.raises(Refusal) as raised:
        read(name, [text])
    return Text(language).say(raised.value.message)


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("rate", "fast", "a number above 0"),
        ("rate", "-1", "a number above 0"),
        ("rate", "0", "a number above 0"),
        ("rate", "1e-201", "a number of at least 1×10⁻²⁰⁰"),
        ("rate", "1e201", "a number of at most 1×10²⁰⁰"),
        ("ridge", "x", "a number"),
        ("ridge", "-1", "a number of at least 0"),
        ("test_size", "30", "a number of at most 0.99"),
        ("seed", "1.5", "a whole number"),
        ("steps", "0", "a whole number of at least 1"),
        ("steps", "10²", "a whole number"),
        ("steps", "1e6", "a whole number of at most 100,000"),
        ("rates", "1 2 3 4 5 6 7 8 9 10 11", "at most 10 numbers, not 11"),
        ("rates", " ", "at least 1 number"),
        ("rates", "0.1, " * 9 + "-2", "a list of numbers; “-2” is not a number above 0"),
        ("start", "1, x", "a list of numbers; “x” is not a number"),
    ],
)
def test_a_refusal_says_only_what_failed(name, text, wanted):
    assert refusal(name, text).endswith(f"which takes {wanted}.")
    assert text[:20] in refusal(name, text, "zh")


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("rate", "０。０５", 0.05),
        ("rate", "０．５ｅ－２", 0.005),
        ("true_slope", "－2。5\u3000", -2.5),
        ("steps", "１，０００", 1000),
        ("rates", "０。１，０．３；1、2\u30003", (0.1, 0.3, 1, 2, 3)),
        ("start", "－１。５，２", (-1.5, 2)),
        ("intercept", "０", False),
    ],
)
def test_numbers_from_a_chinese_keyboard_are_read(name, text, value):
    assert read(name, [text]) == value


def test_the_new_row_takes_them_too():
    form = Visit("/evaluate?features=LSTAT&row=１２。５").shown.form
    plain = Visit("/evaluate?features=LSTAT&row=12.5").shown.form
    assert form.content()[1] == plain.content()[1]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/line?start=1e75,1e75&scale=none&data=upload", "“Start” is so far"),
        ("/by-hand?line=1e140,1e140", "“Your line” is so far"),
        ("/line?data=anscombe_1&test_size=0.99", "“Share of rows for testing” would take 11 of"),
    ],
)
def test_a_value_that_the_data_refuse_is_named_as_its_control_is(link, said):
    upload = Upload("wide", b"x,y\n1e60,1\n2e60,3\n4e60,4\n5e60,7\n")
    assert said in Visit(link, upload).scene["notice"]["text"]


@pytest.mark.parametrize(("power", "said"), [(30, "too large"), (-30, "too small")])
def test_values_that_cannot_be_squared_are_told_the_bound_that_they_broke(power, said):
    rows = "".join(f"{x}e{power},{x * x}\n" for x in (1, 2, 4, 5, 9))
    upload = Upload("far", f"x,y\n{rows}".encode())
    notice = Visit("/features?data=upload&degree=3&test_size=0", upload).scene["notice"]["text"]
    assert f"are {said} to square" in notice and notice.count("×10") == 1


@pytest.mark.parametrize(
    ("name", "language", "label"),
    [
        ("test_size", "en", "Share of rows for testing"),
        ("rate", "zh", "学习率 α"),
        ("points", "en", "points"),  # only a link can spell it
    ],
)
def test_a_setting_is_named_as_its_control_is(name, language, label):
    assert f"“{label}”" in refusal(name, "x", language)


def test_a_formula_takes_a_chinese_full_stop():
    assert Visit("/curve?curve=typed&formula=０。５ｘ＾２&start=2").curve.run.height[0] == 2


def test_a_column_keeps_its_name_when_a_setting_has_the_same():
    with pytest.raises(Refusal) as raised:
        read_as(Number(0, 1), "rate", ["x"])
    assert "for “rate”" in Text().say(raised.value.message)
