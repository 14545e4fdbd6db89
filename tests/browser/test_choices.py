"""Choices in a real tab: its history, its reloads and its boxes."""

import random

import pytest

from tests.known import EXPLORING

NAMES = {
    "by-hand": "1 By hand",
    "line": "4 One line",
    "features": "7 Features",
    "evaluate": "8 Evaluate",
}


def reload(tab):
    tab.page.reload()
    tab.settle().page.wait_for_function(
        "() => document.querySelector('.sw-player').player.upToDate"
    )
    tab.settle()


def travel(tab, by):
    with tab.changing():
        tab.page.evaluate(f"history.go({by})")


@pytest.mark.parametrize("seed", range(2))
def test_a_walk_through_history_and_reloads_changes_no_lesson(new_tab, seed):
    tab = new_tab("/by-hand")
    tab.click("III: an outlier")
    grip = tab.centre("[data-handles=line] .sw-handle")
    tab.drag(grip, (grip[0], grip[1] + 40))
    queries = {"by-hand": tab.query}
    tab.visit("8 Evaluate")
    tab.click("Leave out B")
    tab.type("test_size", "0.2")
    queries["evaluate"] = tab.query
    tab.visit("7 Features")
    assert tab.query == queries["evaluate"]
    tab.click("No intercept, 90/10")
    queries |= {"features": tab.query, "line": {"test_size": ["0.2"]}}

    rng, history, at = random.Random(seed), ["by-hand", "evaluate", "features"], 2
    for move in rng.sample(["back", "forward", "reload", "menu"] * 3, 12):
        if move == "reload":
            reload(tab)
        elif move == "menu":
            lesson = rng.choice([each for each in NAMES if each != history[at]])
            tab.visit(NAMES[lesson])
            history[at + 1 :], at = [lesson], at + 1
        elif 0 <= at + (by := -1 if move == "back" else 1) < len(history):
            travel(tab, by)
            at += by
        assert (tab.player("scene.page"), tab.query) == (history[at], queries[history[at]])


def test_a_click_on_the_lesson_that_is_open_loses_nothing(new_tab):
    tab = new_tab("/line?rate=0.3")
    tab.visit("4 One line")
    assert tab.query == {"rate": ["0.3"]}


def test_values_typed_quickly_into_the_new_row_all_count(new_tab):
    tab = new_tab("/evaluate")
    tab.page.get_by_text("Predict for a new row").click()
    tab.page.get_by_role("textbox", name="CRIM").click(click_count=3)
    for value in range(1, 9):
        tab.page.keyboard.type(f"{value}.25", delay=15)
        tab.page.keyboard.press("Tab")
    tab.page.wait_for_url(lambda address: "DIS" in address)
    assert [each.partition("=")[2] for each in tab.settle().query["row"]] == [
        f"{value}.25" for value in range(1, 9)
    ]
    tab.click("Leave out B")
    assert tab.page.get_by_role("textbox", name="RM").input_value() == "6.25"


def test_a_typo_stays_in_its_box(new_tab):
    tab = new_tab("/curve?curve=typed")
    tab.type("formula", "x^4 - sin(x")
    box = tab.page.locator("[data-control=formula] input")
    assert (box.input_value(), box.get_attribute("aria-invalid")) == ("x^4 - sin(x", "true")


@pytest.mark.parametrize("link", ["/evaluate", "/line", "/features"])
def test_a_test_share_of_zero_can_be_entered_again(new_tab, link):
    tab = new_tab(link)
    for share in ("0", "0.0", "0.3", "0", "0.3"):
        tab.type("test_size", share)
    assert tab.query == EXPLORING


def test_a_drag_that_misses_does_nothing_and_a_double_click_adds_one_point(new_tab):
    line, hand = new_tab("/line"), new_tab("/by-hand?data=anscombe_1")
    before = line.on_screen("contour", 12, 5)
    for tab, panel, ends in (
        (line, "contour", ((12, 5), (40, -15))),
        (hand, "data", ((4, 11), (7, 10))),
    ):
        tab.page.mouse.move(*tab.on_screen(panel, *ends[0]))
        tab.page.mouse.down()
        tab.page.mouse.move(*tab.on_screen(panel, *ends[1]), steps=4)
        tab.page.mouse.up()
        tab.page.wait_for_timeout(300)
        assert tab.settle().query.keys() <= {"data", "stop"}
    assert line.on_screen("contour", 12, 5) == before
    for count, delay in ((12, 0), (13, 150)):
        with hand.changing():
            hand.page.mouse.dblclick(*hand.on_screen("data", count - 8, 11), delay=delay)
        hand.page.wait_for_timeout(300)
        assert len(hand.settle().query["points"][0].split(",")) == 2 * count


def test_playing_through_ridge_stays_in_its_lesson_and_a_reload_keeps_the_place(new_tab):
    tab = new_tab("/overfit")
    tab.click("With a ridge penalty")
    tab.click("Skip to the end")
    assert tab.query["ridge"] == ["1000"]
    reload(tab)
    assert not tab.player("clock.playing") and tab.page.input_value(".sw-counter") == "1,000"
    tab.visit("7 Features")
    assert tab.query == EXPLORING
