"""Typing the loop: nothing takes the text away, and the keyboard is not trapped."""

from lab.writing import examples

BOX = ".sw-editor textarea"


def run(tab, text):
    tab.page.fill(BOX, text)
    with tab.changing():
        tab.page.press(BOX, "Control+Enter")


def test_a_learner_fills_a_blank_and_meets_the_goal(new_tab):
    tab = new_tab("/write?stop=arrays")
    tab.page.mouse.click(*tab.centre(".sw-backdrop mark"))
    tab.page.keyboard.type("y_hat - y")
    tab.page.keyboard.press("Tab")
    with tab.changing():
        tab.page.keyboard.press("Enter")
    assert tab.page.input_value(BOX).endswith("\nerrors = y_hat - y")
    assert "[0.5, 0, −1.5, −2]" in tab.text("[data-panel=values]")
    assert tab.text(".sw-reply").startswith("Well done")


def test_a_presenter_can_hold_the_diagnosis_back(new_tab):
    tab = new_tab("/write?present=1&hold=1")
    assert "blank" in tab.text(".sw-outcome")
    run(tab, examples.BUGS["sign"])
    assert "uphill" not in tab.text(".sw-outcome")
    tab.page.get_by_role("button", name="Hint").click()
    assert "uphill" in tab.text(".sw-help")
    transport = tab.page.locator(".sw-transport").bounding_box()
    assert transport["y"] + transport["height"] <= 720


def test_a_fault_is_marked_and_no_refusal_loses_the_text(new_tab):
    tab = new_tab("/write?stop=explore")
    run(tab, text := "# 😀\ne = <b>x")
    assert tab.text(".sw-backdrop mark") == "<" and "Line 2, column 5" in tab.text(".sw-outcome")
    assert tab.page.input_value(BOX) == text
    tab.page.fill(BOX, text := "e = 1\n" * 400)
    tab.page.press(BOX, "Control+Enter")
    tab.type("rate", "0.05")
    assert "longer than 2,000" in tab.text(".sw-outcome") and tab.page.input_value(BOX) == text


def test_typing_outlasts_an_answer_a_preset_and_another_stop(new_tab):
    tab = new_tab("/write?stop=loop")
    tab.page.fill(BOX, examples.MATRIX)
    with tab.changing():  # in one task, so that the answer cannot come between the two
        tab.page.locator(BOX).evaluate("""box => {
            document.querySelector(".sw-run").click();
            box.value += " * 2";
            box.dispatchEvent(new Event("input"));
            box.blur();
        }""")
    assert "Your code is right" in tab.text(".sw-outcome")
    tab.click("Next →")
    assert tab.page.input_value(BOX) == examples.BUGS["mean_x"]
    tab.click("← Back")
    assert tab.page.input_value(BOX) == examples.MATRIX + " * 2"

    tab = new_tab("/write?stop=explore")
    tab.page.fill(BOX, "mine = 1")
    tab.click("Rate too large")
    assert tab.page.input_value(BOX) == examples.SOLUTION
    tab.click("Use a safe rate")
    assert "Your code is right" in tab.text(".sw-outcome")
    tab.click("Blanks")
    assert tab.page.input_value(BOX) == "mine = 1"
    tab.page.get_by_role("button", name="Undo my edits").click()
    assert tab.page.input_value(BOX) == examples.SKELETON
    tab.page.keyboard.press("Control+z")
    assert tab.page.input_value(BOX) == "mine = 1"
