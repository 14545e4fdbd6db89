"""Exported programs run without Slopewalk and print the numbers on screen; sheets are safe."""

import ast
import contextlib
import csv
import io
import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest

from lab.evaluation import spread_of
from lab.model import exact_fit
from lab.sources import Upload
from tests.course.showing import Visit

ODD = Upload(
    "odd",
    b'=1+1,"""""""); import os #",'
    + "面积\\,@cmd\n1,2,7,3\n2,1,4,5\n4,4,1,6\n5,3,3,11\n7,9,9,12\n".encode(),
)


def made(visit, name):
    return visit.page.downloads[name]()


def printed(visit, name="run.py"):
    text = made(visit, name).decode()
    sources = [text]
    if name == "run.ipynb":
        sources = [
            cell["source"] for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"
        ]
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        for source in sources:
            ast.parse(source, feature_version=(3, 11))  # it runs in the learner's Python, not ours
            exec(source, names)
    return output.getvalue()


def rmse(output):
    return [float(each) for each in re.findall(r"  RMSE (\S+)", output)]


@pytest.mark.parametrize("name", ["run.py", "run.ipynb"])
@pytest.mark.parametrize(
    "link",
    [
        "/line?scale=none&rate=0.009&steps=1500&test_size=0",
        "/line?data=noisy_line&scale=none&rate=0.02&tol=0.001&steps=3000&start=1,2",
        "/line?method=sgd&seed=3&steps=900",
        "/features?method=minibatch&batch=50&steps=40&ridge=30",
        "/features?data=penguins&method=adam&steps=25&intercept=0",
        "/features?data=upload&test_size=0&steps=5",
        "/rates?race=methods&steps=30",
        "/rates?steps=20",
        "/overfit?ridge=1",
        "/by-hand?line=3,4&finish=1",
    ],
)
def test_a_program_prints_the_numbers_on_screen(link, name):
    visit = Visit(link, ODD)
    exact = exact_fit(visit.model)
    fits = [exact, *(result.fit() for result in visit.runs), exact]
    expected = [scores.rmse for fit in fits for scores in (fit.train, fit.test) if scores]
    assert rmse(printed(visit, name)) == pytest.approx(expected, rel=1e-6)


def test_the_script_needs_no_slopewalk_and_repeats_the_splits(tmp_path):
    visit = Visit("/evaluate?features=LSTAT")
    (tmp_path / "run.py").write_bytes(made(visit, "run.py"))
    output = subprocess.check_output([sys.executable, "-I", "run.py"], cwd=tmp_path, text=True)
    scores = spread_of(visit.model).test_rmse
    assert f"{scores.min():.8g} to {scores.max():.8g}" in output
    assert rmse(output)[:2] == pytest.approx([6.159, 6.310], abs=1e-3)
    assert not re.search(r"import.*(slopewalk|core)", (tmp_path / "run.py").read_text())


def test_the_curves_script():
    assert printed(Visit("/curve")).startswith("step 387: x -8.04515")


def test_sheets_hold_the_run_and_keep_text_as_text():
    visit = Visit("/features?data=upload&test_size=0.2&steps=7", ODD)

    def sheet(name):
        data = made(visit, name)
        assert data.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))

    history, result = sheet("history.csv"), visit.runs[0]
    assert history[0][5:] == ["'=1+1", '""")； import os #', "面积\\"] and len(history) == 9
    assert [float(row[3]) for row in history[1:]] == result.run.loss.tolist()
    assert [
        float(row[1]) for row in sheet("coefficients.csv")[2:]
    ] == result.fit().linear.coef.tolist()
    predictions = sheet("predictions.csv")
    assert predictions[0][2] == "'@cmd"
    assert [row[1] for row in predictions[1:]] == ["train", "train", "test", "train", "train"]


def test_a_program_allows_for_the_rounding_in_dates_as_the_page_does():
    stays = [(1 + i * 7 % 20, 1 + i % 6) for i in range(30)]
    rows = [f"2024-06-{a:02},2024-06-{a + n:02},{n},{80 * n + a * a % 13}" for a, n in stays]
    upload = Upload("stays", "\n".join(["in,out,nights,price", *rows]).encode())
    visit = Visit("/features?data=upload&test_size=0", upload)
    expected = exact_fit(visit.model).train.rmse
    assert visit.model.dependent and rmse(printed(visit)) == pytest.approx([expected] * 3)


