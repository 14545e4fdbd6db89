"""One step governs the page, and the address follows it."""

import numpy as np
import pytest

from tests.known import EXPLORING, LSTAT, PRICE, row_by_row
from ui.words.numbers import number

ZIGZAG = "/line?scale=none&rate=0.009&steps=1500&test_size=0"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def at_end(tab):
    return not tab.player("clock.playing") and tab.player("clock.moment.frame") == tab.player(
        "clock.last"
    )


def test_the_table_follows_the_step_with_no_word_from_the_server(new_tab):
    X = np.c_[np.ones(506), LSTAT]
    path, tab = row_by_row(X, PRICE, 0.009, 1500), new_tab(ZIGZAG)
    heard = len(tab.messages)
    for step in (3, 0, 60, 1500):
        tab.go_to(step)
        table, mae = tab.text(".sw-details"), np.abs(X @ path[step] - PRICE).mean()
        assert f"Descent, step {step:,} {number(mae, padded=True)}" in table
        assert f"Intercept {number(path[step, 0], padded=True)} 34.55" in table
        ended = step == 1500
        assert ("Unfinished" in tab.text(".sw-verdict")) == ("by at most" in table) == ended
        assert ("←" in tab.text(".sw-readouts")) != ended
    tab.page.get_by_role("button", name="Play").click()
    tab.page.locator(".sw-table").first.scroll_into_view_if_needed()
    tab.page.wait_for_function(
        "() => /step [2-9]\\d\\b/.test(document.querySelector('.sw-details').innerText)"
    )
    assert len(tab.messages) == heard


def test_a_race_has_no_winner_until_it_is_over(new_tab):
    tab = new_tab("/rates?scale=none&step=0")
    for step in (0, 30):
        tab.go_to(step)
        said = " ".join(tab.text(part) for part in (".sw-verdict", ".sw-badge", ".sw-table"))
        assert not any(word in said for word in ("wins", "winner", "converged", "diverged"))
    tab.page.locator(".sw-verdict").get_by_role("button", name="Skip to the end").click()
    assert "wins" in tab.text(".sw-verdict") and "winner" in tab.text(".sw-table")
    assert tab.text(".sw-bare .sw-badge").count("diverged") == 5


@pytest.mark.parametrize("link", ["/?rate=0.1", "/line", "/features", "/curve"])
def test_a_change_at_the_end_shows_the_new_end_and_its_fix(new_tab, link):
    tab = new_tab(link)
    assert "Converged" not in tab.text(".sw-verdict")
    height = tab.page.locator(".sw-board").bounding_box()["height"]
    tab.page.get_by_role("button", name="Skip to the end").first.click()
    assert tab.page.locator(".sw-board").bounding_box()["height"] == height
    tab.type("rate", "3")
    assert at_end(tab) and tab.text(".sw-verdict").startswith("Diverged")
    with tab.changing():
        tab.page.locator(".sw-ending button").first.click()
    assert at_end(tab) and tab.text(".sw-verdict").startswith("Converged")


def test_the_controls_and_the_verdict_follow_the_degree_as_it_plays(new_tab):
    tab = new_tab("/overfit?degree=1")
    tab.player("clock.seek(3)")
    assert tab.page.input_value("[data-control=degree] .sw-box") == "4"
    assert "Overfitting. Degree 4 " in tab.text(".sw-verdict") and not tab.text(".sw-table")
    tab.player("clock.seek(0)")
    assert tab.page.input_value("[data-control=degree] .sw-box") == "1"
    assert "degree 1" in tab.text(".sw-details")


def test_the_step_in_the_address_is_never_stale(new_tab):
    tab = new_tab("/line?step=25")
    with tab.changing():
        tab.page.keyboard.press("ArrowRight")
    assert tab.query == {"step": ["26"]}
    with tab.changing():
        tab.page.keyboard.press("Space")
    assert (
        tab.query == EXPLORING and tab.player("clock.playing") and tab.player("currentStep") >= 26
    )


def test_a_large_table_is_scored_at_the_step_on_which_it_is_paused(new_tab):
    rows = np.random.default_rng(0).normal(size=(60_000, 2)).round(3).tolist()
    tab = new_tab("/line?data=upload&steps=100")
    with tab.changing():
        tab.upload("large.csv", "\n".join(["x,y", *(f"{x},{x + e}" for x, e in rows)]).encode())
    tab.go_to(37)
    tab.page.get_by_text("Descent, step 37").first.wait_for()


def test_what_is_held_back_stays_so_until_a_tap(new_tab):
    tab = new_tab("/rates?present=1&scale=none&hold=1", **PHONE)
    tab.finish()
    assert "diverge" not in tab.page.locator(".sw-player").aria_snapshot()
    tab.page.get_by_role("button", name="Reveal").tap()
    assert "diverged" in tab.text(".sw-badge")


@pytest.mark.parametrize("enter", [True, False])
def test_the_clicker_works_after_a_rate_is_typed(new_tab, enter):
    tab = new_tab("/line?present=1&step=3")
    with tab.changing():
        tab.page.fill("[data-control=rate] .sw-box", "0.2")
        tab.page.keyboard.press("Enter" if enter else "PageDown")
    for key in ("ArrowRight", "PageDown"):
        tab.page.keyboard.press(key)
    assert tab.player("currentStep") == (5 if enter else 6) and tab.query["rate"] == ["0.2"]


@pytest.mark.parametrize(
    "link", ["/features", "/features?data=penguins", "/rates", "/evaluate", "/data"]
)
def test_nothing_scrolls_sideways_on_a_phone(new_tab, link):
    tab = new_tab(link, **PHONE)
    if tab.page.locator(".sw-fold").is_visible():
        tab.page.click(".sw-fold")
    assert tab.page.get_by_test_id("stMain").evaluate("node => node.scrollWidth") <= 390


def test_ten_lanes_have_their_whole_names(new_tab):
    tab = new_tab("/rates?rates=" + ",".join(f"0.0{i}15" for i in range(10)))
    tab.finish()
    cut = "nodes => nodes.map((node) => node.scrollWidth > node.clientWidth)"
    assert tab.page.locator(".sw-bare .sw-title").evaluate_all(cut) == [False] * 10


def test_the_fix_for_a_run_of_no_steps_shows_the_new_end(new_tab):
    tab = new_tab("/curve?curve=typed&formula=x^x")
    with tab.changing():
        tab.page.locator(".sw-ending button").first.click()
    assert at_end(tab) and tab.text(".sw-verdict").startswith("Converged")
