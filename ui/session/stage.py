"""A lesson's scene with what goes around it: notices, and presets or presenter view."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lab.messages import Message
from ui.events import OpenExample
from ui.lesson import EVERYWHERE, AnyLesson, Shown
from ui.scene import Action, Banner, Control, Scene, Tone
from ui.scene.controls import control, data_menu
from ui.scene.frames import timeless
from ui.scene.payload import stage_of
from ui.scene.stage import Stage
from ui.session.links import spelled_link
from ui.session.typos import with_typos
from ui.session.visitor import Typo
from ui.view import View


def stage_for(
    lesson: AnyLesson,
    view: View,
    shown: Shown[Any],
    notices: Sequence[Message],
    typos: Mapping[str, Typo],
) -> Stage:
    t, settings, scene = view.t, view.settings, shown.scene
    scene, notices = with_typos(scene, notices, typos)
    link = spelled_link(lesson, replace(shown.settings, lang=t.language))
    stage = replace(stage_of(lesson.id, view, scene), link=link)
    if notices:
        tone: Tone = "bad" if any(each.key.startswith("refused") for each in notices) else "plain"
        notice = Banner(tone, "", t.sentences(*dict.fromkeys(map(t.say, notices))))
        stage = replace(stage, notice=notice)

    if settings.stop:
        return stage
    if settings.present:
        every = (*scene.controls, *scene.more)
        kept = [each for each in every if each.id in _chosen(view, scene)]
        return replace(
            stage, controls=kept, more=(), conceal="until_key" if settings.hold else None
        )
    folded = (*scene.more, *_presenter_controls(view, scene))
    return replace(stage, presets=_presets(lesson, view), more=folded)


def stage_without_picture(lesson: AnyLesson, view: View, why: Message) -> Stage:
    """For data that the lesson cannot use, or does not have: why not, and a way on."""
    t = view.t
    verdict = Banner("wait", t("page.no_picture"), t.sentences(t.say(why), t("page.way_on")))
    scene = Scene([], timeless(view), [data_menu(view)], verdict=verdict)
    return replace(stage_of(lesson.id, view, scene), at=None)  # a link's step waits for its file


def _presets(lesson: AnyLesson, view: View) -> list[Action]:
    now = vars(view.settings)
    changed = {
        name: now[name]
        for name, usual in lesson.usual.items()
        if now[name] != usual and name not in (*EVERYWHERE, "more_metrics")
    }
    return [
        Action(view.t(f"{lesson.id}.preset.{name}"), OpenExample(name), pressed=changed == values)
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
