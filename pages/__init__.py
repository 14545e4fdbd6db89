"""The lessons, in the order of the course, each with its guide."""

from dataclasses import replace
from pathlib import Path

from pages import (
    by_hand,
    curve,
    data,
    evaluate,
    features,
    gradient,
    home,
    line,
    overfit,
    rates,
    write,
)
from ui.guide import read_guide
from ui.lesson import AnyLesson


def _guided(lesson: AnyLesson) -> AnyLesson:
    path = Path(__file__).parent / "guides" / f"{lesson.id}.toml"
    return replace(lesson, guide=read_guide(path)) if path.exists() else lesson


_PAGES = home, by_hand, curve, gradient, line, write, rates, features, evaluate, overfit, data
LESSONS = tuple(_guided(page.LESSON) for page in _PAGES)
