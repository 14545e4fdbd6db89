"""The lessons, in the order of the course."""

from pages import by_hand, curve, data, evaluate, features, home, line, overfit, rates
from ui.lesson import AnyLesson

LESSONS: tuple[AnyLesson, ...] = tuple(
    page.LESSON for page in (home, by_hand, curve, line, rates, features, evaluate, overfit, data)
)
