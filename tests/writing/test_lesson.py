"""What /write says of a learner's code, however that is spelled and whatever the data."""

import html
import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest

from lab.settings import LANGUAGES
from lab.writing import examples
from pages.write import LESSON
from tests.course.showing import Visit
from tests.writing.test_interpreter import SEEDS, generated

# Each has a place for what is done to the errors, and for the weights of the two parts.
SPELLINGS = [
    "e = {e}(X @ theta - y)\n"
    "theta = theta {sign} rate * np.array([e @ ({w0} + 0 * x), np.dot({w1} + 0 * x, e)]) / n{k}",
    "e = {e}(theta0 + theta1 * x - y)  # apart\n"
    "theta0 {sign}= rate * np.mean(e * {w0}){k}\ntheta1 {sign}= rate * (e * {w1}).mean(){k}",
    "import numpy as np\nfor i in range(steps):\n\tb, w = theta\n\tm = len(y)\n"
    "\te = {e}(w * x + b - y)\n"
    "\ttheta[0], theta[1] = b {sign} rate / m * sum(e * {w0}){k}, "
    "w {sign} rate / X.shape[0] * (e * {w1}).sum(axis=0){k}",
    "    误差 ＝ {e}（X。dot（theta）－y）\r\n"
    "    theta = ［theta［0］{sign}rate×np.sum（误差*{w0}）*n^-1{k}，\r\n"
    "             theta【1】{sign}rate×np.sum（误差*{w1}）/n{k}］",
]
# The gradient on the four points at θ = 0, and what is said.
ROWS = [
    ({}, (-4, -11.75), "Your code is right"),
    ({"k": " * 2"}, (-8, -23.5), "code is right.*doubles the rate"),
    ({"sign": "+"}, (4, 11.75), "A sign is reversed"),
    ({"e": "-"}, (4, 11.75), "A sign is reversed"),
    ({"e": "np.abs"}, (4, 11.75), "lost their signs"),
    ({"e": "np.square"}, (18.5, 60.25), "errors are squared"),
    ({"k": " * n"}, (-16, -47), "no division by n"),
    ({"w1": "1"}, (-4, -4), "θ₁’s part of the gradient has no x"),
    ({"w0": "x"}, (-11.75, -11.75), "θ₀’s part of the gradient has an x"),
    ({"w1": "x.mean()"}, (-4, -10), "mean error by the mean x"),
    ({"e": "-", "w1": "1"}, (4, 4), "sign is reversed.*one more mistake"),
    ({"k": " / 2"}, (-2, -5.875), "0.5 times the rate"),
    ({"w1": "x * x"}, (-4, -38.75), "θ₁ is wrong, in a way that this check does not know"),
]
OTHER_DATA = {"data": "boston", "scale": "standard", "start": "3,-1", "rate": "0.05"}


def ran(code, **settings):
    return Visit("/write?" + urlencode({"code": code, **settings}))


def editor(visit):
    return visit.scene["rows"][0]["panels"][0]["editor"]


def said(visit):
    return html.unescape(re.sub("<[^>]+>", "", editor(visit)["feedback"]["html"]))


@pytest.mark.parametrize("spelling", SPELLINGS, ids=range(len(SPELLINGS)))
@pytest.mark.parametrize(("slips", "gradient", "words"), ROWS, ids=[str(row[0]) for row in ROWS])
def test_a_mistake_is_named_in_any_spelling_on_any_data(spelling, slips, gradient, words):
    code = spelling.format(**{"e": "", "sign": "-", "w0": "1", "w1": "x", "k": ""} | slips)
    visit = ran(code)
    assert visit.shown.result.run.theta[1] == pytest.approx(-0.1 * np.array(gradient))
    assert re.search(words, said(visit)) and re.search(words, said(ran(code, **OTHER_DATA)))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (examples.BUGS["in_turn"], "θ₁ is updated from the other"),
        ("theta0 -= rate * np.mean(theta0 + theta1 * x - y)\n"
         "theta1 -= rate * x @ (theta0 + theta1 * x - y) / n", "θ₁ is updated from the other"),
        ("theta[1] -= rate * x @ (X @ theta - y) / n\n"
         "theta[0] -= rate * (X @ theta - y).mean()", "θ₀ is updated from the other"),
        (examples.BUGS["table"], r"make a (4 × 4|506 × 506) table"),
        ("e = X @ theta - y[:, None]\ntheta -= rate * X.T @ e / n", "A column meets a row"),
        ("e = np.subtract(X.dot(theta.reshape(2, 1)), y)\ntheta = theta - rate * X.T @ e / n",
         "A column meets a row"),
        ("theta = theta.reshape(-1, 1)\ny = y.reshape(-1, 1)\n" + examples.MATRIX, "code is right"),
        (examples.MATRIX.replace("/ n", "/ 4"), "You divide by 4, however"),
        (examples.MATRIX.replace("/ n", "/ len(theta)"), "You divide by 2, however"),
        (examples.MATRIX.replace("/ n", "* 2"), "the step (8|1,012) times as long"),
        (examples.MATRIX.replace("rate", "0.1"), "learning rate is not used"),
        (examples.MATRIX.replace("theta - rate", "- rate"), "old value is thrown away"),
        (examples.MATRIX + "\nrate *= 0.9", "later ones differ"),
        ("theta = np.zeros(2)\n" + examples.MATRIX, "ends in the same place"),
        ("theta0, theta1 = theta\ntheta0 -= 1\ntheta1 -= 1", "Nothing moves θ₀ and θ₁"),
        ("theta = theta / 0", "does not always stay a number"),
        ("theta = theta * 0.5 + y.mean()", "The step is wrong, in a way that this check does not"),
        ("e = 1\n  e = e * lr", "Line 2, column 11. lr is not known here. Did you mean rate"),
    ],
)  # fmt: skip
def test_other_mistakes(code, words):
    assert re.search(words, said(ran(code))) and re.search(words, said(ran(code, **OTHER_DATA)))


