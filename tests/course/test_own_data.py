"""A visitor's own file: there is always a way on, and a link or a tab keeps none of its cells."""

import io
from urllib.parse import parse_qs

import openpyxl
import pytest

from lab.sources import Upload
from pages import LESSONS
from tests.course.showing import Visit
from tests.known import EXPLORING
from ui.events import ChangeReading, ChooseFile, Gesture, RemoveFile, Restore, Share


def rents():
    return Upload("rents", b"area,floor,rent\n31.5,1,517\n48,3,701\n62,2,893\n80,5,1187\n55,4,811")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, names in sheets.items():
        sheet = book.create_sheet(title)
        sheet.append(names)
        for row in range(9):
            sheet.append([(row * (3 + i) + i) % 11 + 0.5 for i in range(len(names))])
    book.save(file)
    return Upload("book.xlsx", file.getvalue())


@pytest.mark.parametrize("lesson", [each.id for each in LESSONS if "data" in each.usual])
def test_without_its_file_a_lesson_offers_the_file_box_and_the_data_menu(lesson):
    visit = Visit(f"/{lesson}?data=upload")
    [menu] = visit.scene["controls"]
    assert visit.page.surround.file_form and menu["value"] == "upload" in dict(menu["options"])
    assert visit.change(data="penguins").scene["rows"][0]["panels"]
    assert visit.go("line").view.table.name == "penguins"


def test_after_a_reload_the_file_brings_back_every_lessons_settings():
    visit = Visit("/data").send(ChooseFile(rents())).change(target="@1")
    memory = visit.go("line").change(rate="0.25").go("curve").scene["memory"]
    visit = Visit("/curve").send(Restore(memory)).go("features").send(ChooseFile(rents()))
    assert visit.go("line").view.target.name == "area" and visit.runs[0].run.rate == 0.25


def test_a_new_file_after_other_data_does_not_inherit_a_links_columns():
    visit = Visit("/data?data=upload&target=@1&separator=tab").change(data="boston")
    assert visit.send(ChooseFile(rents())).view.target.name == "rent"


def test_a_links_step_waits_for_its_file():
    visit = Visit("/line?data=upload&step=25")
    assert "at" not in visit.scene and visit.send(ChooseFile(rents())).scene["at"] == 25


def test_a_file_of_one_column_leaves_the_last_one_in_place():
    visit = Visit("/data").send(ChooseFile(rents())).change(target="@1")
    visit.send(ChooseFile(Upload("thin", b"v\n1.5\n7\n3\n")))
    assert "no usable column" in visit.page.surround.file_form.failure
    assert (visit.view.table.name, visit.view.target.name) == ("rents", "area")
    assert visit.send(RemoveFile()).view.table.name == "rents"


def test_removing_the_file_removes_it_from_every_lesson():
    visit = Visit("/data").send(ChooseFile(rents()), ChangeReading("missing", "517"), RemoveFile())
    assert visit.visitor.upload is None and "upload" not in visit.scene["memory"]
    assert all(visit.go(each.id).page.address in ({}, EXPLORING) for each in LESSONS)


def test_another_sheet_keeps_columns_by_name():
    book = workbook(one=["a", "b", "c"], two=["b", "c", "a", "d"], three=["x", "y"], thin=["z"])
    visit = Visit("/data").send(ChooseFile(book), ChangeReading("sheet", "@1"))
    visit.change(target="@2", features="@3").send(ChangeReading("sheet", "@2"))
    assert (visit.view.target.name, visit.view.settings.features) == ("b", ("@2",))
    visit.send(ChangeReading("sheet", "@4"))
    assert visit.view.target.name == "b" and "no usable column" in visit.scene["notice"]["text"]
    assert visit.send(ChangeReading("sheet", "@3")).view.target.name == "y"


def test_share_says_what_it_leaves_out_and_holds_no_mean():
    visit = Visit("/by-hand?data=upload", rents())
    assert "line" not in parse_qs(visit.scene["link"])
    ends = visit.scene["rows"][0]["panels"][0]["handles"][0]["points"]
    visit.send(Gesture("add", [[70, 999]]), Share("https://class.test/", True))
    said = " ".join(visit.scene["share"]["lines"])
    assert "points that you edited" in said and "exactly this run" not in said
    assert "31.5" not in visit.scene["memory"] + visit.scene["link"] and ends[0][1] == 821.8
