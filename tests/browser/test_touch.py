"""Dragging with a finger, where the browser would rather scroll."""

import pytest

from tests.browser.test_gestures import numbers
from tests.browser.test_moving_about import PHONE, SCROLLED


def swipe(tab, start, end):
    """Playwright can only tap, so the touches go through Chromium's own protocol."""
    screen = tab.context.new_cdp_session(tab.page)

    def touch(kind, *shares):
        places = [
            [a + share * (b - a) for a, b in zip(start, end, strict=True)] for share in shares
        ]
        points = [{"x": x, "y": y} for x, y in places]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    with tab.changing():
        touch("touchStart", 0)
        for tenth in range(1, 11):
            touch("touchMove", tenth / 10)
        touch("touchEnd")


def in_view(tab, selector):
    tab.page.locator(selector).first.evaluate("node => node.scrollIntoView({block: 'center'})")
    return tab.centre(selector)


def test_a_finger_drags_the_start_and_the_page_holds_still(new_tab):
    tab = new_tab("/line?test_size=0&rate=0.01&steps=50", **PHONE)
    handle = in_view(tab, "[data-handles=start] .sw-handle")
    scrolled = tab.page.evaluate(SCROLLED)
    swipe(tab, handle, tab.on_screen("contour", 40, 10))
    assert numbers(tab, "start") == pytest.approx((40, 10), abs=0.6)
    assert tab.page.evaluate(SCROLLED) == scrolled


def test_a_finger_drags_the_line_straight_up(new_tab):
    tab = new_tab("/by-hand?line=1,2", **PHONE)
    grip = in_view(tab, "[data-handles=line] .sw-handle")
    swipe(tab, grip, (grip[0], tab.on_screen("data", 0, 50)[1]))
    intercept, slope = numbers(tab, "line")
    x = tab.player("board.panels.get('data').spec.handles[0].points[0][0]")
    assert intercept + slope * x == pytest.approx(50, abs=1)


def test_a_finger_drags_the_rate(new_tab):
    tab = new_tab("/line", **PHONE)
    x, y = in_view(tab, "[data-control=rate] [type=range]")
    swipe(tab, (x, y), (x - 60, y))
    rate = tab.page.input_value("[data-control=rate] input.sw-box")
    assert tab.query["rate"] == [rate] and float(rate) < 0.1
