"""From one lesson to another, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
ANDROID = "Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"


def scroll_to_next(tab):
    link = tab.page.get_by_test_id("stPageLink-NavLink").last
    link.scroll_into_view_if_needed()
    assert tab.page.evaluate(SCROLLED) > 100
    return link


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_next_opens_the_lesson_at_its_top(new_tab, device):
    tab = new_tab("/line", **device)
    with tab.changing():
        scroll_to_next(tab).click()
    assert tab.player("scene.page") == "write" and tab.page.evaluate(SCROLLED) == 0
    assert tab.page.evaluate("document.activeElement.tagName") != "A"


def test_so_do_the_menu_and_back_but_a_change_of_settings_keeps_its_place(new_tab):
    tab = new_tab("/line")
    scroll_to_next(tab)
    tab.visit("7 Features")
    assert tab.page.evaluate(SCROLLED) == 0
    scroll_to_next(tab)
    with tab.changing():
        tab.page.go_back()
    assert tab.page.evaluate(SCROLLED) == 0
    scroll_to_next(tab)
    with tab.changing():
        tab.player("send({type: 'Change', settings: {rate: ['0.3']}})")
    assert tab.page.evaluate(SCROLLED) > 100


# Streamlit closes it by itself for the first, and closing it twice would open it again.
@pytest.mark.parametrize("agent", [ANDROID, None], ids=["android", "unknown"])
def test_on_a_phone_the_menu_closes_on_the_chosen_lesson(new_tab, agent):
    tab = new_tab("/line", **PHONE, user_agent=agent)
    tab.page.get_by_test_id("stExpandSidebarButton").tap()
    link = tab.page.get_by_test_id("stSidebarNavLink").filter(has_text="6 Rates")
    with tab.changing():
        link.tap()
    expect(link).not_to_be_in_viewport()
