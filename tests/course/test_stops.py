"""The mechanism that runs every stop: its address, its turning, and that nothing leaks."""

import json
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from lab.sources import Upload
from pages import LESSONS
from tests.course.showing import Visit
from tests.course.test_links import numbers
from tests.known import SAMPLES
from ui.events import Gesture, GoTo, OpenStop, Restore, Turn

EVERY = [(lesson.id, stop.id) for lesson in LESSONS for stop in lesson.guide.stops]
# Made by Share, in format 1, before and after answering. Never change one.
CHALLENGES = json.loads((SAMPLES / "challenge_links_v1.json").read_text("utf-8"))


def stop_of(visit):
    return visit.view.settings.stop


@pytest.mark.parametrize(
    ("link", "stop", "address"),
    [
        ("/line", "map", "stop=map"),
        ("/line?lang=zh", "map", "stop=map&lang=zh"),
        ("/line?utm_source=mail", "map", "stop=map"),
        ("/line?stop=limit", "limit", "stop=limit"),
        ("/line?challenge=limit&guess=diverged", "limit", "stop=limit&guess=diverged"),
        ("/line?stop=explore", None, "stop=explore"),
        ("/line?rate=0.3", None, "rate=0.3"),
        ("/line?present=1", None, "present=1"),
        ("/line?data=boston", None, "stop=explore"),
        ("/line?rat=0.3", None, "stop=explore"),
        ("/line?stop=gone", None, "stop=explore"),
        ("/overfit", None, ""),
    ],
)
def test_only_an_address_with_no_settings_opens_the_guide(link, stop, address):
    visit = Visit(link, guided=True)
    assert stop_of(visit) == stop and visit.page.address == parse_qs(address)
    assert ("notice" in visit.scene) == ("gone" in link or "rat=" in link)


@pytest.mark.parametrize("stored", CHALLENGES, ids=lambda stored: stored["link"][:20])
def test_a_stored_link_to_a_challenge_opens_its_stop(stored):
    visit = Visit(stored["link"])
    query = parse_qs(urlsplit(stored["link"]).query)
    assert [stop_of(visit)] == query["challenge"] and visit.visitor.notices == []
    assert numbers(visit) == pytest.approx(stored["numbers"], rel=1e-7)
    if "guess" in query:
        assert visit.scene["card"]["reply"]["tone"] == "good"


@pytest.mark.parametrize(("lesson", "stop"), EVERY)
def test_nothing_carries_into_a_stop_or_out_of_it(lesson, stop):
    visit = Visit("/features?data=penguins&seed=4&ridge=3&test_size=0.5").go(lesson)
    visit.change(rate="0.07", steps="9")
    explored, alone = visit.scene["run"], Visit(f"/{lesson}?stop={stop}")
    assert visit.send(OpenStop(stop)).scene["run"] == alone.scene["run"]
    assert visit.scene["card"] == alone.scene["card"] and not visit.page.details()
    assert visit.change(data="diabetes", target="age", stop="x").scene["run"] == alone.scene["run"]
    visit.change(rate="0.4", seed="1").send(Gesture("start", [[1.5, 2]]))
    assert visit.send(OpenStop("explore")).scene["run"] == explored
    assert visit.send(OpenStop()).scene["run"] == alone.scene["run"]


@pytest.mark.parametrize(("lesson", "stop"), EVERY)
def test_a_stop_comes_back_from_its_address_from_share_and_after_a_reload(lesson, stop):
    visit = Visit(f"/{lesson}?stop={stop}")
    for _ in range(2):
        address = urlencode(visit.page.address, doseq=True)
        reloaded = Visit(f"/{lesson}?{address}").send(Restore(visit.scene["memory"]))
        for again in (reloaded, Visit(f"/{lesson}?{visit.scene['link']}")):
            assert again.visitor.notices == [] and numbers(again) == numbers(visit)
            assert stop_of(again) == stop
            assert again.scene["card"]["answers"] == visit.scene["card"]["answers"]
        answers = visit.scene["card"]["answers"]
        visit.press(answers[0]["action"]) if answers else visit.change(rate="0.2", line="1,5")


def test_turning_counts_every_press_and_ends_in_explore():
    visit = Visit("/curve", guided=True)
    assert stop_of(visit.send(Turn(-1))) == "derivative" and "back" not in visit.scene["card"]
    assert stop_of(visit.send(Turn(1), Turn(1), Turn(1), Turn(-1))) == "ten"
    assert stop_of(visit.send(*[Turn(1)] * 9)) is None and visit.scene["presets"]
    onward = visit.send(OpenStop()).scene["card"]["onward"]
    assert visit.press(onward).page.lesson == "gradient" and stop_of(visit)


def test_the_menu_opens_a_guide_unless_their_own_data_came_along():
    visit = Visit("/?lang=zh").send(GoTo("line"), Turn(1), GoTo("curve"))
    assert stop_of(visit) == "derivative" and stop_of(visit.send(GoTo("line"))) == "zigzag"
    visit = Visit("/data?data=upload", Upload("file", b"x,y\n1,2\n2,3\n3,5\n4,6\n5,9\n"))
    assert stop_of(visit.send(GoTo("line"))) is None and visit.model.terms.target == "y"


def test_a_prediction_holds_its_answer_back_until_the_run_has_ended():
    visit = Visit("/line?stop=limit")
    assert visit.scene["conceal"] == "until_key" and visit.runs[0].run.rate == 0.009
    assert visit.change(guess="nonsense").runs[0].run.rate == 0.009
    visit.change(guess="converged")
    assert visit.scene["conceal"] == "until_end" and visit.runs[0].run.rate == 0.01
    assert Visit("/overfit?stop=bend").page.stage.timeline.steps.values.size == 1


def test_a_link_with_other_settings_than_its_stops_is_an_ordinary_run():
    visit = Visit("/curve?challenge=double&guess=converged&rate=0.3&steps=12")
    assert "card" not in visit.scene and "ordinary run" in visit.scene["notice"]["text"]
    assert visit.page.address == {"rate": ["0.3"], "steps": ["12"]}


def test_a_double_click_on_next_skips_nothing():
    visit = Visit("/line?stop=standardise")
    button = visit.scene["card"]["next"]
    assert stop_of(visit.press(button).press(button)) == "twenty"


def test_the_front_doors_button_and_the_menu_open_guides_whatever_was_explored():
    visit = Visit("/line?data=diabetes").send(GoTo("home"))
    assert stop_of(visit.send(visit.page.surround.start.event)) == "line"
    assert stop_of(visit.send(GoTo("rates"))) == "race"
    assert stop_of(Visit("/data?data=penguins").send(GoTo("line"))) is None


def test_a_sliders_marks_wait_until_its_goal_is_met():
    visit = Visit("/curve?stop=ten")
    marks = [visit.change(rate=rate).scene["controls"][0]["marks"] for rate in ("0.1", "0.4")]
    assert [len(each) for each in marks] == [0, 2]


def test_no_verdict_answers_a_prediction_before_the_learner_has():
    predictions = [(each.id, stop) for each in LESSONS for stop in each.guide.stops if stop.then]
    assert predictions
    for lesson, stop in predictions:
        assert not Visit(f"/{lesson}?stop={stop.id}").page.stage.verdict, stop.id
