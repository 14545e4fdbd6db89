"""Each page opens from a cold link, moves, and stops on the right numbers."""

import numpy as np
import pytest

from tests.known import BOSTON, LSTAT, PRICE, row_by_row
from ui.words.numbers import number

PLAYING = [
    "/?rate=0.1",
    "/by-hand?finish=1",
    "/curve",
    "/line",
    "/rates",
    "/features",
    "/evaluate",
    "/overfit",
]
ZIGZAG = "/line?scale=none&rate=0.009&steps=1500&test_size=0"
ORANGE, GREEN = (199, 74, 0), (0, 122, 90)


def painted(pixels, colour):
    return np.abs(pixels - colour).sum(axis=-1) < 40


@pytest.mark.parametrize("link", PLAYING)
def test_a_deep_link_opens_already_moving_and_the_server_stays_quiet(new_tab, link):
    tab = new_tab(link)
    assert tab.player("scene.page") == (link[1:].split("?")[0] or "home")
    assert tab.player("clock.time") > 0 or tab.player("clock.playing")
    tab.player("clock.seek(0)")
    before, heard = tab.pixels(), len(tab.messages)
    tab.page.get_by_role("button", name="Play").click()
    tab.page.wait_for_function("document.querySelector('.sw-player').player.clock.time > 1.2")
    assert (tab.pixels() != before).any(axis=-1).sum() > 200
    assert len(tab.messages) == heard

    tab.page.get_by_role("button", name="Pause").click()
    paused, step = tab.pixels(), tab.player("currentStep")
    tab.page.wait_for_timeout(150)
    assert (tab.pixels() == paused).all()
    tab.page.get_by_role("button", name="Step forward").click()
    tab.settle()
    assert tab.player("currentStep") == step + 1
    verdict = tab.page.locator(".sw-verdict").bounding_box()
    assert verdict["y"] + verdict["height"] <= 720


def test_stepping_shows_the_worked_numbers(new_tab):
    tab = new_tab("/curve?step=0")
    assert "= 4 − 0.01 × 24.1 = 3.759" in tab.text(".sw-readouts")
    tab.page.keyboard.press("ArrowRight")
    assert "= 3.759 − 0.01 × 23.62 = 3.523" in tab.text(".sw-readouts")
    tab.page.keyboard.press("ArrowLeft")
    assert tab.player("currentStep") == 0


def test_every_step_of_a_long_run_can_be_reached(new_tab):
    path = row_by_row(np.c_[np.ones(506), LSTAT], PRICE, 0.009, 1500)
    tab = new_tab(ZIGZAG)
    sent = set(map(int, tab.player("scene.timeline.steps.data.join()").split(",")))
    missing = min(set(range(1200, 1500)) - sent)
    for step in (1, 2, missing, 1500):
        tab.go_to(step)
        assert tab.player("currentStep") == step
        assert f"ŷ = {number(path[step, 0])}" in tab.text(".sw-readouts")
        assert f"{number(abs(path[step, 1]))} x" in tab.text(".sw-readouts")


def test_scrubbing_lands_on_the_numbers_of_its_step(new_tab):
    Z = np.c_[np.ones(506), (BOSTON[:, :-1] - BOSTON[:, :-1].mean(0)) / BOSTON[:, :-1].std(0)]
    path = row_by_row(Z, PRICE, 0.05, 200)
    tab = new_tab("/features?test_size=0&rate=0.05&steps=200")
    tab.page.mouse.click(*tab.centre(".sw-scrubber"))
    step = int(tab.page.input_value(".sw-counter"))
    assert 5 < step < 100 and not tab.player("clock.playing")
    assert number(np.sqrt(np.mean((Z @ path[step] - PRICE) ** 2))) in tab.text(".sw-readouts")


def test_every_lane_of_a_race_is_on_the_same_step(new_tab):
    design = np.c_[np.ones(506), (LSTAT - LSTAT.mean()) / LSTAT.std()]
    tab = new_tab("/rates?rates=0.03,0.1")
    tab.go_to(12)
    pixels = tab.pixels("[data-testid=stApp]")
    for rate, colour in ((0.03, (20, 18, 63)), (0.1, (163, 204, 42))):
        x, y = map(round, tab.on_screen("contour", *row_by_row(design, PRICE, rate, 12)[-1]))
        assert painted(pixels[y - 2 : y + 3, x - 2 : x + 3], colour).mean() > 0.8


def test_playing_through_degrees_lands_on_the_worked_errors(new_tab):
    tab = new_tab("/overfit?step=0")
    assert tab.text(".sw-readouts") == "Training RMSE 5.561 Test RMSE 6.229"
    for _ in range(4):
        tab.page.keyboard.press("ArrowRight")
    assert tab.text(".sw-readouts") == "Training RMSE 3.791 Test RMSE 86.34"
    tab.page.keyboard.press("ArrowLeft")
    tab.page.get_by_text("degree 4, λ = 0").wait_for()
    assert tab.settle().query == {"degree": ["4"]} and tab.player("currentStep") == 3


