"""A session answers events with whole pages, with no host."""

import re
import subprocess
import sys
import traceback
from copy import deepcopy
from dataclasses import replace

import pytest

import core
from lab.messages import Refusal
from lab.sources import Upload
from lab.terms import build_terms
from pages import LESSONS
from tests.course.showing import Visit
from tests.driving import ROOT
from tests.known import SAMPLES
from ui.events import (
    Change,
    ChangeReading,
    ChooseFile,
    Event,
    Gesture,
    GoTo,
    OpenExample,
    OpenStop,
    RemoveFile,
    Share,
)
from ui.guide import read_guide
from ui.words import catalogue

ALONE = """
import sys
sys.modules.update(dict.fromkeys(
    ["streamlit", "starlette", "pandas", "pyarrow", "scipy", "sklearn", "plotly", "segno"]
))
import pages, ui.session
from lab.settings import BUNDLED
from tests.course.showing import Visit
for lesson in pages.LESSONS:
    for data in BUNDLED:
        assert Visit(f"/{lesson.id}?data={data}").scene["rows"][0]["panels"]
    for name in lesson.presets:
        assert Visit(f"/{lesson.id}").open(name).scene["rows"][0]["panels"]
    for stop in lesson.guide.stops:
        assert Visit(f"/{lesson.id}?stop={stop.id}").scene["card"]
    print(lesson.id)
assert b"LinearRegression" in Visit("/line").page.downloads["run.py"]()
"""


def test_every_lesson_runs_on_numpy_and_cachetools_alone():
    said = subprocess.check_output([sys.executable, "-c", ALONE], cwd=ROOT, text=True)
    assert said.split() == [lesson.id for lesson in LESSONS]


def test_an_event_that_is_sent_again_changes_nothing():
    first, second = (Gesture("add", [[x, 9]], id=f"click {x}") for x in (5, 6))
    visit = Visit("/by-hand?data=anscombe_1").send(first).send(first).send(first, second)
    assert len(visit.model.train.y) == 11 + 2 and visit.scene["answered"] == "click 6"
    again = Change({"rate": ["0.2"]}, replay=True, id="once")
    replays = visit.go("line").send(again).scene["replays"]
    visit.change(rate="0.3").send(again)
    assert (visit.view.settings.rate, visit.scene["replays"]) == (0.3, replays)


def test_a_run_is_identified_by_its_settings_and_its_file():
    starts = [Visit(f"/curve?start={x}").scene["run"] for x in (-1, -2, "-1.0")]
    assert starts[0] != starts[1] and starts[0] == starts[2]
    assert Visit("/line").scene["run"] == Visit("/line?axis=log&step=3").scene["run"]
    files = (Upload("same", b"x,y\n1,2\n2,5\n3,%d\n4,1" % y) for y in (6, 7))
    assert len({Visit("/line?data=upload", file).scene["run"] for file in files}) == 2


def test_commands_are_events_and_not_settings():
    visit = Visit("/line?rate=0.3&open=zigzag").change(open="zigzag", leave="")
    assert visit.page.address == {"rate": ["0.3"]}
    assert visit.open("zigzag").page.address["rate"] == ["0.009"]


def test_a_late_event_goes_to_the_lesson_in_which_it_was_made():
    late = OpenExample("zigzag", made_in="line"), Change({"rate": ["0.004"]}, made_in="line")
    visit = Visit("/line").go("curve").send(*late)
    assert visit.page.address == {"stop": ["explore"]} and visit.scene["page"] == "curve"
    assert visit.go("line").page.address["rate"] == ["0.004"]


def test_a_download_is_of_its_own_page_and_leaves_the_visitor_alone():
    visit = Visit("/line?rate=0.25&steps=3&feature=nothing")
    page, before = visit.page, deepcopy(visit.visitor)
    for make in page.downloads.values():
        make()
    assert repr(vars(visit.visitor.choices)) == repr(vars(before.choices))
    assert repr(visit.visitor.notices) == repr(before.notices) != "[]"
    visit.change(rate="0.5")
    assert b"gd,0.25,3," in page.downloads["history.csv"]()


def test_a_refusal_about_a_column_is_a_new_exception_each_time():
    table = Visit("/data?data=upload", Upload("f", b"x\ty\n1\t1,200\n2\t2,400\n")).view.table
    caught = []
    for _ in range(3):
        with pytest.raises(Refusal) as raised:
            build_terms(table, "y", ("x",), 1)
        caught.append(raised.value)
    assert len(set(map(id, caught))) == 3
    assert len({len(traceback.extract_tb(each.__traceback__)) for each in caught}) == 1


def test_a_page_holds_all_that_stands_around_the_stage():
    visit = Visit("/line?lang=zh")
    around = visit.page.surround
    assert "<h1>" in around.heading and around.takeaway and "Boston" not in around.title
    assert list(around.onward) == ["write"] and list(around.downloads) == list(visit.page.downloads)
    assert visit.send(around.switches["mode"].event).scene["card"]
    assert "<table" not in visit.page.details()  # it would give the answer away
    assert visit.send(around.switches["lang"].event).page.surround.t.language == "en"
    assert not visit.send(around.switches["present"].event).page.surround.onward
    assert list(Visit("/").page.surround.contents)[:2] == ["by-hand", "curve"]


