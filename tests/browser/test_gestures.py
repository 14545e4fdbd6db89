"""Dragging and clicking, checked against `core`."""

import numpy as np
import psutil
import pytest

import core
from tests.known import LSTAT, NOISY, PRICE
from ui.words.numbers import number


def numbers(tab, name):
    return np.array(tab.query[name][0].split(","), dtype=float)


def test_dragging_the_line_gives_the_loss_of_that_line(new_tab):
    tab = new_tab("/by-hand")
    grip = tab.centre("[data-handles=line] .sw-handle")
    tab.drag(grip, (grip[0], tab.on_screen("data", 0, 20)[1]))
    intercept, slope = numbers(tab, "line")
    x = tab.player("board.panels.get('data').spec.handles[0].points[0][0]")
    assert intercept + slope * x == pytest.approx(20, abs=0.5)
    assert number(core.loss(*NOISY.T, [intercept, slope])) in tab.text(".sw-readouts")

    tab.click("Let descent finish")
    tab.go_to(0)
    assert f"{number(intercept)} + {number(slope)} x" in tab.text(".sw-readouts")
    tab.finish()
    assert "ŷ = 4.305 + 5.98 x" in tab.text(".sw-readouts")


def test_dragging_the_dot_moves_the_line(new_tab):
    tab = new_tab("/by-hand")
    tab.drag(tab.centre("[data-handles=dot] .sw-handle"), tab.on_screen("contour", 50, 4))
    intercept, slope = numbers(tab, "line")
    assert (intercept + slope * NOISY[:, 0].mean(), slope) == pytest.approx((50, 4), abs=0.3)


def test_points_can_be_dragged_added_and_removed(new_tab):
    tab = new_tab("/by-hand?data=anscombe_1&best=1")
    tab.drag(tab.on_screen("data", 12, 10.84), tab.on_screen("data", 15, 4))
    points = numbers(tab, "points").reshape(-1, 2)
    assert np.abs(points - (15, 4)).sum(axis=1).min() < 0.1 and len(points) == 11
    assert f"slope {number(core.fit(*points.T).coef[0])}" in tab.text(".sw-verdict")

    with tab.changing():
        tab.page.mouse.click(*tab.on_screen("data", 4, 11))
    assert numbers(tab, "points")[-2:] == pytest.approx((4, 11), abs=0.1)
    with tab.changing():
        tab.page.mouse.dblclick(*tab.on_screen("data", 15, 4))
    points = numbers(tab, "points").reshape(-1, 2)
    assert len(points) == 11 and points[:, 0].max() == 14
    assert new_tab(tab.page.url).text(".sw-verdict") == tab.text(".sw-verdict")


def test_a_click_that_is_answered_late_is_sent_again_and_adds_one_point(new_tab, server):
    tab = new_tab("/by-hand?data=anscombe_1")
    sent, process = [], psutil.Process(server.process.pid)
    tab.page.expose_function("note", sent.append)
    tab.page.evaluate(
        """() => {
          const { send } = WebSocket.prototype;
          WebSocket.prototype.send = function (data) { note(1); send.call(this, data); };
        }"""
    )
    with tab.changing():
        process.suspend()
        try:
            tab.page.mouse.click(*tab.on_screen("data", 4, 11))
            tab.page.wait_for_timeout(3600)
        finally:
            process.resume()
    assert len(sent) >= 2
    tab.click("Show the best line")
    assert len(numbers(tab, "points")) == 2 * 12


def test_dragging_the_start_descends_from_there(new_tab):
    tab = new_tab("/line?test_size=0&rate=0.01&steps=50")
    tab.drag(tab.centre("[data-handles=start] .sw-handle"), tab.on_screen("contour", 40, 10))
    start = numbers(tab, "start")
    assert start == pytest.approx((40, 10), abs=0.4)
    tab.finish()
    run = core.descend(core.pose(LSTAT, PRICE), 0.01, 50, start=start)
    assert f"J = {number(run.loss[-1])}" in tab.text(".sw-readouts")


def test_the_start_on_a_curve_moves_by_keyboard(new_tab):
    tab = new_tab("/curve")
    with tab.changing():
        tab.page.press("[data-handles=start] .sw-handle", "Shift+ArrowLeft")
    assert 2 < numbers(tab, "start")[0] < 4


def test_the_path_follows_the_rate_during_the_drag_and_nothing_else_changes(new_tab):
    tab = new_tab("/line")
    steps = tab.text(".sw-total")
    x, y = tab.centre("[data-control=rate] [type=range]")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x - 150, y, steps=5)
    tab.page.get_by_text("Unfinished.").wait_for()
    with tab.changing():
        tab.page.mouse.up()
    assert tab.text(".sw-total") == steps and set(tab.query) == {"rate", "steps"}


def test_clicking_the_sweep_adds_that_rate(new_tab):
    tab = new_tab("/rates")
    with tab.changing():
        tab.page.mouse.click(*tab.on_screen("sweep", 0.55, 300))
    added = set(numbers(tab, "rates")) - {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1}
    assert list(added) == [pytest.approx(0.55, rel=0.1)]
    assert tab.page.locator(".sw-bare").count() == 8


def test_mse_and_msle_are_a_click_away(new_tab):
    tab = new_tab("/line?step=4")
    assert "39.82" not in tab.text(".sw-details")
    tab.click("Show MSE and MSLE")
    assert "39.82" in tab.text(".sw-details") and tab.player("currentStep") == 4


def test_a_new_row_is_predicted_and_flagged_outside_the_range(new_tab):
    tab = new_tab("/evaluate?features=LSTAT&test_size=0")
    tab.page.get_by_text("Predict for a new row").click()
    box = tab.page.get_by_role("textbox", name="LSTAT")
    box.fill("50")
    box.press("Enter")
    tab.page.get_by_text("outside the range of the training rows, 1.73 to 37.97").wait_for()
    assert number(34.553841 - 0.950049 * 50) in tab.text(".sw-result")


def test_rapid_changes_and_page_switches_leave_one_player_on_the_latest_settings(new_tab):
    tab = new_tab("/line")
    for name in ("6 Rates", "7 Features", "2 One curve", "4 One line"):
        tab.page.get_by_test_id("stTopNavLink").filter(has_text=name).first.click()
    tab.page.wait_for_selector(".sw-player[data-page=line]")
    tab.settle()
    box = tab.page.locator("[data-control=rate] input.sw-box")
    for rate in ("0.5", "0.02", "1.5", "0.03", "2.5"):
        box.fill(rate)
        box.press("Enter")
    tab.page.get_by_text("2.5 is above").wait_for(state="attached")
    tab.settle()
    assert tab.query["rate"] == ["2.5"]
    assert tab.page.locator(".sw-player").count() == 1
    assert tab.page.locator(".js-plotly-plot").count() == 3
