"""The front door: LSTAT against price, already descending."""

from dataclasses import replace

from lab.settings import AUTO, write_all
from pages import line
from ui.events import Change
from ui.lesson import HOME, Lesson, Shown
from ui.scene import Action
from ui.view import View


def show(view: View) -> Shown[None]:
    shown, settings = line.show(view), view.settings
    scene = replace(shown.scene, more=(), readouts=(), last_readouts=())
    if scene.verdict and (settings.present or settings.rate or settings.steps):
        actions = [_naming_the_rate(each, view) for each in scene.verdict.actions]
        verdict = replace(scene.verdict, actions=actions)
        scene = replace(scene, controls=scene.controls[:1], verdict=verdict)
    else:  # a newcomer gets one button, and no words that are yet to be explained
        scene = replace(scene, controls=(), verdict=None)
    return Shown(scene, shown.settings, None)


def _naming_the_rate(fix: Action, view: View) -> Action:
    """A fix that left the rate unsaid would take the slider and its own verdict away."""
    if not isinstance(fix.event, Change) or fix.event.settings.get("rate") != [AUTO]:
        return fix
    named = write_all({"rate": line.show(view.but(rate=None, steps=None)).settings.rate})
    return replace(fix, event=replace(fix.event, settings={**fix.event.settings, **named}))


LESSON = Lesson(HOME, ("rate", "steps", "start"), show, gesture=line.LESSON.gesture)
