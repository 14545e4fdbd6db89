"""The front door: LSTAT against price, already descending."""

from dataclasses import replace

from pages import line
from ui.lesson import HOME, Lesson, Shown
from ui.view import View


def show(view: View) -> Shown[None]:
    shown = line.show(view)
    scene = replace(shown.scene, more=(), readouts=(), last_readouts=())
    if view.settings.present or view.settings.rate:
        scene = replace(scene, controls=scene.controls[:1])
    else:  # a newcomer gets one button, and no words that are yet to be explained
        scene = replace(scene, controls=(), verdict=None)
    return Shown(scene, shown.settings, None)


LESSON = Lesson(HOME, ("rate", "steps", "start"), show, gesture=line.LESSON.gesture)
