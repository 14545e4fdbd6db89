"""The address, sharing, language and presenter view."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.driving import Server
from tests.known import EXPLORING

CHANGED = {
    "/?rate=0.1": ("rate", "0.03"),
    "/curve?curve=valleys": ("start", "-1"),
    "/line?data=noisy_line&draw=3&method=sgd&seed=4": ("rate", "0.007"),
    "/rates?use=all": ("rates", "0.02, 0.2"),
    "/features?data=penguins": ("ridge", "40"),
    "/evaluate?data=diabetes": ("seed", "9"),
    "/overfit?sweep=ridge": ("train_rows", "30"),
    "/by-hand?line=1,5&best=1": ("noise", "5"),
    "/data?data=noisy_line": ("true_slope", "-2"),
}


def numbers_on(tab):
    tab.finish()
    return [tab.text(part) for part in (".sw-verdict p", ".sw-readouts", ".sw-details")]


def shared(tab):
    tab.click("Share")
    return tab.page.input_value(".sw-share textarea")


@pytest.mark.parametrize("link", CHANGED)
def test_a_new_visitor_gets_the_same_numbers_from_the_address(new_tab, link):
    tab = new_tab(link)
    before = numbers_on(tab)
    tab.type(*CHANGED[link])
    assert numbers_on(tab) != before
    assert numbers_on(new_tab(tab.page.url)) == numbers_on(tab)


def test_share_copies_a_spelled_out_link_to_the_paused_step(new_tab):
    tab = new_tab("/line", permissions=["clipboard-read", "clipboard-write"])
    tab.go_to(7)
    link = shared(tab)
    assert tab.page.evaluate("navigator.clipboard.readText()") == link
    assert all(part in link for part in ("v=1", "rate=0.1", "steps=140", "seed=0", "step=7"))
    assert "only on this computer" in tab.text(".sw-share")
    other = new_tab(link)
    assert other.player("currentStep") == 7 and not other.player("clock.playing")
    assert other.text(".sw-readouts") == tab.text(".sw-readouts")


def test_on_a_classroom_network_share_shows_a_qr_code(new_tab):
    with Server("--server.allowedHosts", "classroom.test") as served:
        tab = new_tab("/curve", f"http://classroom.test:{served.port}")
        assert shared(tab).startswith("http://classroom.test")
        assert (tab.pixels(".sw-share img").sum(axis=-1) < 100).mean() > 0.2
        tab.page.goto("about:blank")


@pytest.mark.parametrize("link", ["/line", "/line?lang=en", "/line?data=penguins"])
def test_settings_survive_a_change_of_page_and_back_returns_to_them(new_tab, link):
    tab = new_tab(link)
    shared_ones = tab.query
    tab.type("rate", "0.5")
    mine = tab.query
    tab.visit("7 Features")
    assert tab.query == shared_ones
    tab.visit("4 One line")
    assert tab.query == mine
    for page, query in (("features", shared_ones), ("line", mine)):
        with tab.changing():
            tab.page.go_back()
        assert (tab.player("scene.page"), tab.query) == (page, query)
    assert tab.page.input_value("[data-control=rate] input.sw-box") == "0.5"


def test_a_value_that_is_typed_and_left_stays_with_its_lesson(new_tab):
    tab = new_tab("/line")
    tab.page.fill("[data-control=rate] input.sw-box", "0.004")
    tab.visit("2 One curve")
    tab.page.wait_for_selector(".sw-player[data-page=curve]")
    assert tab.settle().query == EXPLORING


def test_space_plays_straight_after_a_click_on_present(new_tab):
    tab = new_tab("/line?step=2")
    tab.click("Present")
    tab.page.keyboard.press("Space")
    assert tab.player("clock.playing") and tab.settle().query["present"] == ["1"]


def test_a_bad_value_gets_a_message_and_the_rest_stands(new_tab):
    tab = new_tab("/line?rate=fast&scale=none&feature=<b>x</b>")
    assert "“fast” cannot be used for “Learning rate α”" in tab.text(".sw-notice")
    assert "no column “<b>x</b>”" in tab.text(".sw-notice")
    assert tab.query == {"scale": ["none"]}
    tab.type("rate", "0.005")
    tab.type("rate", "-1")
    assert "“-1”" in tab.text(".sw-notice") and tab.query["rate"] == ["0.005"]


def test_a_change_of_language_and_then_a_click_loses_nothing(new_tab):
    tab = new_tab("/line?data=penguins&scale=none&method=adam&rate=2&steps=90")
    before = tab.query
    tab.click("中文")
    tab.click("对比")
    assert tab.query == before | {"lang": ["zh"], "view": ["compare"]}
    assert "学习率" in tab.text(".sw-toolbar") and "一条直线" in tab.text("header")
    tab.visit("6 学习率")
    assert tab.text("h1") == "学习率取多大，收敛最快？"


def test_the_browsers_language_is_the_default(new_tab):
    assert "学习率" in new_tab("/curve", locale="zh-CN").text(".sw-toolbar")
    assert "Learning rate" in new_tab("/curve?lang=en", locale="zh-CN").text(".sw-toolbar")


def test_presenter_view_holds_answers_back_and_obeys_a_clicker(new_tab):
    tab = new_tab("/line?present=1&hold=1&controls=scale&step=3")
    assert not tab.page.get_by_test_id("stHeader").is_visible() and not tab.text(".sw-details")
    assert [each.get_attribute("data-control") for each in tab.page.locator(".sw-field").all()] == [
        "scale"
    ]
    assert tab.page.locator(".sw-player").bounding_box()["height"] > 640

    def green():
        return (abs(tab.pixels() - (0, 122, 90)).sum(axis=-1) < 40).sum()

    assert not green() and "minimum" not in tab.text(".sw-verdict")
    tab.page.keyboard.press("r")
    assert green() > 100 and "minimum" in tab.text(".sw-verdict")
    for key in ("PageDown", "PageDown", "PageUp"):
        tab.page.keyboard.press(key)
    assert tab.player("currentStep") == 4
    tab.page.keyboard.press("Space")
    assert tab.player("clock.playing")
    tab.page.keyboard.press("?")
    assert "PgDn" in tab.text("dialog[open]")


def test_show_the_code_follows_the_method(new_tab):
    tab = new_tab("/line")
    tab.page.get_by_text("Show the code").click()
    tab.page.get_by_text("return theta - rate * gradient").wait_for()
    tab.page.click(".sw-fold")
    tab.page.select_option("[data-control=method] select", "momentum")
    tab.page.get_by_text("velocity = self.beta * velocity + gradient").wait_for()


@pytest.mark.parametrize("link", CHANGED)
def test_axe_finds_nothing_serious_in_our_markup(new_tab, link):
    tab = new_tab(link, reduced_motion="reduce")
    if tab.page.locator(".sw-fold").is_visible():
        tab.page.click(".sw-fold")
    ours = [".sw-player", ".sw-heading", ".sw-details", ".sw-takeaway"]
    for scheme in ("light", "dark"):
        with_theme = tab.page.locator("[data-testid=stApp]")
        tab.page.emulate_media(color_scheme=scheme)
        tab.page.wait_for_function(
            "([node, scheme]) => getComputedStyle(node).colorScheme === scheme",
            arg=[with_theme.element_handle(), scheme],
        )
        found = Axe().run(tab.page, {"include": ours}).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
