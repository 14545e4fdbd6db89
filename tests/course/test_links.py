"""Links are stored by users, and docs give them out: both must keep opening."""

import json
import re
import shlex
from urllib.parse import urlencode

import pytest

import cli
from lab.settings import KINDS
from lab.sources import Upload
from pages import LESSONS
from tests.course.showing import Visit
from tests.driving import ROOT
from tests.known import SAMPLES
from ui.events import Gesture

# Made by Share, in format 1. Add to these; never change one.
STORED = json.loads((SAMPLES / "links_v1.json").read_text("utf-8"))
TEACHING = (ROOT / "docs/teaching.md").read_text("utf-8")
DOCS = "".join(path.read_text("utf-8") for path in [*ROOT.glob("docs/*.md"), *ROOT.glob("README*")])
RENTS = Upload("rents", (SAMPLES / "rents_report.csv").read_bytes())


def numbers(visit):
    if visit.curve:
        return [visit.curve.run.steps, visit.curve.run.x[-1]]
    runs = [each for result in visit.runs for each in (result.run.steps, result.run.loss[-1])]
    return [*runs, visit.model.problem.floor] if visit.model else []


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["link"][:30])
def test_a_stored_link_opens_whole(stored):
    visit = Visit(stored["link"], RENTS)
    assert numbers(visit) == pytest.approx(stored["numbers"], rel=1e-7)
    assert visit.visitor.notices == []


@pytest.mark.parametrize(("lesson", "preset"), [(a.id, b) for a in LESSONS for b in a.presets])
def test_both_the_address_and_the_shared_link_restore_the_run(lesson, preset):
    visit = Visit(f"/{lesson}").open(preset)
    short = urlencode(visit.page.address, doseq=True)
    for query in (short, visit.scene["link"]):
        assert numbers(Visit(f"/{lesson}?{query}")) == numbers(visit)


def test_a_link_holds_nothing_of_an_upload():
    visit = Visit("/by-hand?data=upload", RENTS)
    visit.send(Gesture("add", [[50, 2000]]))
    links = visit.scene["link"] + str(visit.page.address)
    assert len(visit.model.train.y) == 9
    assert not re.search("Fl|Miete|rents|45.5|points", links)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("link", sorted(set(re.findall(r"localhost:8501(/[^\s)`>]*)", DOCS))))
def test_every_link_in_the_docs_opens_without_complaint(link, language):
    visit = Visit(f"{link}{'&' if '?' in link else '?'}lang={language}")
    offered = {each.id for each in (*visit.shown.scene.controls, *visit.shown.scene.more)}
    assert visit.visitor.notices == [] and offered >= set(visit.view.settings.controls or ())


@pytest.mark.parametrize(
    ("command", "answer"), re.findall(r"`slopewalk (fit [^`]+)` \| (.+) \|", TEACHING)
)
def test_the_homework_answers_are_what_the_command_prints(command, answer, capsys):
    assert cli.main(shlex.split(command)) == 0
    printed, quoted = capsys.readouterr().out, re.findall(r"\*\*(.+?)\*\*", answer)
    assert quoted and [each for each in quoted if each not in printed] == []


def test_the_docs_list_every_setting():
    listed = (ROOT / "docs/links.md").read_text("utf-8")
    assert [name for name in KINDS if f"`{name}`" not in listed] == []
