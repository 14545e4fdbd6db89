"""`slopewalk fit` and `slopewalk export`."""

import errno
import itertools
import json
import os
import shlex
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest

import cli
from lab.second_process import process_with
from tests.driving import SLOPEWALK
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


def test_a_value_may_begin_with_a_minus_sign(fit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-1.csv").write_text("x,y\n1,2\n2,-1e3\n3,6\n4,8\n")
    numbers = report(fit, "-1.csv --missing -1e3 --start -.5 -2e-1 --test-size 0")
    assert (numbers["rows"]["used"], numbers["exact"]["coef"]["x"]) == (3, pytest.approx(2))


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
        ("boston --rate -1", "“--rate”, which takes a number above 0"),
        ("boston --test-size 2 --lang zh", "“--test-size”"),
        ("anscombe_1 --test-size 0.99", "“--test-size” would take"),
        ("boston --steps 99999999999", "--steps"),
        ("boston --start 1 2", "needs 14 numbers"),
        ("nowhere.csv", "nowhere.csv"),
        ("words_only.csv", "numbers"),
        ("empty.csv --lang zh", "文件是空的"),
    ],
)
def test_a_refusal_is_one_line_and_exits_2(fit, line, said):
    status, output, error = fit(line)
    assert (status, output, error.count("\n")) == (2, "", 1) and said in error


def started(*arguments, **options):
    return subprocess.Popen([*SLOPEWALK, *arguments], stderr=subprocess.PIPE, **options)


def test_as_a_process_it_prints_the_same(fit):
    output, error = started("fit", "penguins", stdout=subprocess.PIPE).communicate()
    assert (output.decode(), error) == (fit("penguins")[1], b"")


def test_a_closed_pipe_ends_it_without_a_word():
    process = started("fit", "boston", stdout=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_it_without_a_word(tmp_path):
    os.mkfifo(endless := tmp_path / "endless.csv")
    # A job that runs in the background would hand down its deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = started("fit", endless, start_new_session=True, preexec_fn=listen)
    with endless.open("w"):  # this returns once the command is reading
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_a_job_is_done_elsewhere_or_here_if_that_process_is_lost():
    with process_with("json") as start:
        assert start(os.getpid)() != os.getpid()
    with process_with("no_such_module") as start:
        assert start(os.getpid)() == os.getpid()


def test_json_says_why_a_run_is_unfinished(fit):
    assert "The valley is narrow" in report(fit, "boston --scale none")["notes"][-1]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert cli.main(["export", str(folder)]) == 0
    return contents(folder)


@pytest.mark.parametrize("failing", ["write_bytes", "rename"])
@pytest.mark.parametrize("earlier", [True, False])
def test_a_failed_export_leaves_all_as_it_was(
    site, earlier, failing, tmp_path, monkeypatch, capsys
):
    for name, content in site.items() if earlier else ():
        (tmp_path / name).write_bytes(content)
    folder, calls = tmp_path if earlier else tmp_path / "a/b", itertools.count()
    working = getattr(Path, failing)

    def fail_once(*arguments):
        if next(calls) == 5:
            raise OSError(errno.ENOSPC, "No space left on device")
        return working(*arguments)

    monkeypatch.setattr(Path, failing, fail_once)
    assert cli.main(["export", str(folder), "--lang", "zh"]) == 2
    assert f"“{folder}”：No space" in capsys.readouterr().err
    assert contents(tmp_path) == (site if earlier else {})
    assert cli.main(["export", str(folder), "--lang", "zh"]) == 0
    assert contents(folder).keys() == site.keys() and contents(folder) != site


@pytest.mark.parametrize("name", ["index.html", "line-zigzag.html", "plotly.min.js"])
def test_export_never_overwrites_a_strangers_file(name, tmp_path, capsys):
    (tmp_path / name).write_bytes(b"mine")
    assert cli.main(["export", str(tmp_path)]) == 2
    assert contents(tmp_path) == {name: b"mine"} and name in capsys.readouterr().err