def test_the_front_door_has_a_slider_and_a_verdict_only_for_a_link_that_sets_the_run():
    assert not Visit("/").page.stage.controls and not Visit("/").page.stage.verdict
    for link in ("/?rate=3", "/?steps=5", "/?present=1"):
        stage = Visit(link).page.stage
        assert [each.id for each in stage.controls] == ["rate"] and stage.verdict
    visit = Visit("/?rate=3")
    fixed = visit.send(visit.page.stage.verdict.actions[0].event).page.stage
    assert fixed.controls and fixed.verdict.heading.startswith("Converged")


def test_a_change_of_rate_leaves_the_rest_of_the_page_as_it_is():
    visit = Visit("/line?steps=140")
    around = visit.page.surround
    assert visit.change(rate="0.7").page.surround == around


def test_share_and_a_drag_belong_to_one_answer_only():
    visit = Visit("/line").send(Share("https://class.test/line?v=1", True, live=True))
    assert visit.scene["share"]["code"].startswith("data:image/svg") and visit.scene["live"]
    assert "share" not in visit.send(Event()).scene and not visit.scene["live"]


@pytest.mark.parametrize("link", ["/line", "/rates?race=methods", "/features", "/curve"])
def test_the_code_on_show_is_the_code_that_ran(link):
    ran = set()
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_qualname.partition(".")[0]))
    try:
        visit = Visit(f"{link}{'&' if '?' in link else '?'}rate=0.012321")
    finally:
        sys.setprofile(None)
    assert {each.__qualname__.partition(".")[0] for each in visit.shown.code} <= ran
    text = "\n".join(source for _, source in visit.page.surround.code)
    assert "theta - rate * gradient" in text and "for step in range(steps):" in text
    assert ("errors = predictions - self.y" in text) == (link != "/curve")


def test_a_page_descends_on_the_gradient_that_it_shows(monkeypatch):
    working = core.SquaredError.gradient
    monkeypatch.setattr(core.SquaredError, "gradient", lambda *given: -working(*given))
    run = Visit("/line?rate=0.0456&steps=20").runs[0].run
    assert run.loss[-1] > run.loss[0]


def test_a_file_is_taken_only_if_it_can_be_used_and_can_be_read_another_way():
    visit = Visit("/data").send(ChooseFile(Upload("good", b"t,v\n1,5\n2,-200\n3,9\n4,11\n")))
    visit.send(ChangeReading("missing", "-200; n.r."), ChangeReading("types", "@1=category"))
    assert visit.page.address["missing"] == ["-200", "n.r."]
    assert visit.page.surround.file_form.column_types["@1"][1].value == "@1=category"
    assert "types" not in visit.send(ChangeReading("types", "@1=")).page.address

    visit.send(ChooseFile(Upload("words", (SAMPLES / "words_only.csv").read_bytes())))
    assert "words could not be used" in visit.page.surround.file_form.failure
    assert visit.view.table.name == "good"
    assert not visit.send(RemoveFile()).page.surround.file_form.failure

    shares = []
    visit.send(ChooseFile(Upload("uneven", b"a;b\n1;2\n3;4;5\n6;7\n8;9\n")))
    assert "uneven could not be used" in visit.page.surround.file_form.failure
    visit.send(ChooseFile(Upload("cyrillic", "икс,игрек\n1,2\n3,5\n4,4".encode("cp1251"))))
    visit.session.handle(ChangeReading("encoding", "cp1251"), progress=shares.append)
    assert visit.view.target.name == "игрек" and (shares[0], shares[-1]) == (0, 1)


def test_a_link_that_needs_a_file_asks_for_it():
    visit = Visit("/line?data=upload&rate=0.25")
    assert "the same file" in visit.scene["verdict"]["text"] and visit.page.surround.file_form
    visit.send(ChooseFile(Upload("f", b"x;y\n1;1,200\n2;2,400\n4;4,800\n5;5,100")))
    assert "ambiguous" in visit.scene["verdict"]["text"] and visit.page.surround.file_form.reading
    visit.send(ChangeReading("decimal", "comma"))
    assert visit.runs[0].run.rate == 0.25 and visit.page.surround.file_form.reading
    assert not visit.send(GoTo("rates")).page.surround.file_form


def test_the_form_predicts_a_new_row_and_keeps_what_was_mistyped():
    visit = Visit("/evaluate?features=LSTAT&test_size=0&row=50")
    _, answer = visit.page.form.content()
    assert "−12.95" in answer and "outside the range of the training rows" in answer
    [field], answer = visit.change(row="LSTAT=ten").page.form.content()
    assert field.value == "ten" and 'role="alert"' in answer


def test_the_lesson_in_the_manual_works_as_it_stands(monkeypatch, tmp_path):
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    [(program, words, guide)] = re.findall(
        r"(?s)```python\n(.*?)```" + 2 * r".*?```toml\n(.*?)```", manual
    )
    for key, text in re.findall(r"(\S+) = '(.*)'", words):
        monkeypatch.setitem(catalogue("en"), key, text)
    exec(program, module := {})
    (tmp_path / "slope.toml").write_text(guide, "utf-8")
    lesson = replace(module["LESSON"], guide=read_guide(tmp_path / "slope.toml"))
    visit = Visit("/slope", lessons=[*LESSONS, lesson]).open("quick")
    assert visit.scene["rows"][0]["panels"][0]["summary"] == "The slope ends at −0.9681."
    assert visit.scene["verdict"]["tone"] == "good"
    down = visit.send(OpenStop()).scene["card"]["answers"][1]["action"]
    reply = visit.press(down).scene["card"]["reply"]
    assert reply["tone"] == "good" and "ends at −0.9681" in reply["content"]["html"]
