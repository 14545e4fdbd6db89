"""The guides in a real browser: they fit, they turn, and their terms and formulas work."""

import io

import numpy as np
import pytest
from PIL import Image

from lab.settings import LANGUAGES
from pages import LESSONS

GUIDED = [lesson for lesson in LESSONS if lesson.guide.stops]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
OVERFLOWING = """() => [
    ...[...document.querySelectorAll(
        '.sw-card-body, .sw-content, .sw-code, .sw-transport, .sw-card .sw-display')].filter(
        each => each.scrollWidth > each.clientWidth + 1
            || (!each.matches('.sw-display') && each.scrollHeight > each.clientHeight + 1)),
    ...[...document.querySelectorAll('.sw-player')].filter(
        each => each.getBoundingClientRect().bottom > innerHeight),
    ...document.querySelectorAll('.temml-error'),
].map(each => each.className)"""


def turn(tab, key):
    with tab.changing():
        tab.page.keyboard.press(key)


@pytest.mark.parametrize(("language", "present"), [*((each, 0) for each in LANGUAGES), ("en", 1)])
@pytest.mark.parametrize("lesson", GUIDED, ids=lambda lesson: lesson.id)
def test_every_stop_fits_the_window_with_its_longest_reply(new_tab, lesson, language, present):
    stops = lesson.guide.stops
    link = f"/{lesson.id}?stop={stops[0].id}&lang={language}&present={present}"
    tab = new_tab(link, reduced_motion="reduce")
    for stop in stops:
        assert tab.text(".sw-card h2") == stop.title[language]
        if lengths := [len(each.reply[language]) for each in stop.options]:
            with tab.changing():
                tab.page.locator(".sw-answers button").nth(lengths.index(max(lengths))).click()
            tab.finish()
            assert tab.page.get_attribute(".sw-reply", "data-tone") in ("good", "wait")
        assert (stop.id, tab.page.evaluate(OVERFLOWING)) == (stop.id, [])
        turn(tab, "PageDown")
    assert not tab.page.locator(".sw-card").is_visible()


def test_the_front_door_leads_through_a_guide_to_the_next_lesson(new_tab):
    tab = new_tab("/")
    assert tab.text("h1") == "Slopewalk"
    tab.click("Start lesson 1 →")
    tab.page.wait_for_url("**/by-hand?stop=line")
    assert tab.text(".sw-place").startswith("Lesson 1 of 9") and not tab.text(".sw-tip:visible")
    assert tab.page.locator("[data-testid=stTopNavLink]:visible").count() == len(LESSONS)
    tab.click("Every line is a point in a bowl")
    tab.click("Next lesson →")
    tab.page.wait_for_url("**/curve?stop=derivative")
    tab.page.go_back()
    tab.page.get_by_role("heading", name="Every line is a point in a bowl").wait_for()


def test_the_clicker_turns_stops_the_arrows_step_and_a_reload_keeps_the_place(new_tab):
    tab = new_tab("/curve?stop=derivative")
    for key in ("PageDown", "PageDown", "PageUp"):
        turn(tab, key)
    for _ in range(2):
        tab.page.keyboard.press("ArrowRight")
    assert tab.player("currentStep") == 2 and tab.query["stop"] == ["step"]
    tab.page.reload()
    assert tab.settle().text(".sw-card h2") == "Subtract the slope, and repeat"
    tab.click("Explore freely")
    tab.page.reload()
    assert tab.settle().text(".sw-presets") and tab.query == {"stop": ["explore"]}
    tab.click("Open the guide")
    assert tab.query == {"stop": ["step"]}


def test_a_slow_double_click_on_next_turns_one_stop(new_tab):
    tab = new_tab("/gradient?stop=chain")
    tab.page.get_by_role("button", name="Next →").hover()
    with tab.changing():
        tab.page.mouse.down()
        tab.page.mouse.up()
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    turn(tab, "PageDown")  # it is answered after whatever the second click sent
    assert tab.query["stop"] == ["update"]


