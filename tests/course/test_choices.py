"""A visitor's choices: kept, shared, and set aside as they would expect."""

import pytest

from lab.sources import Upload
from tests.course.showing import Visit
from ui.events import GoTo, LeaveChallenge


def test_a_refused_change_goes_back_and_keeps_the_rest():
    visit = Visit("/line?data=anscombe_1&test_size=0.2&rate=0.5").change(test_size="0.95")
    assert "fewer than 2 to train on" in visit.scene["notice"]["text"]
    assert (visit.view.settings.test_size, visit.view.settings.rate) == (0.2, 0.5)


def test_choices_wait_with_their_data():
    visit = Visit("/line?feature=RM&rate=0.5").change(data="penguins")
    assert (visit.view.settings.feature, visit.view.settings.rate) == (None, None)
    settings = visit.change(data="boston").view.settings
    assert (settings.feature, settings.rate) == ("RM", 0.5)


def test_moving_the_true_line_keeps_the_noise():
    def noise(visit, slope):
        x, y = (column.values for column in visit.view.table.columns)
        return y - slope * x

    visit = Visit("/line?data=noisy_line&draw=2")
    assert noise(visit, 6) == pytest.approx(noise(visit.change(true_slope="-1"), -1))


def test_too_much_work_is_refused_with_the_reason():
    visit = Visit("/rates?use=all&method=minibatch&batch=400&steps=100000")
    assert "more than one run may take" in visit.scene["notice"]["text"]


def test_a_lesson_that_cannot_use_a_file_changes_no_choices():
    visit = Visit("/features?data=upload", Upload("file", b"g,y\n" + b"a,1\nb,2\nc,4\n" * 4))
    visit.change(seed="7", lang="zh", target="@2")
    assert "目标“y”以外的一个数值列" in visit.go("line").page.stage
    settings = visit.go("features").view.settings
    assert (settings.seed, settings.lang, settings.target) == (7, "zh", "@2")


def test_a_link_to_a_lesson_without_data_leaves_the_data_alone():
    visit = Visit("/line?data=penguins").go("curve")
    visit.send(GoTo("curve", {"rate": ["0.1"]}))
    assert visit.go("line").view.settings.data == "penguins"


def test_a_shared_change_outdates_what_other_lessons_built_on_it():
    visit = Visit("/evaluate?features=RM&row=6").go("features").change(features="TAX")
    assert visit.go("evaluate").view.settings.row == ()
    visit = Visit("/line?challenge=limit").go("rates").change(feature="RM")
    assert visit.go("line").view.settings.challenge is None


def test_a_preset_or_a_challenge_changes_only_its_own_lesson():
    visit = Visit("/evaluate?data=penguins").open("flatter").change(seed="4")
    settings = visit.go("features").view.settings
    assert (settings.data, settings.seed) == ("penguins", 0)


def test_leaving_a_challenge_returns_to_the_run_that_it_interrupted():
    visit = Visit("/line?data=penguins&rate=0.3").open("limit").open("twenty")
    settings = visit.send(LeaveChallenge()).view.settings
    assert (settings.data, settings.rate, settings.challenge) == ("penguins", 0.3, None)


def test_a_ridge_from_another_lesson_is_in_plain_sight():
    visit = Visit("/overfit").change(ridge="100").go("evaluate")
    assert "Remove ridge (λ = 100)" in [each["value"] for each in visit.scene["controls"]]


def test_a_line_is_not_drawn_on_a_yes_or_no_unless_asked():
    rows = "".join(f"{'yes' if i % 2 else 'no'},{i},{i + 90 * (i % 2)}\n" for i in range(30))
    visit = Visit("/overfit?data=upload", Upload("file", f"smoker,age,y\n{rows}".encode()))
    assert visit.model.terms.names[0] == "age"
    assert "Degree 1 " in visit.change(feature="@1").scene["verdict"]["text"]