@pytest.mark.parametrize("link", PLAYING)
def test_marks_follow_plotlys_axes_through_a_resize(new_tab, link):
    tab = new_tab(link)
    tab.finish()
    tab.page.set_viewport_size({"width": 1000, "height": 850})
    tab.page.wait_for_function(
        """() => [...document.querySelector('.sw-player').player.board.panels.values()]
          .filter((panel) => panel.spec.figure)
          .every(({ area, axes, moving }) => {
            const plot = area.querySelector('.nsewdrag').getBoundingClientRect();
            const box = area.getBoundingClientRect();
            const gaps = [plot.left - box.left - axes.left, plot.right - box.left - axes.right,
                          plot.bottom - box.top - axes.bottom, moving.width - box.width];
            return plot.right < box.right && gaps.every((gap) => Math.abs(gap) < 1.1);
          })"""
    )
    assert tab.page.locator(".sw-board").bounding_box()["width"] < 1000


def test_the_answer_is_painted_in_the_middle_of_the_contours_after_a_resize(new_tab):
    tab = new_tab("/line?step=0")
    tab.page.set_viewport_size({"width": 1100, "height": 800})
    tab.page.wait_for_timeout(400)
    x, y = map(round, tab.centre("[data-panel=contour] .trace:last-child .js-line"))
    pixels = tab.pixels("body > #root [data-testid=stApp]")
    assert painted(pixels[y - 1 : y + 2, x - 1 : x + 2], GREEN).any()


@pytest.mark.parametrize(
    ("link", "panel"),
    [
        (ZIGZAG.replace("0.009", "0.01"), "loss"),
        ("/?rate=3", "loss"),
        ("/curve?rate=1.1", "height"),
        ("/rates?scale=none", "loss"),
        ("/features?scale=none&rate=0.001", "loss"),
    ],
)
def test_a_diverging_run_stays_readable(new_tab, link, panel):
    tab = new_tab(link)
    tab.finish()
    said = tab.text("[data-testid=stMain]")
    assert "diverge" in tab.text(".sw-verdict").lower()
    assert not {"nan", "inf", "infinity"} & set(said.lower().split())
    assert max(map(len, said.split())) < 60
    assert tab.player(f"board.panels.get('{panel}').axes.toData(0, 0)[1]") < 1000


def test_the_verdicts_button_cures_the_run(new_tab):
    tab = new_tab(ZIGZAG.replace("0.009", "0.01"))
    tab.finish()
    assert "0.01 is above this data’s limit of 0.00944" in tab.text(".sw-verdict")
    tab.click("Use a safe rate")
    assert tab.text(".sw-verdict").startswith("Converged")


def test_reduced_motion_opens_still_on_the_end(new_tab):
    tab = new_tab("/line", reduced_motion="reduce")
    assert not tab.player("clock.playing")
    assert painted(tab.pixels("[data-panel=loss]"), ORANGE).sum() > 300


def test_the_surface_turns_with_its_path(new_tab):
    tab = new_tab("/line?view=surface&step=30")
    before = np.argwhere(painted(tab.pixels("[data-panel=surface]"), ORANGE))
    x, y = tab.centre("[data-panel=surface]")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 120, y, steps=5)
    tab.page.mouse.up()
    tab.page.wait_for_timeout(500)
    after = np.argwhere(painted(tab.pixels("[data-panel=surface]"), ORANGE))
    assert len(before) > 100 and np.abs(before.mean(0) - after.mean(0)).max() > 8


def test_without_webgl_the_contour_stays_and_says_why(new_tab):
    tab = new_tab(None)
    tab.page.add_init_script(
        """const usual = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.includes('webgl') ? null : usual.call(this, kind, ...rest);
        };"""
    )
    tab.open("/line?view=surface")
    assert "WebGL" in tab.text("[data-panel=contour] figcaption")


def test_on_a_phone_the_charts_stack(new_tab):
    tab = new_tab("/line", viewport={"width": 390, "height": 800})
    boxes = [each.bounding_box() for each in tab.page.locator(".sw-panel").all()]
    assert all(box["width"] > 340 and box["x"] + box["width"] <= 390 for box in boxes)
    assert boxes[0]["y"] < boxes[1]["y"] < boxes[2]["y"]


def test_numbers_are_written_alike_in_python_and_the_player(new_tab):
    values = [0, 1, -0.0094449, 24.1, 1234.5678, 99996, 9999999, 1e7, 8.04e146, -3.21e-7, 1e-4]
    tab = new_tab("/curve")
    written = tab.page.evaluate(
        """async (values) => {
          const { href } = document.querySelector('link[href$="numbers.js"]');
          return values.map((await import(href)).format);
        }""",
        values,
    )
    assert written == [number(value) for value in values]
