"""The gradient's table, its slices and the learner's step, against sums done another way."""

import re
from decimal import Decimal

import numpy as np
import pytest

import core
from lab.settings import BUNDLED, LANGUAGES
from lab.sources import Upload
from lab.working import rise, working
from lab.worksheet import checked, worksheet
from tests.course.showing import Visit
from ui.events import ChangeEntry
from ui.view import View
from ui.words import Text, section

FOUR = core.pose([1, 2, 3, 4], [2, 3, 5, 6], standardise=False)
SECOND_STEP = {
    "prediction0": "1.575", "error0": "-0.425", "product0": "-0.425",
    "prediction1": "2.75", "error1": "-0.25", "product1": "-0.5",
    "prediction2": "3.925", "error2": "-1.075", "product2": "-3.225",
    "prediction3": "5.1", "error3": "-0.9", "product3": "-3.6",
    "mean0": "-0.6625", "mean1": "-1.9375", "theta0": "0.46625", "theta1": "1.36875",
}  # fmt: skip
SLIPS = [
    ("prediction1", "2.35", "no_bias"), ("prediction1", "1.975", "swapped"),
    ("error0", "0.425", "residual"), ("error3", "0.81", "squared"),
    ("product2", "3.225", "sign"), ("product2", "-1.075", "no_x"),
    ("product3", "-5.4", "times_y"), ("mean0", "-2.65", "sum"), ("mean1", "1.94", "sign"),
    ("mean0", "-0.331", "halved"), ("mean1", "-1.656", "product_of_means"),
    ("mean1", "-1.772", "in_turn"), ("theta0", "0.33375", "added"),
    ("theta0", "1.0625", "no_rate"), ("theta0", "0.06625", "move_only"),
    ("theta0", "0.594", "other_mean"), ("theta1", "1.95", "sum"), ("theta1", "1.352", "in_turn"),
    ("theta1", "1.4", "close"), ("prediction0", "1.571", "close"), ("theta1", "7", "wrong"),
    ("theta1", "nan", "unread"), ("theta1", "1,37", "unread"), ("theta1", "?", "shown"),
    ("error0", "-0.4", "close"), ("theta0", "0.5", "close"), ("error0", "–0.425", "right"),
]  # fmt: skip


def verdicts(typed, sheet=None):
    sheet = sheet or worksheet(FOUR, np.array([0.4, 1.175]), 0.1)
    return {cell.key: verdict for cell, verdict in checked(sheet, typed).items()}


def sheet_of(visit):
    return next(each.sheet for each in visit.page.stage.rows[0].panels if each.sheet)


def table_at(visit, frame):
    """The numbers in each row of the table, as the player would fill them in."""
    sheet = sheet_of(visit)

    def value(cell):
        if live := re.search(r'data-live="(\d+)"', cell):
            return sheet.live[int(live[1])].values.values[frame, 0]
        return float(cell.replace("−", "-").replace(",", ""))

    rows = re.findall("<tr.*?</tr>", sheet.html)[1:]
    return [[value(cell) for cell in re.findall("<td>(.*?)</td>", row)] for row in rows]


