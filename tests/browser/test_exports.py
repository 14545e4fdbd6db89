"""Files that leave the app."""

import io
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests.driving import SLOPEWALK, Server


def test_the_exported_page_plays_with_the_server_stopped(new_tab, tmp_path):
    with Server() as served:
        tab = new_tab("/line?lang=zh", served.address)
        tab.type("rate", "0.05")
        tab.go_to(9)
        numbers = tab.text(".sw-readouts")
        tab.page.get_by_text("导出结果").click()
        (tmp_path / "run.html").write_bytes(tab.download("离线回放"))
        assert tab.download("系数").decode("utf-8-sig").startswith("term,descent,exact,sklearn")
        tab.page.goto("about:blank")
    replay = new_tab((tmp_path / "run.html").as_uri(), offline=True)
    before = replay.pixels()
    replay.page.wait_for_timeout(600)
    assert (replay.pixels() != before).any()
    replay.go_to(9)
    assert replay.text(".sw-readouts") == numbers
    replay.page.hover(".sw-takeaway [data-term=学习率]")
    assert replay.text(".sw-tip:visible strong") == "学习率"


def test_a_download_straight_after_a_change_is_of_the_changed_run(new_tab):
    tab = new_tab("/features?method=adam&steps=25000&rate=0.00111")
    tab.page.get_by_text("Export the results").click()
    tab.page.get_by_role("button", name="NumPy script").scroll_into_view_if_needed()
    tab.settle().player("send({type: 'Change', settings: {rate: ['0.00213']}})")
    assert b"at rate 0.00213" in tab.download("NumPy script")


def test_the_image_holds_the_moving_marks_and_the_figures(new_tab):
    tab = new_tab("/line?step=20")
    picture = np.asarray(
        Image.open(io.BytesIO(tab.download("Save this frame"))).convert("RGB"), int
    )
    for colour in ((199, 74, 0), (138, 174, 216)):  # descent, and Plotly's training points
        assert (np.abs(picture - colour).sum(axis=-1) < 30).sum() > 1000


def darkest_and_ink(picture):
    """The colour furthest from white, and how far from white the picture is on average."""
    pixels = picture.reshape(-1, 3)
    return pixels[pixels.sum(axis=1).argmin()], (255 - pixels).mean()


@pytest.mark.parametrize(
    ("link", "style"),
    [
        ("/features", ""),
        ("/rates?scale=none", ""),
        ("/rates?scale=none", ".sw-badge {visibility: hidden}"),
        ("/rates?scale=none", ".sw-badge {position: absolute; margin-top: 1em; z-index: 1}"),
    ],
)
def test_the_image_has_titles_keys_and_badges_as_the_screen_does(new_tab, link, style):
    tab = new_tab(link, device_scale_factor=2)
    tab.page.add_style_tag(content=style or "p {}")
    tab.finish()
    saved = Image.open(io.BytesIO(tab.download("Save this frame"))).convert("RGB")
    screen, board = tab.pixels(), tab.page.locator(".sw-board").bounding_box()
    image = np.asarray(saved, int)[24:, 24:]  # without its margin
    labels = tab.page.locator(".sw-title, .sw-badge:not(:empty), .sw-keys > * > *").all()
    assert len(labels) > 6
    for label in labels:
        box = label.bounding_box()
        left, top = round(2 * (box["x"] - board["x"])), round(2 * (box["y"] - board["y"]))
        place = np.s_[top : top + int(2 * box["height"]), left : left + int(2 * box["width"])]
        (colour, ink), (seen, seen_ink) = map(darkest_and_ink, (image[place], screen[place]))
        assert colour == pytest.approx(seen, abs=30), label.text_content()
        assert ink == pytest.approx(seen_ink, rel=0.3, abs=1), label.text_content()


def test_the_image_has_each_lanes_colour(new_tab):
    tab = new_tab("/rates", device_scale_factor=2)
    saved = Image.open(io.BytesIO(tab.download("Save this frame"))).convert("RGB")
    board, stripes = tab.page.locator(".sw-board").bounding_box(), set()
    for lane in tab.page.locator(".sw-bare .sw-area").all():
        box = lane.bounding_box()
        left, top = box["x"] - board["x"] + 40, box["y"] - board["y"] + 2
        stripes.add(saved.getpixel((24 + 2 * left, 24 + 2 * top)))
    assert len(stripes) == 7 and (20, 18, 63) in stripes


def test_the_static_site_plays_from_disk(new_tab, tmp_path):
    subprocess.run([*SLOPEWALK, "export", tmp_path / "site"], check=True, capture_output=True)
    tab = new_tab(None, offline=True)
    tab.page.goto((tmp_path / "site/index.html").as_uri())
    tab.page.get_by_role("link", name="Raw: five diverge").click()
    assert tab.settle().player("clock.playing")
    tab.finish()
    assert "5 of 7 diverge" in tab.text(".sw-verdict") and "step 7,000" in tab.text(".sw-details")
