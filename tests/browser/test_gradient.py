"""The gradient's sheets in a real browser: pointing, unfolding and typing."""

import pytest
from playwright.sync_api import expect

from tests.course.test_gradient import SECOND_STEP

REPLY = ".sw-replies p:visible"


def cell(tab, key):
    return tab.page.locator(f"input[data-key={key}]")


def test_the_table_follows_the_step_and_a_row_lights_the_chart(new_tab):
    tab = new_tab("/gradient?stop=update")
    assert tab.text("[data-source]") == "−4 −11.75"
    tab.go_to(1)
    assert tab.text("[data-source='0']") == "−0.6625" and "(−0.6625)" in tab.text("[data-from='0']")

    def chart():
        return tab.pixels("[data-panel=data]").tobytes()

    plain = chart()
    tab.page.hover("[data-row='3']")
    hovered = chart()
    tab.page.mouse.move(0, 0)
    assert hovered != plain == chart()
    tab.page.focus("[data-row='2']")
    assert chart() not in (plain, hovered)
    tab.page.keyboard.press("Tab")
    assert chart() == hovered


def test_the_derivation_unfolds_from_the_keyboard(new_tab):
    tab = new_tab("/gradient?stop=chain")
    tab.page.get_by_role("button", name="Next line").focus()
    for lines in range(2, 8):
        tab.page.keyboard.press("Enter")
        expect(tab.page.locator(".sw-lines li")).to_have_count(lines)
    assert not tab.page.locator(".temml-error").count()


def test_a_quick_typist_loses_nothing(new_tab):
    tab = new_tab("/gradient?stop=turn")
    cell(tab, "prediction0").click()
    for i, text in enumerate(SECOND_STEP.values()):
        tab.page.keyboard.type(text, delay=15)
        tab.page.keyboard.press(("Tab", "Enter")[i % 2])
    expect(tab.page.locator(REPLY)).to_contain_text("16 of its 16")
    assert {key: cell(tab, key).input_value() for key in SECOND_STEP} == SECOND_STEP


def test_a_slip_is_named_and_its_answer_can_be_seen(new_tab):
    tab = new_tab("/gradient?part=turn")
    cell(tab, "error0").click()
    tab.page.keyboard.type("0.425\n-0.")
    expect(tab.page.locator(REPLY)).to_contain_text("that is the residual")
    with tab.changing():  # a scene with other numbers, and so with new fields
        tab.player("send({type: 'Change', settings: {steps: ['9']}})")
    tab.page.keyboard.type("425\n")
    expect(tab.page.locator(".sw-cell[data-tone=good] input")).to_have_value("-0.425")
    cell(tab, "error0").click()
    tab.click("Show this answer")
    expect(cell(tab, "error0")).to_have_value("−0.425")
    tab.click("Work the next step")
    expect(cell(tab, "step")).to_have_value("3")
    expect(cell(tab, "error0")).to_have_value("")


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_no_sheet_needs_scrolling(new_tab, size):
    tab = new_tab(None, viewport=dict(zip(("width", "height"), size, strict=True)))
    spill = "all => all.map(e => e.scrollHeight - e.clientHeight + e.scrollWidth - e.clientWidth)"
    for query in ("stop=half", "stop=turn", "data=boston&scale=standard&step=1"):
        tab.open(f"/gradient?{query}")
        assert tab.page.eval_on_selector_all(".sw-content", spill) == [0], query
