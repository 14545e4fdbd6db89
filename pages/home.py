"""The front door: LSTAT against price, already descending."""

from dataclasses import replace

from pages import line
from ui.lesson import HOME, Lesson, Shown
from ui.view import View


def show(view: View) -> Shown[None]:
    shown = line.show(view)
    scene = replace(shown.scene, controls=(), more=(), verdict=None, readouts=(), last_readouts=())
    return Shown(scene, shown.settings, None)


LESSON = Lesson(HOME, ("rate", "steps", "start"), show, gesture=line.LESSON.gesture)