def random_problem(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(3, 2, rng.choice([2, 5, 7, 40, 1000]))
    y, standardise = rng.normal(x, 3), bool(seed % 2)
    z = (x - x.mean()) / x.std() if standardise else x
    return core.pose(x, y, standardise=standardise), z, y, rng.normal(0, 3, 2)


def test_it_opens_on_the_worked_example():
    visit = Visit("/gradient")
    *rows, sums, means = table_at(visit, 0)
    assert rows == [[1, 2, 0, -2, -2], [2, 3, 0, -3, -6], [3, 5, 0, -5, -15], [4, 6, 0, -6, -24]]
    assert (sums, means) == ([-16, -47], [-4, -11.75])
    assert table_at(visit, 1)[-1] == pytest.approx([-0.6625, -1.9375])
    assert visit.runs[0].run.theta[2] == pytest.approx([0.46625, 1.36875])


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("data", BUNDLED)
def test_on_any_data_the_default_rate_descends_and_the_table_adds_up(data, scale):
    visit = Visit(f"/gradient?data={data}&scale={scale}")
    run, train = visit.runs[0].run, visit.model.train
    assert (np.diff(run.loss) < 0).all() and not len(visit.model.test.y)
    *rows, sums, means = table_at(visit, 2)
    assert np.sum([row[-2:] for row in rows], axis=0) == pytest.approx(sums)
    assert np.divide(sums, len(train.y)) == pytest.approx(means)
    assert run.theta[2] - run.rate * np.array(means) == pytest.approx(run.theta[3])
    assert (r"e \cdot z" in sheet_of(visit).html) == (scale == "standard")


@pytest.mark.parametrize("seed", range(20))
def test_the_means_and_the_nudges_are_slopes_of_the_loss(seed):
    problem, z, y, theta = random_problem(seed)

    def loss(theta):
        return np.mean((theta[0] + theta[1] * z - y) ** 2) / 2

    work = working(problem, theta[None], 0.1)
    assert len(set(work.rows)) == len(work.rows) and work.x == pytest.approx(z[work.rows])
    for which, h in enumerate(0.01 * np.eye(2)):
        slope = (loss(theta + h) - loss(theta - h)) / 0.02
        assert work.gradient[0, which] == pytest.approx(slope)
        change = rise(problem, theta[None], which, 0.01)
        assert change == pytest.approx([loss(theta + h) - loss(theta)])


def test_a_nudge_that_rounding_would_swallow_is_not_passed_off_as_a_level_slope():
    assert np.isnan(rise(FOUR, np.array([[1e30, 1e30]]), 0, 0.1)).all()


@pytest.mark.parametrize("which", [0, 1])
def test_a_tangent_touches_its_slice_and_stays_below_it(which):
    curve, tangent, point = (
        Visit("/gradient?part=slices").shown.scene.rows[0].panels[2 * which].marks
    )
    for frame in range(3):
        parabola = np.polyfit(curve.x.values[0], curve.y.values[frame], 2)
        line = np.polyfit(tangent.x.values[frame], tangent.y.values[frame], 1)
        assert np.roots(np.polysub(parabola, line)) == pytest.approx(
            [point.x.values[frame, 0]] * 2, abs=1e-5
        )


def test_the_second_step_is_right_in_full_and_as_a_chinese_keyboard_types_it():
    wide = str.maketrans("0123456789.-", "０１２３４５６７８９。−")
    for typed in (SECOND_STEP, {key: text.translate(wide) for key, text in SECOND_STEP.items()}):
        assert set(verdicts(typed).values()) == {"right"}


@pytest.mark.parametrize("text", ["0.47", ".466", "0.4662", "0.4663", "4.66e-1"])
def test_sensible_rounding_is_right(text):
    assert verdicts({"theta0": text})["theta0"] == "right"


@pytest.mark.parametrize(("key", "text", "slip"), SLIPS)
def test_a_slip_is_named_in_both_languages(key, text, slip):
    assert verdicts({key: text})[key] == verdicts(SECOND_STEP | {key: text})[key] == slip
    assert all(f"reply.{slip}" in section(language, "gradient") for language in LANGUAGES)


def test_a_mistake_is_blamed_once():
    found = verdicts({"error1": "0.25", "product1": "0.5"})
    assert (found["error1"], found["product1"]) == ("residual", "follows")


@pytest.mark.parametrize("seed", range(20))
def test_a_learner_who_keeps_three_digits_throughout_is_right_on_any_data(seed):
    problem, z, y, theta = random_problem(seed)
    sheet, typed = worksheet(problem, theta, 0.03), {}

    def write(key, value):
        typed[key] = f"{Decimal(f'{value:.3g}'):,f}"
        return Decimal(f"{value:.3g}")

    sums = list(sheet.rest)
    for row, (x, target) in enumerate(zip(sheet.x, sheet.y, strict=True)):
        prediction = write(f"prediction{row}", sheet.theta[0] + sheet.theta[1] * x)
        sums[0] += (error := write(f"error{row}", prediction - target))
        sums[1] += write(f"product{row}", error * x)
    for i in (0, 1):
        write(f"theta{i}", sheet.theta[i] - sheet.rate * write(f"mean{i}", sums[i] / len(y)))
    assert set(verdicts(typed, sheet).values()) == {"right"}
    stepped = theta - 0.03 * core.gradient(z, y, theta)
    assert [float(typed[f"theta{i}"]) for i in (0, 1)] == pytest.approx(stepped, abs=0.03)


@pytest.mark.parametrize("link", ["/gradient?stop=turn", "/gradient?part=turn"])
def test_no_answer_is_sent_until_it_is_asked_for(link):
    visit = Visit(link)
    details = visit.page.details() if visit.page.details else ""
    assert not re.search(
        r"1\.575|0\.425|0\.66[23]|1\.93[78]|0\.466|1\.36[89]", f"{visit.scene}{details}"
    )
    visit.send(ChangeEntry("worked", "theta1", "?"))
    assert "1.175 − 0.1 × (−1.9375) = 1.36875" in sheet_of(visit).html


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_is_won_by_the_last_right_cell_and_keeps_the_work(language):
    visit = Visit(f"/gradient?stop=turn&lang={language}")
    for key, text in SECOND_STEP.items():
        assert "reply" not in visit.scene["card"]
        visit.send(ChangeEntry("worked", key, text))
    assert visit.scene["card"]["reply"]["tone"] == "good"
    visit.press(visit.scene["card"]["next"])
    assert "reply" not in visit.scene["card"]
    assert visit.press(visit.scene["card"]["back"]).scene["card"]["reply"]["tone"] == "good"


def test_what_the_guide_says():
    facts = Visit("/gradient?stop=update").shown.facts()
    assert (facts["new_weight"], facts["weight_in_turn"]) == pytest.approx((1.175, 1.075))
    assert (facts["point_x"], facts["point_error"], facts["point_product"]) == (3, -5, -15)
    visit = Visit("/gradient?stop=paper")
    facts, train = visit.shown.facts(), visit.model.train
    assert sorted(np.sign(1 + 2 * train.X[:, 0] - train.y)) == [-1, 1, 1]
    assert (facts["by_bias"], facts["by_weight"]) == (2, -3)
    visit.send(ChangeEntry("worked", "theta1", "2.3"))
    assert visit.shown.facts()["own"] == 1


def test_any_step_of_a_long_table_can_be_worked():
    x = np.random.default_rng(0).normal(size=5000).round(3)
    file = "x,y\n" + "\n".join(f"{each},{3 + 2 * each:.3f}" for each in x)
    visit = Visit("/gradient?data=upload&part=turn", Upload("long.csv", file.encode()))
    for key, text in (("step", "5"), ("theta0", f"{visit.runs[0].run.theta[5, 0]:.3g}")):
        visit.send(ChangeEntry("worked", key, text))
    assert visit.shown.facts()["own"] == 1 and "other 4,996 rows" in sheet_of(visit).html


@pytest.mark.parametrize("part", ["table", "slices", "derivation", "turn"])
@pytest.mark.parametrize("rate", ["3", "1e200"])
def test_divergence_is_never_written_as_nan_or_inf(part, rate):
    visit = Visit(f"/gradient?part={part}&rate={rate}&steps=900&worked=step=900&worked=theta1=?")
    assert visit.runs[0].verdict == "diverged"
    assert not re.search(r"(?i)\b(nan|inf|infinity)\b", str(visit.scene["rows"]))


def test_a_replay_has_nothing_to_press_that_needs_a_server():
    for part in ("derivation", "turn"):
        visit = Visit(f"/gradient?part={part}")
        assert "<button" in sheet_of(visit).html
        offline = View(visit.view.settings, Text(offline=True))
        assert (
            "<button" not in visit.session.lesson.show(offline).scene.rows[0].panels[0].sheet.html
        )


def test_each_preset_shows_what_it_is_named_for():
    visit = Visit("/gradient?data=penguins&rate=0.77&part=slices")
    assert table_at(visit.open("paper"), 0)[-1] == [-4, -11.75]
    assert visit.open("over_limit").runs[0].verdict == "diverged"
    assert len(visit.open("boston").model.train.y) == 506
    assert visit.open("new_numbers").shown.facts()["cells"] == 3 * 3 + 4
