"""A replay has no server, so it invites nothing that would need one."""

import base64
import json
import re

import pytest

from pages import LESSONS
from tests.course.showing import Visit, unpacked
from ui.export.replay import replay_page
from ui.words import Text

INVITATION = r"\b(?:drag|click|tap\b)|拖|[单双点]击|点一下"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "link",
    [
        *(f"/{each.id}?v=1" for each in LESSONS if each.presets),
        "/by-hand?best=1",
        "/line?view=surface",
    ],
)
def test_a_replay_invites_nothing_that_it_cannot_take(link, language):
    visit = Visit(f"{link}&lang={language}")
    lesson = visit.session.lesson
    page = replay_page(lesson, visit.view, example="x").decode()
    packed = re.search(r'id="scene"[^>]*>([^<]+)', page)[1]
    scene = unpacked(base64.b64decode(packed))
    del scene["words"]  # the player's own, most of which it never shows
    sent = json.dumps(scene, ensure_ascii=False).replace(Text(language)("chart.surface"), "")
    around = re.sub(r"(?s)<(script|style).*?</\1>", "", page)
    assert re.findall(f".{{0,30}}(?:{INVITATION}).{{0,30}}", sent + around, re.I) == []
    assert not re.search(r'"event":|"handles": \[\{', sent)
    assert not re.search("<(button|input|select)", around)


def test_the_live_page_still_invites_a_drag():
    assert re.search(INVITATION, Visit("/by-hand").scene["verdict"]["text"], re.I)


def test_a_replay_has_the_scores_of_every_frame():
    page = Visit("/line?scale=none&steps=9000").page.downloads["replay.html"]().decode()
    [steps] = re.findall('data-steps="(.+?)"', page)
    assert len(base64.b64decode(steps)) // 8 > 2000
