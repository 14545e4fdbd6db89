"""A visitor's choices: kept, shared, and set aside as they would expect."""

import pytest

from lab.sources import Upload
from tests.course.showing import Visit
from ui.events import Change, ChangeEntry, Gesture, GoTo, OpenStop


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
    assert "too many for one run" in visit.scene["notice"]["text"]


def test_a_lesson_that_cannot_use_a_file_changes_no_choices():
    visit = Visit("/features?data=upload", Upload("file", b"g,y\n" + b"a,1\nb,2\nc,4\n" * 4))
    visit.change(seed="7", lang="zh", target="@2")
    assert "除目标值“y”外，本课还需要一个数值列" in visit.go("line").scene["verdict"]["text"]
    settings = visit.go("features").view.settings
    assert (settings.seed, settings.lang, settings.target) == (7, "zh", "@2")


def test_a_link_to_a_lesson_without_data_leaves_the_data_alone():
    visit = Visit("/line?data=penguins").go("curve")
    visit.send(GoTo("curve", {"rate": ["0.1"]}))
    assert visit.go("line").view.settings.data == "penguins"


def test_a_shared_change_outdates_what_other_lessons_built_on_it():
    visit = Visit("/line?start=3,4").go("features").change(features="RM", start="1,2")
    assert visit.go("evaluate").change(features="TAX").go("features").view.settings.start is None


def test_a_stop_outlasts_a_change_in_another_lesson():
    visit = Visit("/line?challenge=limit")
    run = visit.scene["run"]
    assert visit.go("rates").change(feature="RM").send(GoTo("line")).scene["run"] == run
    assert visit.send(OpenStop("explore")).view.settings.feature == "RM"


def test_a_refused_change_takes_nothing_from_other_lessons():
    visit = Visit("/evaluate").open("no_intercept").go("line")
    visit.change(data="boston").change(test_size="0.99", data="anscombe_1")
    assert visit.scene["notice"] and visit.go("evaluate").view.settings.test_size == 0.1


def test_a_new_target_leaves_unticked_features_out():
    visit = Visit("/features?features=RM&features=LSTAT&features=TAX").change(target="LSTAT")
    assert visit.model.terms.names == ("RM", "MEDV", "TAX") and "notice" not in visit.scene
    visit.go("line").change(target="MEDV").change(target="B")
    assert visit.go("evaluate").model.terms.names == ("RM", "LSTAT", "TAX")


def test_the_row_being_predicted_keeps_each_value_with_its_feature():
    def row(visit):
        return {each.label: each.value for each in visit.page.form.content()[0]}

    visit = Visit("/evaluate?features=RM&features=B&features=TAX&row=7&row=100&row=250")
    visit.send(ChangeEntry("row", "RM", "8"), ChangeEntry("row", "TAX", "300"))
    assert row(visit.change(features="RM,TAX")) == {"RM": "8", "TAX": "300"}
    assert row(visit.change(features="B,RM")) == {"B": "100", "RM": "8"}


@pytest.mark.parametrize(
    ("link", "name", "typo"),
    [
        ("/curve?curve=typed&formula=x^4", "formula", "x^4 - 3x^2 + sin(x"),
        ("/rates?rates=0.5", "rates", "0.01, 0.02, O.3"),
        ("/line?steps=50", "steps", "5o"),
    ],
)
def test_a_typo_stays_in_its_box_and_the_run_stands(link, name, typo):
    def refused(visit):
        controls = visit.scene["controls"] + visit.scene["more"]
        return {each["id"]: each["refused"] for each in controls if "refused" in each}

    visit = Visit(link)
    run = visit.scene["run"]
    assert refused(visit.change(**{name: typo})) == {name: typo} and visit.scene["run"] == run
    assert refused(visit.change(tol="0.001")) == {name: typo} and visit.scene["notice"]
    assert not refused(visit.change(**{name: "x" if name == "formula" else "1"}))
    assert "notice" not in visit.scene


def test_an_eleventh_rate_is_refused_and_the_ten_stand():
    visit = Visit("/rates?rates=" + ",".join(f"0.0{i}1" for i in range(10)))
    rates = visit.view.settings.rates
    visit.send(Gesture("add_rate", [[0.5, 10]]))
    assert visit.view.settings.rates == rates and "10" in visit.scene["notice"]["text"]


def test_a_ridge_from_another_lesson_is_in_plain_sight():
    visit = Visit("/overfit").change(ridge="100").go("evaluate")
    assert "Remove ridge (λ = 100)" in [each["value"] for each in visit.scene["controls"]]


def test_a_line_is_not_drawn_on_a_yes_or_no_unless_asked():
    rows = "".join(f"{'yes' if i % 2 else 'no'},{i},{i + 90 * (i % 2)}\n" for i in range(30))
    visit = Visit("/overfit?data=upload", Upload("file", f"smoker,age,y\n{rows}".encode()))
    assert visit.model.terms.names[0] == "age"
    assert "Degree 1 " in visit.change(feature="@1").scene["verdict"]["text"]


@pytest.mark.parametrize("lesson", ["line", "rates"])
def test_a_start_stays_the_same_line_when_the_scaling_changes(lesson):
    visit = Visit(f"/{lesson}?start=20,-13")
    line = visit.runs[0].lines(0).values
    for scale in ("none", "standard"):
        [toggle] = [each for each in visit.scene["controls"] if each["id"] == "scale"]
        visit.send(Change({**toggle["also"], "scale": [scale]}))
        assert visit.runs[0].lines(0).values == pytest.approx(line)
    assert visit.view.settings.start == pytest.approx((20, -13))


def test_an_entry_for_a_form_that_the_lesson_lacks_changes_nothing():
    assert Visit("/overfit").send(ChangeEntry("row", "RM", "8")).page.address == {}
