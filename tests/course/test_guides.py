"""What the guides say: it can be read, its terms are defined, and its right answers are right."""

import json
import re

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error

from lab.settings import LANGUAGES
from pages import LESSONS
from tests.course.showing import Visit
from tests.known import BOSTON, LSTAT, NOISY, PRICE, row_by_row
from ui.scene.glossary import glossary
from ui.words import catalogue

STOPS = [(lesson.id, stop) for lesson in LESSONS for stop in lesson.guide.stops]
EVERY = pytest.mark.parametrize(("lesson", "stop"), STOPS, ids=[f"{a}-{b.id}" for a, b in STOPS])
# For each goal of these lessons: what meets it, and what does not.
TRIES = {
    ("by-hand", "line"): ({"line": "5,6"}, {"line": "30,2"}),
    ("by-hand", "by_eye"): ({"line": "4.3,6"}, {"line": "6,6"}),
    ("by-hand", "bowl"): ({"line": "5,6"}, {"line": "30,2"}),
    ("curve", "ten"): ({"rate": "0.4"}, {"rate": "0.1"}),
    ("curve", "top"): ({"start": "0.3"}, {}),
    ("line", "twenty"): ({"rate": "0.3"}, {"rate": "1.9"}),
    ("evaluate", "flatter"): ({"seed": "1"}, {"seed": "2"}),
    ("overfit", "tame"): ({"ridge": "1"}, {"ridge": "0.001"}),
}


def at(lesson, stop, **more):
    return Visit(f"/{lesson}?stop={stop}" + "".join(f"&{k}={v}" for k, v in more.items()))


def answered(lesson, stop):
    visit = at(lesson, stop)
    [right] = [each.id for each in visit.session.lesson.guide.stop(stop).options if each.right]
    return right, visit.change(guess=right)


def words_of(stop):
    replies = [words for each in stop.options for words in (each.answer, each.reply)]
    goal = [stop.goal.won, stop.goal.lost] if stop.goal else []
    return [each for each in (stop.title, stop.text, stop.ask, *replies, *goal) if each]


def test_every_lesson_but_one_opens_on_four_to_seven_stops():
    guided = {each.id: len(each.guide.stops) for each in LESSONS if each.guide.opens}
    assert {each.id for each in LESSONS} - guided.keys() == {"home", "overfit", "data"}
    assert all(4 <= count <= 7 for count in guided.values())


@EVERY
def test_a_stop_is_one_short_idea_with_something_to_do(lesson, stop):
    assert 30 <= len(re.sub(r"\$\$.*?\$\$", "", stop.text["en"]).split()) <= 95
    assert stop.ask and sum(each.right for each in stop.options) == bool(stop.options)
    assert len({each.reply["en"] for each in stop.options}) == len(stop.options)


def undefined(text, language):
    marked = {each.lower() for each in re.findall(r"\[\[(?:[^]]*\|)?(.+?)\]\]", text)}
    return marked - {each.lower() for each in json.loads(glossary(language).json)}


@EVERY
def test_both_languages_quote_the_same_numbers_and_only_terms_of_the_glossary(lesson, stop):
    for words in words_of(stop):
        assert words.keys() == set(LANGUAGES)
        english, chinese = (set(re.findall(r"\{([a-z_.2]{3,})[:}]", words[x])) for x in LANGUAGES)
        assert english - {"model", "mean"} == chinese - {"mean"}
        assert not any(undefined(text, language) for language, text in words.items())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_locales_mark_only_terms_of_the_glossary(language):
    text = "\n".join(catalogue(language).values())
    assert text.count("[[") > 30 and not undefined(text, language)


@EVERY
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_stop_shows_all_that_it_names_and_replies_to_every_option(lesson, stop, language):
    visit = at(lesson, stop.id, lang=language)
    for option in (None, *stop.options):
        if option:
            visit.change(guess=option.id)
            assert visit.scene["card"]["reply"]["tone"] == ("good" if option.right else "wait")
        panels = [each for row in visit.scene["rows"] for each in row["panels"]]
        named = {name for row in stop.panels for name in row if "*" not in name}
        assert named <= {each["id"] for each in panels} and "notice" not in visit.scene
        assert [each["id"] for each in visit.scene["controls"]] == list(stop.controls)
        assert {each["id"] for panel in panels for each in panel["handles"]} == set(stop.handles)
        assert not re.search(r"\[\[|\*\*|not defined|\\val", json.dumps(visit.scene["card"]))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("lesson", "stop"), TRIES)
def test_the_real_run_decides_a_goal(lesson, stop, language):
    assert "reply" not in at(lesson, stop).scene["card"]
    won, lost = (at(lesson, stop, lang=language).change(**each) for each in TRIES[lesson, stop])
    assert won.scene["card"]["reply"]["tone"] == "good"
    assert lost.scene["card"].get("reply", {"tone": "wait"})["tone"] == "wait"


@pytest.mark.parametrize(
    ("lesson", "stop"),
    [("curve", "double"), ("line", "limit"), ("line", "stopping"), ("features", "tiny_rate")],
)
def test_a_predicted_ending_is_the_runs(lesson, stop):
    right, visit = answered(lesson, stop)
    assert visit.shown.result.verdict == right


