"""A short run of each lesson in Firefox and in WebKit."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from pages import LESSONS
from tests import other_browsers
from tests.browser.test_themes import DESCENT
from tests.driving import PLAYER, eventually
from ui.lesson import HOME
from ui.words import Text

SETTLED = "document.querySelector('.sw-player[data-settled=true]')?.player.scene"
NOTE_FAULTS = """void (
  window.faults = [],
  console.error = (...said) => faults.push(said.join(" ")),
  addEventListener("error", (event) => faults.push(event.message)),
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)))
)"""


def installed(name, program):
    return pytest.param(name, marks=pytest.mark.skipif(not program, reason=f"no {name} here"))


@pytest.fixture(
    scope="module",
    params=[
        installed("firefox", other_browsers.FIREFOX),
        installed("webkit", other_browsers.WEBKIT),
    ],
)
def other(request):
    with getattr(other_browsers, request.param)() as browser:
        yield browser


def arrive(browser, address):
    browser.open(address)
    browser.run(NOTE_FAULTS)
    eventually(lambda: browser.run(f"{SETTLED}?.page"))


def do(browser, script):
    """Wait for the scene that answers it."""
    before = browser.run(f"{PLAYER}.scene.serial")
    script() if callable(script) else browser.run(f"void ({script})")
    eventually(lambda: browser.run(f"{SETTLED}?.serial") not in (None, before))


def pixels_of(browser, colour):
    picture = np.asarray(Image.open(io.BytesIO(browser.screenshot())).convert("RGB"), dtype=int)
    return (np.abs(picture - colour).sum(axis=-1) < 12).sum()


def test_every_lesson_draws_plays_and_answers(other, server):
    arrive(other, f"{server.address}/")
    for lesson in [lesson for lesson in LESSONS if lesson.id != HOME]:
        link = json.dumps(f'a[href$="/{lesson.id}"]')
        do(other, f"document.querySelector({link}).click()")
        assert other.run("document.querySelector('h1').textContent") == Text()(
            f"{lesson.id}.question"
        )
        if lesson.guide.opens:
            title = other.run("document.querySelector('.sw-card h2').textContent")
            assert title == lesson.guide.stops[0].title["en"]
            do(other, f"{PLAYER}.send({{type: 'OpenStop', name: 'explore'}})")
        if lesson.presets:
            do(other, "document.querySelector('.sw-presets button:last-child').click()")
            assert other.run("!!document.querySelector('.sw-presets [aria-pressed=true]')")
        if other.run(f"{PLAYER}.clock.last"):
            other.run(f"void ({PLAYER}.clock.seek(0), {PLAYER}.toggle())")
            eventually(lambda: other.run(f"{PLAYER}.clock.moment.frame"))
        assert other.run("document.querySelectorAll('.sw-figure .main-svg').length")
        assert (lesson.id, other.run("faults")) == (lesson.id, [])


def test_marks_have_their_colours_in_both_themes_and_can_be_dragged(other, server):
    arrive(other, f"{server.address}/line?step=20")
    assert pixels_of(other, DESCENT["light"]) > 100
    handle = "document.querySelector('[data-handles=start] .sw-handle')"
    box = other.run(f"{handle}.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    do(other, lambda: other.drag((x, y), (x + 40, y - 30)))
    eventually(lambda: "start=" in other.run("location.search"))
    assert other.run("faults") == []

    arrive(other, f"{server.address}/line?step=20&embed=true&embed_options=dark_theme")
    assert pixels_of(other, DESCENT["dark"]) > 100


def test_a_term_is_underlined_and_a_fraction_is_stacked(other, server):
    arrive(other, f"{server.address}/gradient?stop=update")
    style = "getComputedStyle(document.querySelector('.sw-card .sw-term'))"
    assert other.run(f"{style}.textDecorationLine") == "underline"
    halves = "[...document.querySelector('.sw-content mfrac').children]"
    above, below = other.run(f"{halves}.map(each => each.getBoundingClientRect().toJSON())")
    assert above["top"] < above["bottom"] <= below["top"] + 1
