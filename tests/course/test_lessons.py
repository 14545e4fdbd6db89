"""Presets show what their names say."""

import re
from dataclasses import replace

import pytest

from lab.model import exact_fit
from lab.referee import sklearn_fit
from lab.settings import BUNDLED
from lab.sweeps import picked_ridge
from pages import LESSONS
from tests.course.showing import Visit
from ui.events import Change

PRESETS = {
    "by-hand": {
        "noisy": "Your loss", "boston": "Your loss",
        **{f"anscombe_{n}": r"intercept 3(\.00\d)?, slope 0\.(5|499)" for n in range(1, 5)},
    },
    "curve": {
        "steady": "−8.05, in 352 steps. Step 387", "one_step": "Converged.* in 1 step",
        "bounce": "Oscillating",
        "diverge": "Diverged", "valleys": "a deeper valley", "plateau": "Converged",
    },
    "line": {
        "smooth": "Converged", "zigzag": "Unfinished.*881", "over_limit": "limit of 0.00944",
        "one_step": "Converged", "small_steps": "Stopped early. At step 792", "noisy": "Converged",
        "batches": "noise, not divergence",
    },
    "rates": {
        "standard": "α = 1 wins.*7 of 7 converge", "raw": "4,585 steps.* 5 of 7 diverge",
        "all_standard": "α = 0.3 wins.*37 steps", "all_raw": "7 of 7 diverge",
        "methods": "wins", "methods_raw": "(Adam|Momentum) wins",
    },
    "features": {
        "boston": "Converged", "plane": "Converged", "raw": "6.4×10⁻⁶", "crawl": "Unfinished",
        "no_intercept": "Converged", "diabetes": "Converged", "penguins": "Converged",
    },
    "evaluate": {
        "boston": "5.215.*3.872 to 6.411.*37%", "lstat": "6.31", "no_intercept": "6.934",
        "diabetes": "58.52",
    },
    "overfit": {
        "line": "5.561.*6.229", "wild": "Overfitting.*3.791.*86.34", "ridge": "5.12 .*9.696",
        "more_rows": "It generalises",
    },
}  # fmt: skip
APART = ("gradient", "write")  # their own tests say what their presets show


def verdict(visit):
    return "{heading} {text}".format(**visit.scene["verdict"])


@pytest.mark.parametrize(
    ("lesson", "preset"), [(a.id, b) for a in LESSONS if a.id not in APART for b in a.presets]
)
def test_a_preset_shows_what_it_is_named_for(lesson, preset):
    visit = Visit(f"/{lesson}?data=penguins&rate=0.77&seed=5").open(preset)
    assert re.search(PRESETS[lesson][preset], verdict(visit))
    pressed = [each["event"]["name"] for each in visit.scene["presets"] if each["pressed"]]
    assert pressed == [preset] and "notice" not in visit.scene


@pytest.mark.parametrize("data", BUNDLED)
@pytest.mark.parametrize("lesson", ["line", "features"])
def test_defaults_converge_to_scikit_learns_answer(lesson, data):
    visit = Visit(f"/{lesson}?data={data}")
    assert visit.runs[0].verdict == "converged"
    theirs = sklearn_fit(visit.model).train
    assert visit.runs[0].fit().train.rmse == pytest.approx(theirs.rmse, rel=1e-6, abs=1e-6)
    assert exact_fit(visit.model).train.mae == pytest.approx(theirs.mae)


@pytest.mark.parametrize(
    "link",
    ["/line?scale=none&rate=0.01", "/line?rate=2", "/line?tol=0.5", "/line?rate=0.001&steps=50",
     "/features?scale=none&rate=0.1", "/curve?rate=1.1"],
)  # fmt: skip
def test_a_verdicts_first_button_leads_to_convergence(link):
    visit = Visit(link)
    assert not verdict(visit).startswith("Converged")
    actions = visit.scene["verdict"]["actions"]
    visit.press(actions[-1 if "features" in link else 0])
    assert verdict(visit).startswith("Converged")


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/line?method=minibatch&rate=2.1&steps=20", "^Diverged"),
        ("/line?method=sgd&rate=3&steps=3", "^Diverged"),
        ("/line?method=sgd&rate=1&steps=2000&test_size=0", "higher than at the start"),
        ("/rates?method=sgd", r"^α = 0\.0\d+ wins"),
    ],
)
def test_a_wild_run_on_batches_is_neither_noise_nor_a_winner(link, said):
    assert re.search(said, verdict(Visit(link)))


def test_leaving_out_b_takes_one_click():
    visit = Visit("/features?test_size=0")
    button = next(each for each in visit.scene["controls"] if each["value"] == "Leave out B")
    visit.send(Change(button["also"]))
    assert exact_fit(visit.model).train.r2 == pytest.approx(0.7343, abs=1e-4)


def test_dependent_columns_are_named_and_predictions_compared():
    details = Visit("/features?test_size=0.98").page.details()
    assert "are linearly dependent" in details and "in a prediction" in details
    assert "Coefficients of x" not in details


def test_the_test_rows_never_choose_lambda():

    visit = Visit("/overfit")
    table, settings = visit.view.table, visit.shown.settings
    price = table.column("MEDV").values.copy()
    price[visit.model.test.rows] *= -50
    spoilt = replace(table, columns=(*table.columns[:-1], replace(table.columns[-1], values=price)))
    assert picked_ridge(spoilt, settings) == picked_ridge(table, settings) == 1
