"""Random walks of change, preset, stop, lesson, Back, Forward and reload.

They hold the model in docs/links.md: only a control changes another lesson, and then only by
one of the settings that follow the visitor.
"""

import os
import random
from urllib.parse import urlencode

import pytest

from pages import LESSONS
from tests.course.showing import Visit
from ui.events import Gesture, GoTo, OpenStop, Restore
from ui.session.choices import Choices

FOLLOWING = {
    "data": ["boston", "diabetes", "penguins"],
    "test_size": ["0.1", "0.3", "0"],
    "seed": ["0", "3"],
    "intercept": ["0", "1"],
    "ridge": ["0", "5"],
    "lang": ["en", "zh"],
}
OWN = {"rate": ["0.02", "0.05"], "steps": ["30", "60"], "axis": ["log"], "degree": ["2"]}


class Browser:
    """A tab's history and storage, around a session that a reload replaces."""

    def __init__(self, link):
        self.visit, self.history, self.at = Visit(link), [None], 0
        self.note()

    def note(self):
        self.history[self.at] = self.visit.session.lesson.id, self.visit.page.address

    @property
    def link(self):
        lesson, query = self.history[self.at]
        return f"/{lesson}?{urlencode(query, doseq=True)}"

    def go(self, lesson):
        self.history[self.at + 1 :], self.at = [None], self.at + 1
        self.visit.send(GoTo(lesson, returning=True))
        self.note()

    def travel(self, by):
        self.at = min(max(self.at + by, 0), len(self.history) - 1)
        self.visit.send(GoTo(*self.history[self.at], returning=True))
        self.note()

    def reload(self):
        self.note()
        memory = self.visit.scene["memory"]
        self.visit = Visit(self.link).send(Restore(memory))

    def everywhere(self):
        choices = Choices(self.visit.visitor.choices.places)
        return {lesson.id: choices.of(lesson) for lesson in LESSONS}


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", 25))))
def test_nothing_is_lost_and_nothing_leaks(seed):
    rng, tab = random.Random(seed), Browser("/")
    for _ in range(40):
        visit, before = tab.visit, tab.everywhere()
        lesson = visit.session.lesson
        may_differ, follows = set(), {}
        move = rng.choice(
            ["go", "go", "back", "forward", "reload", "example", "stop", *["change"] * 3]
        )
        if move == "go":
            there = rng.choice(LESSONS)
            if not visit.visitor.choices.knows(there):  # its guide may open
                may_differ = {there.id}
            tab.go(there.id)
        elif move in ("back", "forward"):
            tab.travel(-1 if move == "back" else 1)
        elif move == "reload":
            tab.reload()
        elif move == "example" and lesson.presets:
            visit.open(rng.choice([*lesson.presets]))
            may_differ = {lesson.id}
        elif move == "stop" and lesson.guide.stops:
            visit.send(OpenStop(rng.choice(lesson.guide.stops).id))
            may_differ = {lesson.id}
        elif visit.view.settings.stop:
            visit.send(OpenStop("explore"))
            may_differ = {lesson.id}
        else:
            name = rng.choice([name for name in (*FOLLOWING, *OWN) if name in lesson.usual])
            visit.change(**{name: rng.choice((FOLLOWING | OWN)[name])})
            may_differ = {lesson.id}
            if name in FOLLOWING:
                follows = {name: getattr(visit.view.settings, name)}
        tab.note()
        print(move, tab.link)

        assert tab.visit.visitor.notices == []
        for name, now in tab.everywhere().items():
            was = before[name]
            covered = was["stop"] and "lang" not in follows
            arriving = {} if covered else {key: follows[key] for key in follows.keys() & was.keys()}
            assert now.items() >= arriving.items()
            if name not in may_differ and "data" not in arriving:
                assert now == was | arriving
        assert Visit(tab.link).scene["run"] == tab.visit.scene["run"]


@pytest.mark.parametrize(
    ("lesson", "preset"),
    [("by-hand", "anscombe_3"), ("features", "no_intercept"), ("overfit", "ridge")],
)
def test_a_preset_stays_in_its_lesson_through_back_and_reload(lesson, preset):
    tab = Browser(f"/{lesson}")
    address = tab.visit.open(preset).page.address
    tab.note()
    tab.go("evaluate")
    tab.travel(-1)
    tab.reload()
    assert tab.visit.page.address == address
    tab.go("evaluate")
    assert tab.visit.send(OpenStop("explore")).page.address == {"stop": ["explore"]}


def test_a_dragged_line_and_a_feature_left_out_outlive_back_and_reload():
    tab = Browser("/by-hand")
    line = tab.visit.send(Gesture("line", [[4, 30], [10, 60]])).page.address["line"]
    tab.note()
    tab.go("features")
    tab.visit.send(OpenStop("explore")).change(features="RM", test_size="0.2")
    tab.travel(-1)
    tab.go("curve")
    tab.reload()
    assert tab.visit.go("by-hand").page.address == {"line": line}
    assert tab.visit.go("evaluate").page.address == {"features": ["RM"], "test_size": ["0.2"]}


def test_a_new_link_in_an_old_tab_opens_whole_and_keeps_the_other_lessons():
    memory = Visit("/curve?rate=0.3").go("line").change(data="penguins", rate="0.2").scene["memory"]
    visit = Visit("/line?scale=none").send(Restore(memory))
    assert visit.page.address == {"scale": ["none"]}
    assert visit.go("curve").page.address == {"rate": ["0.3"]}


def test_back_to_a_lesson_that_the_session_never_saw_opens_its_address():
    visit = Visit("/curve").send(GoTo("line", {"rate": ["0.3"]}, returning=True))
    assert visit.page.address == {"rate": ["0.3"]}


@pytest.mark.parametrize(
    "memory", ["", "7", "[[1]]", '[["line","",{"gone":["1"]}]]', '[["line","",{"rate":["x"]}]]']
)
def test_a_memory_that_cannot_be_read_is_ignored(memory):
    assert Visit("/line?rate=0.3").send(Restore(memory)).page.address == {"rate": ["0.3"]}