def test_a_reply_to_a_prediction_waits_for_the_run(new_tab):
    tab = new_tab("/line?challenge=limit")
    tab.click("Converge")
    assert tab.player("clock.playing") and "diverges" not in tab.text(".sw-card")
    tab.finish()
    assert "Above 0.009445" in tab.text(".sw-reply")
    tab.click("Diverge")
    assert tab.text(".sw-reply").startswith("Right.") and not tab.player("clock.playing")


def test_a_formula_is_typeset_with_the_runs_numbers(new_tab):
    tab = new_tab("/curve?stop=derivative")
    assert tab.text(".sw-card math .sw-number") == "4 24.1"
    tab.drag(tab.centre(".sw-handle"), tab.on_screen("curve", -15, 0))
    x, slope = map(float, tab.text(".sw-card math .sw-number").replace("−", "-").split())
    assert slope == pytest.approx(2 * (x + 8.05), abs=0.02) and x < -14


def test_a_term_is_defined_on_hover_focus_and_tap(new_tab):
    tab = new_tab("/by-hand?stop=line")
    tab.page.hover("[data-term=target]")
    assert "want to predict" in tab.text(".sw-tip:visible")
    tab.page.keyboard.press("Escape")
    assert not tab.text(".sw-tip:visible")
    tab.page.focus("[data-term=target]")
    tab.page.keyboard.press("Tab")
    assert tab.text(".sw-tip:visible strong") == "Linear regression"
    tab.page.get_by_role("button", name="Glossary").click()
    assert "Convex" in tab.text("dialog[open] dt") and not tab.text(".temml-error")

    phone = new_tab("/by-hand?stop=line&lang=zh", **PHONE)
    phone.page.tap("[data-term=偏置]")
    box = phone.page.locator(".sw-tip").bounding_box()
    assert "截距" in phone.text(".sw-tip") and 0 <= box["x"] <= 390 - box["width"]
    phone.page.tap(".sw-card h2")
    assert not phone.text(".sw-tip:visible")


def test_explore_defines_the_terms_of_its_takeaway(new_tab):
    tab = new_tab("/rates?stop=explore")
    tab.page.focus(".sw-takeaway [data-term=loss]")
    tab.page.keyboard.press("Tab")
    assert tab.text(".sw-tip:visible strong") == "Standardise"


def test_on_a_phone_next_brings_the_new_card_into_view(new_tab):
    tab = new_tab("/rates?stop=race", **PHONE)
    with tab.changing():
        tab.page.get_by_role("button", name="Next →").tap()
    title, board = (tab.page.locator(each).bounding_box() for each in (".sw-card h2", ".sw-board"))
    assert 40 < title["y"] < 400 and title["y"] < board["y"]
    assert tab.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390


def test_on_a_phone_the_question_the_reply_and_next_are_in_sight(new_tab):
    tab = new_tab("/by-hand?stop=line&line=5,6", **PHONE)
    for part in (".sw-told .sw-ask", ".sw-reply", ".sw-card footer"):
        box = tab.page.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= 845


def test_a_small_window_shows_the_whole_table_and_every_button(new_tab):
    tab = new_tab("/gradient?stop=update", viewport={"width": 1024, "height": 768})
    assert tab.page.evaluate(OVERFLOWING) == []


def test_tab_goes_from_blank_to_blank_and_unrun_code_outlives_a_reload(new_tab):
    tab = new_tab("/write?stop=loop")
    tab.page.focus(".sw-editor textarea")
    tab.page.keyboard.press("Control+Home")
    for text in ("theta[1] * x", "y_hat - y"):
        tab.page.keyboard.press("Tab")
        tab.page.keyboard.type(text)
    tab.page.focus(".sw-run")
    tab.page.keyboard.type("np")
    assert not tab.settle().player("scene.present")
    tab.page.reload()
    assert "theta[1] * x\nerrors = y_hat - y\n" in tab.settle().page.input_value("textarea")


def test_a_saved_image_has_the_sheets_too(new_tab):
    image = Image.open(io.BytesIO(new_tab("/gradient?stop=half").download("Save this frame")))
    ink = np.asarray(image.convert("L"))[: image.height // 2] < 128
    assert ink.sum() > 5000