def test_what_is_said_of_lines_by_hand():
    x, y = NOISY.T
    assert at("by-hand", "zero").view.settings.line == pytest.approx(np.polyfit(x, y, 1)[::-1])
    rows = at("by-hand", "outlier").model.train
    squares = (rows.y - np.polyval(np.polyfit(rows.X[:, 0], rows.y, 1), rows.X[:, 0])) ** 2
    assert squares.max() > squares.sum() / 2
    right, visit = answered("by-hand", "outlier")
    assert sorted(visit.model.train.y) == sorted(np.delete(rows.y, squares.argmax()))
    assert (
        right == "flatter" and "0.4997 to 0.3454" in visit.scene["card"]["reply"]["content"]["html"]
    )


def test_what_is_said_of_curves():
    right, visit = answered("curve", "valley")
    deep, top, near = np.sort(np.roots([1, 0, -4, 1]))
    assert right == "near_valley" and visit.curve.end == pytest.approx(near, abs=1e-2)
    assert visit.curve.lowest == pytest.approx(deep)
    assert at("curve", "top").curve.run.x == pytest.approx(top, abs=1e-12)
    assert not at("curve", "top").curve.run.slope.any()


def first_within_one_percent(X, rates, steps):
    design = np.column_stack([np.ones(len(X)), (X - X.mean(0)) / X.std(0)])
    minimum = np.linalg.lstsq(design, PRICE)[1][0]
    found = {}
    for rate in rates:
        with np.errstate(over="ignore", invalid="ignore"):
            path = row_by_row(design, PRICE, rate, steps)
            near = ((path @ design.T - PRICE) ** 2).sum(axis=1) <= 1.01 * minimum
        found[rate] = near.argmax() if near.any() else np.inf
    return found


def test_what_is_said_of_races():
    steps = first_within_one_percent(LSTAT, (0.03, 0.3, 1, 1.95), 150)
    assert answered("rates", "race")[0] == str(min(steps, key=steps.get)) and 24 < steps[1.95] < 99
    steps = first_within_one_percent(BOSTON[:, :13], (0.03, 0.1, 0.3, 1), 400)
    assert answered("rates", "winner")[0] == str(min(steps, key=steps.get))
    assert round(steps[0.03] / steps[0.3]) == 10
    right, visit = answered("rates", "rescue")
    before, after = ([each.verdict for each in v.runs] for v in (at("rates", "rescue"), visit))
    assert (before.count("diverged"), after.count("diverged")) == (5, int(right))
    right, visit = answered("rates", "batches")
    epoch = visit.runs[0].plan.method.batches(len(PRICE), int(right))
    assert sorted(epoch.ravel()) == list(range(len(PRICE)))
    facts = at("rates", "directions").shown.facts()
    design = np.column_stack([np.ones(len(LSTAT)), LSTAT])
    curvatures = np.linalg.eigvalsh(design.T @ design / len(LSTAT))
    assert [facts["flattest"], facts["steepest"]] == pytest.approx(curvatures)


def test_what_is_said_of_features():
    weights = LinearRegression().fit(BOSTON[:, :13], PRICE).coef_ * BOSTON[:, :13].std(0)
    assert weights.argmin() == 12 and abs(weights).argmin() == 6  # LSTAT and AGE
    assert at("features", "normal").runs[0].verdict == "converged"
    right, visit = answered("features", "ridge")
    X, y = visit.model.train.X, visit.model.train.y
    Z = (X - X.mean(0)) / X.std(0)
    before, after = (
        root_mean_squared_error(y, each.fit(Z, y).predict(Z)) for each in (Ridge(0), Ridge(1000))
    )
    assert right == "up" and after > before
    assert f"{before:.4g} to {after:.4g}" in visit.scene["card"]["reply"]["content"]["html"]


@pytest.mark.parametrize(("stop", "intercept"), [("r2", True), ("negative", False)])
def test_what_is_said_of_scores(stop, intercept):
    _, visit = answered("evaluate", stop)
    train, test, facts = visit.model.train, visit.model.test, visit.shown.facts()
    predicted = LinearRegression(fit_intercept=intercept).fit(train.X, train.y).predict(test.X)
    r2 = r2_score(test.y, predicted)
    assert 1 - facts["model_squares"] / facts["mean_squares"] == pytest.approx(r2)
    assert facts["test_r2"] == pytest.approx(r2) and (0.45 < r2 < 0.55 if intercept else r2 < 0)
    assert facts["test_mae"] == pytest.approx(mean_absolute_error(test.y, predicted))


def test_what_is_said_of_residuals_luck_and_overfitting():
    residuals = PRICE - np.polyval(np.polyfit(LSTAT, PRICE, 1), LSTAT)
    parts = LSTAT < 5, (LSTAT > 10) & (LSTAT < 20), LSTAT > 28
    assert [np.median(residuals[each]) > 0 for each in parts] == [True, False, True]
    right, visit = answered("evaluate", "luck")
    assert right == "sometimes" and visit.shown.facts()["test_wins"] == "37%"
    bars = [each for each in visit.page.stage.rows[0].panels[0].marks if each.kind == "bars"]
    left, others = (each.y.values[-1].sum() for each in bars)
    assert left + others == 300 and round(left / 3) == 37 and bars[0].x.values.max() < 0
    right, visit = answered("overfit", "bend")
    assert right == "up" and "rises to 86.34" in visit.scene["card"]["reply"]["content"]["html"]
