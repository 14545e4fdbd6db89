"""A visitor's own file: it reaches every lesson, and nobody else."""

import numpy as np

from tests.known import SAMPLES
from ui.words.numbers import number

LESSONS = ("1 By hand", "4 One line", "6 Rates", "7 Features", "8 Evaluate", "9 Overfit")
NAMES = ("price ($) vs cost ($)", "a*b*c", "<b>x</b>", "![i](http://127.0.0.1:1/i.png)", "=1+1")


def table(slope, names=("size", "cost")):
    rng = np.random.default_rng(1)
    X = rng.uniform(1, 9, (40, len(names) - 1)).round(2)
    rows = np.column_stack([X, 5 + slope * X.sum(axis=1)])
    return "\n".join(
        [",".join(names), *(",".join(f"{x:.4f}" for x in row) for row in rows)]
    ).encode()


def uploaded(new_tab, name, data):
    tab = new_tab("/data")
    with tab.changing():
        tab.upload(name, data)
    tab.page.get_by_text(f"{name}, as it was read").wait_for()
    return tab.settle()


def test_nothing_is_drawn_from_a_date_in_doubt_and_a_range_shows_two_ends(new_tab):
    rows = "".join(f"{month}/1/2024,{20230300 + month}\n" for month in range(1, 13))
    tab = uploaded(new_tab, "months.csv", f"when,code\n{rows}".encode())
    assert "is ambiguous" in tab.text(".sw-verdict")
    assert not tab.page.locator("[data-panel=data]").count()
    assert "2.02303×10⁷ to 2.023031×10⁷" in tab.text(".sw-details")


def test_an_upload_reaches_every_lesson_and_its_names_stay_text(new_tab):
    tab = uploaded(new_tab, "<i>odd.csv", table(3, NAMES))
    assert all(name in tab.text(".sw-details") for name in NAMES)
    assert "<b>x</b>" in tab.page.locator("[data-panel=correlations] .ytick").all_text_contents()
    for lesson in LESSONS:
        tab.visit(lesson)
        assert tab.query["data"] == ["upload"] and not tab.text(".sw-notice")
        if lesson in ("4 One line", "7 Features"):
            tab.finish()
            assert tab.text(".sw-verdict").startswith("Converged")
        if lesson == "8 Evaluate":
            tab.page.get_by_text("Predict for a new row").click()
            tab.page.get_by_text("Predicted =1+1").wait_for()
            tab.page.get_by_role("textbox", name="a*b*c").wait_for()
            assert tab.page.locator("[data-testid=stTextInput] label").all_inner_texts() == list(
                NAMES[:-1]
            )
        assert not tab.page.locator("[data-testid=stMain] :is(b, img, .sw-player a)").count()
    tab.click("Share")
    link = tab.page.input_value(".sw-share textarea")
    assert "target=@5" in link and "price" not in link and "odd" not in link


def test_two_visitors_with_files_of_one_name_never_see_each_others(new_tab):
    tabs = {slope: uploaded(new_tab, "mine.csv", table(slope)) for slope in (3.125, 7.875)}
    for tab in tabs.values():
        tab.visit("4 One line")
    for slope, tab in tabs.items():
        seen = tab.text(".sw-details")
        assert [each for each in tabs if number(each) in seen] == [slope]


def test_a_link_made_on_a_file_asks_for_it_and_then_applies(new_tab):
    tab = new_tab("/line?data=upload&feature=@2&rate=0.25&steps=77")
    with tab.changing():
        tab.upload("same.csv", table(2, ("a", "b", "y")))
    assert (
        tab.text(".sw-total") == "/ 77"
        and tab.page.text_content("[data-panel=data] .xtitle") == "b"
    )


def test_a_failed_upload_keeps_the_data_and_settings(new_tab):
    tab = uploaded(new_tab, "good.csv", table(2, ("a", "b", "y")))
    tab.click("b")
    before = tab.query
    tab.upload("words.csv", (SAMPLES / "words_only.csv").read_bytes())
    tab.page.get_by_text("No column holds numbers").wait_for()
    assert "good.csv" in tab.settle().text(".sw-details") and tab.query == before


def test_pasted_cells_and_an_ambiguity_that_the_visitor_settles(new_tab):
    tab = new_tab("/data")
    tab.page.get_by_role("button", name="Paste cells").click()
    tab.page.get_by_role("textbox", name="Cells copied").fill(
        "x\ty\n1\t1,200\n2\t2,400\n4\t4,800\n"
    )
    tab.click("Use these cells")
    tab.page.keyboard.press("Escape")
    assert "“1,200” is ambiguous" in tab.text(".sw-verdict")
    tab.click("The comma is decimal")
    tab.page.get_by_text("1.2 to 4.8").wait_for()


def test_how_a_file_is_read_can_be_overridden(new_tab):
    tab = uploaded(new_tab, "sensor.csv", b"t,v\n1,5\n2,-200\n3,9\n4,11\n")
    tab.page.get_by_role("button", name="How to read it").click()
    marks = tab.page.get_by_role("textbox", name="Also means missing")
    marks.fill("-200")
    marks.press("Enter")
    tab.page.get_by_text("using 3 of the 4 rows").wait_for()
    assert tab.settle().query["missing"] == ["-200"]


def test_a_file_with_doubtful_columns_says_what_there_is_to_settle(new_tab):
    rows = [
        f"{['EU', 'NA', 'AS'][i % 3]},{i % 7},{'>40' if i > 15 else i * 2.5}" for i in range(24)
    ]
    tab = uploaded(new_tab, "capped.csv", "\n".join(["where,x,y", *rows]).encode())
    assert "such as “>40”" in tab.text(".sw-verdict")
    tab.click("Leave those rows out")
    assert "from 1 term, using 16 of the 24 rows" in tab.text(".sw-verdict")
    tab.click("“NA” is a category")
    assert tab.text(".sw-verdict").startswith("Ready. The lessons will predict y from 3 terms")
    tab.visit("7 Features")
    tab.finish()
    assert tab.text(".sw-verdict").startswith("Converged")


def test_after_a_reload_the_file_can_be_given_again_or_other_data_chosen(new_tab):
    tab = uploaded(new_tab, "mine.csv", table(2))
    tab.visit("4 One line")
    tab.type("rate", "0.25")
    for way_on in ("file", "menu"):
        tab.page.reload()
        with tab.settle().changing():
            if way_on == "file":
                tab.upload("mine.csv", table(2))
            else:
                tab.page.select_option("[data-control=data] select", "penguins")
        tab.page.wait_for_selector("[data-panel=data]")
        kept = {"data": ["upload"], "rate": ["0.25"], "steps": ["170"]}
        assert tab.settle().query == (kept if way_on == "file" else {"data": ["penguins"]})


def test_a_link_opens_on_its_step_once_the_file_is_there(new_tab):
    tab = new_tab("/line?data=upload&step=25")
    with tab.changing():
        tab.upload("same.csv", table(2))
    assert tab.player("currentStep") == 25 and not tab.player("clock.playing")


def test_removing_the_file_removes_the_data(new_tab):
    tab = uploaded(new_tab, "mine.csv", table(2))
    tab.page.get_by_role("button", name="Remove mine.csv").click()
    tab.page.get_by_text("Boston housing, as it was read").wait_for()
    assert tab.settle().query == {} and "mine.csv" not in tab.text("[data-testid=stMain]")
