"""Nothing changes a challenge's question, or answers it for the learner."""

import pytest

from pages import LESSONS
from tests.course.showing import Visit
from ui.events import Gesture

EVERY = [(lesson.id, each.id) for lesson in LESSONS for each in lesson.challenges]


def gestures(visit):
    panels = [each for row in visit.scene["rows"] for each in row["panels"]]
    handles = {each["id"] for panel in panels for each in panel["handles"]}
    return handles | {panel["click"]["id"] for panel in panels if "click" in panel}


@pytest.mark.parametrize(("lesson", "challenge"), EVERY)
def test_the_question_holds_still_and_the_page_keeps_the_answer(lesson, challenge):
    visit = Visit(f"/{lesson}").open(challenge)
    run, around = visit.scene["run"], visit.page.surround
    assert gestures(visit) == ({"line", "dot"} if challenge == "by_eye" else set())
    assert not (around.takeaway or around.prose or around.downloads or visit.page.details())
    visit.send(Gesture("add" if lesson == "by-hand" else "start", [[1.5, 2]]))
    assert visit.change(data="penguins", steps="7", rates="0.5").scene["run"] == run


def test_an_answer_cannot_be_mended_once_it_is_given():
    visit = Visit("/by-hand?challenge=by_eye").change(guess="check")
    assert visit.scene["outcome"]["heading"] == "Not yet." and not gestures(visit)
    visit.send(Gesture("line", [[4, 28.2], [10, 64.1]]))
    assert visit.scene["outcome"]["heading"] == "Not yet." and visit.page.surround.takeaway
    visit = Visit("/line?challenge=limit&guess=converged").change(guess="diverged")
    assert visit.scene["outcome"]["heading"] != "Right."


@pytest.mark.parametrize(("lesson", "challenge"), EVERY)
def test_a_challenge_comes_back_from_its_address_and_from_share(lesson, challenge):
    visit = Visit(f"/{lesson}").open(challenge)
    entry = visit.session.lesson.challenge(challenge).entry
    for answered in (False, True):
        if answered:
            visit.change(**{entry: "1"}) if entry else visit.press(
                visit.scene["prompt"]["actions"][0]
            )
        shared = Visit(f"/{lesson}?{visit.scene['link']}")
        assert shared.visitor.notices == []
        assert [shared.scene.get(each) for each in ("prompt", "outcome")] == [
            visit.scene.get(each) for each in ("prompt", "outcome")
        ]


def test_a_link_with_another_question_is_an_ordinary_run():
    visit = Visit("/curve?challenge=double&guess=converged&rate=0.3&steps=12")
    assert "prompt" not in visit.scene and "ordinary run" in visit.scene["notice"]["text"]
    assert visit.page.address == {"rate": ["0.3"], "steps": ["12"]}


@pytest.mark.parametrize("challenge", ["bend", "tame"])
def test_other_degrees_and_strengths_cannot_be_played_before_the_answer(challenge):
    assert Visit(f"/overfit?challenge={challenge}").page.stage.timeline.steps.values.size == 1
