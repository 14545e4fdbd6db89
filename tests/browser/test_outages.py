"""A restart, an outage, a slow link and a script that fails to load: the page gets over each."""

import threading
import time

import pytest

from tests.driving import Server, eventually

RATE = "[data-control=rate] input.sw-box"
RESULT = (".sw-board", ".sw-verdict", ".sw-readouts", ".sw-details")
WAITING = ".sw-waiting .sw-player"
CONNECTED = "[data-test-connection-state=CONNECTED]"


def type_rate(tab, rate):
    tab.page.fill(RATE, rate)
    tab.page.press(RATE, "Enter")


def dimmed(tab):
    opacity = "node => getComputedStyle(node).opacity"
    return [part for part in RESULT if tab.page.locator(part).evaluate(opacity) != "1"]


def says_it_is_waiting(tab):
    tab.page.wait_for_selector(WAITING)
    words = tab.player("scene.words.waiting") or ""
    return tab.text(".sw-waiting-note") == words and dimmed(tab) == list(RESULT)


def shows_rate(tab, rate):
    tab.settle().finish()
    assert tab.query.get("rate") == [rate] and tab.page.input_value(RATE) == rate
    assert not dimmed(tab) and not tab.text(".sw-waiting-note")
    return tab.text(".sw-verdict")


def cut(tab, relay):
    relay.cut()
    tab.page.wait_for_selector(CONNECTED, state="detached")


@pytest.fixture(scope="module")
def forgetful():
    with Server("--server.disconnectedSessionTTL=1") as served:
        yield served


def test_a_change_made_during_a_restart_takes_effect(relayed):
    with Server() as served:
        tab, _ = relayed(served, "/line?data=penguins")
        served.stop()
        type_rate(tab, "2.5")
        assert says_it_is_waiting(tab)
        served.start()
        assert "2.5 is above" in shows_rate(tab, "2.5") and tab.query["data"] == ["penguins"]
        tab.type("rate", "0.5")
        assert "Converged" in shows_rate(tab, "0.5")


# After a change, Streamlit asks for the page by itself too, and so it is drawn twice.
@pytest.mark.parametrize(("link", "steps"), [("/line", ""), ("/line#anchor", ""), ("/line", "33")])
def test_a_change_outlasts_the_session_that_it_was_made_in(relayed, forgetful, link, steps):
    tab, relay = relayed(forgetful, link)
    if steps:
        tab.type("steps", steps)
    cut(tab, relay)
    type_rate(tab, "2.5")
    assert says_it_is_waiting(tab)
    time.sleep(1)
    relay.up = True
    assert "2.5 is above" in shows_rate(tab, "2.5")
    assert not steps or tab.query["steps"] == [steps]


def test_streamlits_own_buttons_work_at_the_first_click_after_an_outage(relayed, forgetful):
    tab, relay = relayed(forgetful, "/line")
    cut(tab, relay)
    time.sleep(2)
    with tab.changing():
        relay.up = True
    tab.click("中文")
    assert tab.query["lang"] == ["zh"]


def test_a_click_whose_answer_was_lost_counts_once(relayed, server):
    tab, relay = relayed(server, "/by-hand?data=anscombe_1")
    relay.answers.clear()
    tab.page.mouse.click(*tab.on_screen("data", 4, 11))
    tab.page.wait_for_selector(WAITING)
    cut(tab, relay)
    relay.up = True
    assert len(tab.settle().query.get("points", [""])[0].split(",")) == 2 * 12


def test_on_a_slow_link_the_last_of_many_changes_stands(relayed, server):
    tab, relay = relayed(server, "/line")
    relay.delay, relay.bytes_a_second = 0.7, 50_000
    for rate in ("0.5", "0.02", "1.5", "2.5"):
        type_rate(tab, rate)
    assert says_it_is_waiting(tab) and tab.page.input_value(RATE) == "2.5"
    assert "2.5 is above" in shows_rate(tab, "2.5")


def test_tables_that_lag_behind_the_picture_are_dimmed(new_tab):
    tab, held, holding = new_tab(None), [], threading.Event()

    def hold_from_the_tables_on(browser):
        def carry(message):
            late = holding.is_set() and (held or b"sw-details" in message)
            held.append((browser, message)) if late else browser.send(message)

        browser.connect_to_server().on_message(carry)

    tab.page.route_web_socket("**/stream", hold_from_the_tables_on)
    tab.open("/line")
    holding.set()
    type_rate(tab, "2.5")
    eventually(lambda: dimmed(tab) == [".sw-details"])
    holding.clear()
    for browser, message in held:
        browser.send(message)
    assert "2.5 is above" in shows_rate(tab, "2.5")


@pytest.mark.parametrize(
    "script", ["plotly.min.js", "connection.js", "clock.js", "BidiComponent.*.js", "js/index.*.js"]
)
def test_a_script_that_fails_to_load_is_fetched_again(new_tab, script):
    tab, failed = new_tab(None), []

    def fail_the_first_address(route):
        # A preload and the real thing may be two requests for one address.
        first = not failed or ("_slopewalk" in route.request.url and route.request.url in failed)
        failed.extend([route.request.url] if first else [])
        route.abort() if first else route.continue_()

    tab.page.route(f"**/{script}", fail_the_first_address)
    tab.open("/line").type("rate", "2.5")
    assert failed and "2.5 is above" in shows_rate(tab, "2.5")
    tab.faults[:] = [each for each in tab.faults if "dynamically imported" not in each]
    tab.leave_after_outage()


def test_scenes_that_arrive_while_the_scripts_load_leave_one_player(new_tab):
    tab, held = new_tab(None), []
    tab.page.route("**/plotly.min.js", lambda route: held.append(route))
    tab.page.goto(f"{tab.address}/line?stop=explore", wait_until="commit")
    tab.page.wait_for_selector(".sw-details")
    tab.page.get_by_role("button", name="中文").click()
    tab.page.wait_for_selector(".sw-details[lang=zh]")
    for route in held:
        route.continue_()
    tab.page.unroute("**/plotly.min.js")
    assert tab.settle().player("scene.language") == "zh"
    tab.type("rate", "0.5")
    assert tab.page.locator(".sw-player").count() == 1