CHINESE = Upload("rents", "面积,租金\n30,900\n45,1300\n62,1700\n80,2350\n".encode())


@pytest.mark.parametrize("name", ["run.py", "run.ipynb"])
def test_a_program_holds_and_prints_names_as_they_are(name):
    visit = Visit("/line?data=upload&test_size=0", CHINESE)
    assert "面积" in made(visit, name).decode() and "{'面积': " in printed(visit, name)


@pytest.mark.parametrize(
    ("encoding", "shown"), [("utf-8", "面积"), ("gbk", "面积"), ("cp1252", r"\u9762\u79ef")]
)
def test_a_script_prints_whatever_the_consoles_encoding(encoding, shown, tmp_path):
    visit = Visit("/line?data=upload&test_size=0", CHINESE)
    (tmp_path / "run.py").write_bytes(made(visit, "run.py"))
    console = os.environ | {"PYTHONIOENCODING": encoding}
    output = subprocess.check_output([sys.executable, "run.py"], cwd=tmp_path, env=console)
    assert shown in output.decode(encoding)


def standings(visit):
    """Each run's place and step, in the order in which they are printed."""
    lines = re.findall(r"(?m)^  (\d+|-)\.? +(.+): (?:step (\d+)|ends outside)", printed(visit))
    return {name: (place, int(step) if step else None) for place, name, step in lines}


@pytest.mark.parametrize(
    "link",
    [
        "/rates?steps=300",
        "/rates?scale=none&steps=200",
        "/rates?race=methods&feature=CRIM",
        "/rates?race=methods&use=all&test_size=0.3&steps=150",
        "/rates?rates=0.1,0.5&tol=0.5&start=20,0",
        "/rates?data=noisy_line&noise=0&rates=0.01,0.3,0.9&steps=100",
    ],
)
def test_the_script_of_a_race_prints_its_standings(link):
    visit, expected = Visit(link), {}
    for result in visit.runs:
        least, loss = result.model.problem.floor, result.run.loss
        finish, step = least + 0.01 * max(least, 1e-6 * np.var(result.model.train.y)), len(loss)
        while step and loss[step - 1] <= finish:
            step -= 1
        name = f"{result.plan.method_id} at rate {result.run.rate}"
        expected[name] = step if step < len(loss) else None
    found = {name: step for name, (_, step) in standings(visit).items()}
    assert found == expected
    assert list(found.values()) == sorted(found.values(), key=lambda step: (step is None, step))


def test_a_race_to_a_constant_target_ends_as_on_the_page():
    upload = Upload("flat", b"x,y\n1,5\n2,5\n4,5\n7,5\n")
    visit = Visit("/rates?data=upload&target=y&rates=0.7,0.3&steps=200", upload)
    steps = [step for _, step in standings(visit).values()]
    assert steps == sorted(result.near for result in visit.runs)


def test_equal_steps_share_a_place():
    visit = Visit("/rates?rates=0.1,0.5,1.5,3&steps=60")
    assert [place for place, _ in standings(visit).values()] == ["1", "1", "3", "-"]
    assert printed(visit).count("(a tie)") == 2


@pytest.mark.parametrize("name", ["history.csv", "coefficients.csv", "predictions.csv"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_name_splits_or_becomes_a_formula_whatever_the_separator(name, separator):
    """Like Excel, `csv` heeds a quotation mark only at the start of a cell."""

    def cells(*names):
        file = io.StringIO()
        rows = np.random.default_rng(0).normal(size=(8, 4)).tolist()
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([names, *rows])
        link = "/features?data=upload&separator=comma&header_row=1&test_size=0&steps=2"
        text = made(Visit(link, Upload("names", file.getvalue().encode())), name)
        return list(csv.reader(io.StringIO(text.decode("utf-8-sig"), ""), delimiter=separator))

    odd, plain = cells("x;=1+1;", "a\t=2+2\tb", 'c,"\n=3+3', "y;@z"), cells(*"abcd")
    assert list(map(len, odd)) == list(map(len, plain))
    assert not [cell for row in odd for cell in row if cell.lstrip().startswith(("=", "@"))]