def test_a_table_of_errors_does_not_hide_a_fault_that_has_another_cause():
    assert "Did you mean rate" in said(ran("e = x[:, None] - y\ntheta -= lr"))


def test_updating_in_turn_is_named_even_where_the_run_hides_it():
    assert ran(examples.BUGS["in_turn"]).shown.result.run.theta[1, 1] == pytest.approx(1.075)
    assert "happens to hide it" not in said(ran(examples.BUGS["in_turn"]))
    assert "happens to hide it" in said(ran(examples.BUGS["in_turn"], **OTHER_DATA))


@pytest.mark.parametrize(
    ("code", "rate", "limit"),
    [(examples.SOLUTION, 0.24, "0.2395"), (examples.MATRIX + " * 2", 0.12, "0.1198")],
)
def test_right_code_with_too_large_a_rate_is_no_bug(code, rate, limit):
    assert "too large" not in said(ran(code, rate=rate - 0.001))
    visit = ran(code, rate=rate)
    assert re.search(f"code is right, but the learning rate is too large.*{limit}", said(visit))
    visit.press(editor(visit)["feedback"])
    assert "Your code is right" in said(visit) and visit.shown.result.run.loss[-1] < 0.026


@pytest.mark.parametrize("name", LESSON.presets)
def test_a_preset_holds_what_it_is_named_for(name):
    tried = Visit("/write?data=penguins").open(name).shown.result
    if name in examples.BUGS:
        assert tried.outcome.mistakes == (name,)
    else:
        assert (tried.right, tried.too_fast) == (name != "blanks", name == "too_fast")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("stop", "wins", "loses"),
    [
        ("arrays", "e = X @ theta - y", "errors = np.array([0.5, 0, -1.5, -2])"),
        ("means", examples.SOLUTION, examples.BUGS["mean_x"]),
        ("loop", examples.MATRIX, examples.BUGS["sign"]),
        ("bug", examples.SOLUTION, examples.BUGS["in_turn"]),
    ],
)
def test_a_goal_goes_by_what_the_code_gives(stop, wins, loses, language):
    visit = Visit(f"/write?stop={stop}&lang={language}")
    assert "reply" not in visit.scene["card"] and editor(visit)["feedback"]["tone"] == "plain"
    assert visit.change(code=loses).scene["card"]["reply"]["tone"] == "wait"
    assert visit.change(code=wins).scene["card"]["reply"]["tone"] == "good"


def test_what_the_guide_says_of_its_runs():
    visit = Visit("/write?stop=diverged")
    before = visit.shown.result
    assert before.right and (np.diff(before.run.loss) > 0).all() and "right" not in said(visit)
    assert visit.change(guess="rate").shown.result.run.loss[-1] < 0.026
    bug = Visit("/write?stop=bug").shown.result
    assert bug.run.theta[1] == pytest.approx([0.4, 1]) and bug.run.loss[-1] < 0.026
    elsewhere = ran(bug.text, **OTHER_DATA | {"steps": "200"}).shown.result
    assert elsewhere.run.loss[-1] > 1.5 * elsewhere.correct.run.loss[-1]


PIECES = [
    *"()[],.:=+-*/@^#\n\t\r\0\\'{%<_²θ，。😀", "**", "-=", " ", "___", "1e308", "1e999", "0",
    "9" * 30, "-1", "None", "True", "theta", "theta0", "np.", "np.ones(", "[:]", "...", "axis=",
    "1j", "0x1", "for ", "lambda", ":=", "<b>", "{rate}", "$", "steps", "step",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_text_breaks_the_lesson(seed):
    rng = random.Random(seed)
    visit = Visit(f"/write?lang={rng.choice(LANGUAGES)}&rate={rng.choice([0.1, 50, 1e150])}")
    for _ in range(25):
        text = rng.choice([examples.SOLUTION, examples.MATRIX, generated(rng), generated(rng)])
        parts = re.findall(r"\w+|\W", text)
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(parts))
            parts[at : at + rng.randrange(2)] = [rng.choice(rng.choice([PIECES, parts]))]
        print(ascii(text := "".join(parts)))
        visit.change(code=text)
        assert said(visit) and "notice" not in visit.scene and visit.view.settings.code == text
        assert "<b>" not in editor(visit)["feedback"]["html"] and visit.shown.facts()
