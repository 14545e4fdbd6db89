"""Dress a lesson's scene for its audience: presets, a challenge, presenter view, or no server."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from lab.messages import Message
from lab.settings import DISPLAY
from ui import challenges
from ui.controls import control
from ui.lesson import EVERYWHERE, Lesson, Shown
from ui.links import spelled_link
from ui.scene import Action, Banner, Control, Row, Scene, Tone
from ui.text import Text, catalogue
from ui.view import View


def staged(
    lesson: Lesson, view: View, shown: Shown, notices: Sequence[Message] = ()
) -> dict[str, Any]:
    """Everything the player needs, ready for `pack`."""
    t, settings, scene = view.t, view.settings, shown.scene
    fields: dict[str, Any] = {
        "page": lesson.id,
        "run": _run_id(view),
        "at": settings.step,
        "live": view.live,
        "present": settings.present,
        "language": t.language,
        "words": _words(t),
        "presets": [],
    }
    if view.offline:
        return fields | vars(_inert(scene))
    fields["link"] = spelled_link(lesson, replace(shown.settings, lang=t.language))
    if notices:
        tone: Tone = "bad" if any(each.key.startswith("refused") for each in notices) else "plain"
        fields["notice"] = Banner(tone, "", t.sentences(*dict.fromkeys(map(t.say, notices))))

    if challenge := lesson.challenge(settings):
        fields["prompt"] = challenges.prompt(view, challenge)
        fields["outcome"] = challenges.outcome(view, challenge, shown)
        fields["conceal"] = "until_end" if fields["outcome"] else "until_key"
        scene = replace(scene, controls=(), more=(), verdict=None)
    elif settings.present:
        fields["conceal"] = "until_key" if settings.hold else None
        chosen = [
            each for each in (*scene.controls, *scene.more) if each.id in _chosen(view, scene)
        ]
        scene = replace(scene, controls=chosen, more=())
    else:
        fields["presets"] = _presets(lesson, view)
        scene = replace(scene, more=(*scene.more, *_presenter_controls(view, scene)))
    return fields | vars(scene)


def _run_id(view: View) -> str:
    """The same for two scenes if they show the same run, so that it can play on undisturbed."""
    values = (value for name, value in vars(view.settings).items() if name not in DISPLAY)
    return str(hash((*values, id(view.upload))))


@cache
def _words(t: Text) -> dict[str, str]:
    entries = catalogue(t.language).items()
    return {key.removeprefix("player."): text for key, text in entries if key.startswith("player.")}


def _presets(lesson: Lesson, view: View) -> list[Action]:
    now = vars(view.settings)
    changed = {
        name: now[name]
        for name, usual in lesson.usual.items()
        if now[name] != usual and name not in (*EVERYWHERE, "more_metrics")
    }
    return [
        Action(view.t(f"{lesson.id}.preset.{name}"), {"open": [name]}, pressed=changed == values)
        for name, values in lesson.presets.items()
    ]


def _chosen(view: View, scene: Scene) -> Sequence[str]:
    """The controls of presenter view: the instructor's choice, or else the main one."""
    chosen = view.settings.controls
    return [each.id for each in scene.controls[:1]] if chosen is None else chosen


def _presenter_controls(view: View, scene: Scene) -> list[Control]:
    if not scene.more and len(scene.controls) < 2:  # nothing to choose between
        return []
    options = [(each.id, each.label or str(each.value)) for each in (*scene.controls, *scene.more)]
    label = view.t("setting.controls")
    return [
        control(view, "hold"),
        Control("chips", "controls", label, _chosen(view, scene), options),
    ]


def _inert(scene: Scene) -> Scene:
    """Without anything that would need Python to answer it."""
    rows = [
        Row([replace(panel, handles=(), click=None) for panel in row.panels], row.weight)
        for row in scene.rows
    ]
    verdict = scene.verdict and replace(scene.verdict, actions=())
    return replace(scene, rows=rows, controls=(), more=(), verdict=verdict)
