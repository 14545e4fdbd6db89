"""An exported notebook is an exercise that runs from top to bottom, however it is filled in."""

import json
import sys
from unittest.mock import MagicMock

import pytest

from tests.course.showing import Visit

RIGHT = ["X @ theta", "predictions - y", "X.T @ errors / n", "theta - rate * gradient"]
LINKS = ["/write?steps=9", "/line?steps=30", "/features?method=adam&steps=9", "/rates?steps=9"]


@pytest.fixture
def worked(monkeypatch, capsys):
    """Runs a notebook with its blanks filled. Gives what it printed, and its first plot."""
    matplotlib, left = MagicMock(), MagicMock()
    matplotlib.pyplot.subplots.return_value = None, (left, MagicMock())
    monkeypatch.setitem(sys.modules, "matplotlib", matplotlib)
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", matplotlib.pyplot)

    def run(link, answers):
        names = {}
        for cell in json.loads(Visit(link).page.downloads["run.ipynb"]())["cells"]:
            source = cell["source"]
            for answer in answers if source.startswith("def my_descent") else ():
                source = source.replace("= ...", f"= {answer}", 1)
            if cell["cell_type"] == "code":
                exec(source, names)
        return capsys.readouterr().out, left.plot.call_args_list

    return run


def but(position, answer):
    return [answer if i == position else each for i, each in enumerate(RIGHT)]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ([], "There are blanks to fill"),
        (["X @ theta", "(...)", *RIGHT[2:]], "There are blanks to fill"),
        (RIGHT, "Your code is right.\n"),
        (but(1, "y - predictions"), "A sign is reversed"),
        (but(2, "X.T @ errors"), "There is no division by n"),
        (but(0, "X @ theta[:, None]"), "Your loop stopped with ValueError"),
    ],
)
def test_the_check_speaks_first_and_the_solution_still_runs(worked, link, answers, said):
    printed, _ = worked(link, answers)
    assert printed.startswith(said) and "scikit-learn:" in printed


def test_it_tells_a_large_rate_from_a_bug_and_plots_both_losses(worked):
    printed, (correct, yours) = worked("/write?rate=0.25", RIGHT)
    assert (
        printed.startswith("Your code is right, but the rate is too large") and "0.2395" in printed
    )
    assert yours.args[1][0] == 9.25 and yours.args[1] == pytest.approx(correct.args[1])


def test_a_loop_for_one_feature_does_not_pass_for_many(worked):
    printed, _ = worked(
        "/features?steps=5", but(2, "X.T @ errors / n * (np.arange(len(theta)) < 2)")
    )
    assert "not for these data" in printed


def test_it_runs_without_matplotlib(worked, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    assert "need Matplotlib" in worked("/write?steps=3", RIGHT)[0]


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ([], "There are blanks to fill"),
        (["slope(x)", "x - rate * derivative"], "Your code is right"),
        (["slope(x)", "x + rate * derivative"], "A sign is reversed"),
        (["x", "x - rate * derivative"], "The step is wrong, in a way that this check does not"),
    ],
)
def test_the_curves_exercise(worked, answers, said):
    printed, plotted = worked("/curve", answers)
    assert printed.startswith(said) and "step 387: x -8.04515" in printed
    assert bool(plotted) == bool(answers)
