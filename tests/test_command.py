"""`slopewalk fit`."""

import json
import shlex

import pytest

import cli
from tests.known import SAMPLES


@pytest.fixture
def fit(capsys, monkeypatch):
    monkeypatch.chdir(SAMPLES)

    def run(line):
        status = cli.main(["fit", *shlex.split(line)])
        return status, *capsys.readouterr()

    return run


def report(fit, line):
    status, output, _ = fit(f"{line} --json")
    assert status == 0
    return json.loads(output, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    ("line", "train", "test"),
    [
        ("boston --features LSTAT", (4.531, 6.159, 0.552), (4.488, 6.310, 0.522)),
        ("boston", (3.104, 4.467, 0.765), (3.610, 5.215, 0.673)),
        ("boston --no-intercept --test-size 0.1", (3.173, 4.667, 0.741), (3.742, 6.934, 0.441)),
        ("diabetes --test-size 0.2", (42.593, 52.295, 0.554), (46.174, 58.517, 0.332)),
    ],
)
def test_all_three_fits_give_the_worked_scores(fit, line, train, test):
    numbers = report(fit, line)
    for name in ("descent", "exact", "sklearn"):
        found = [
            numbers[name][part][key] for part in ("train", "test") for key in ("mae", "rmse", "r2")
        ]
        assert found == pytest.approx([*train, *test], abs=6e-4 if name != "descent" else 5e-3)


@pytest.mark.parametrize(
    ("flags", "rmse"),
    [("1", (5.561, 6.229)), ("5", (3.791, 86.336)), ("5 --ridge 1", (5.120, 9.696))],
)
def test_overfitting(fit, flags, rmse):
    numbers = report(fit, f"boston --features LSTAT --test-size 0.96 --degree {flags}")
    for name in ("exact", "sklearn"):
        assert [numbers[name][part]["rmse"] for part in ("train", "test")] == pytest.approx(
            rmse, abs=6e-4
        )


@pytest.mark.parametrize(
    ("line", "intercept", "coef"),
    [
        ("mixed_scales.csv", 20, [2e-7, 30]),
        ("constant_column.csv", 6, [3]),
        ("ridge.csv --ridge 10 --scale none", 10, [1]),
        ("offset.csv --no-intercept", 0, [0.3345454545455]),
        ("slow_intercept.csv --method momentum --start -1e-3 -2", 8, [0.5]),
    ],
)
def test_files_that_trip_up_solvers(fit, line, intercept, coef):
    numbers = report(fit, f"{line} --test-size 0")
    for name in ("descent", "exact", "sklearn"):
        found = [numbers[name]["intercept"], *numbers[name]["coef"].values()]
        assert found == pytest.approx([intercept, *coef], rel=1e-4)


def test_a_run_that_overflows_is_a_result(fit):
    numbers = report(fit, "boston --scale none --rate 1e12")
    assert numbers["descent"]["verdict"] == "diverged"
    assert numbers["rows"] == {"read": 506, "used": 506, "train": 354, "test": 152}
    status, output, _ = fit("boston --scale none --rate 1e12")
    assert status == 0 and "Diverged." in output and "37.9371" in output


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("boston --features LSTATT", "LSTATT"),
        ("boston --rate -1", "rate"),
        ("boston --steps 99999999999", "steps"),
        ("boston --start 1 2", "needs 14 numbers"),
        ("nowhere.csv", "nowhere.csv"),
        ("words_only.csv", "numbers"),
        ("empty.csv --lang zh", "文件是空的"),
    ],
)
def test_a_refusal_is_one_line_and_exits_2(fit, line, said):
    status, output, error = fit(line)
    assert (status, output, error.count("\n")) == (2, "", 1) and said in error
