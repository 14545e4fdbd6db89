"""Choose data, or bring your own, and see how it was read."""

from ui import controls as c
from ui import inspection
from ui.frames import timeless
from ui.lesson import DATA, Lesson, Points, Shown, Values
from ui.scene import Row, Scene
from ui.scenes import columns
from ui.scenes.readiness import readiness
from ui.view import View


def show(asked: View) -> Shown:
    view = asked.on_all_features()
    plotted = columns.with_feature(view)
    scene = Scene(
        [Row(columns.panels(plotted))],
        timeless(view),
        controls=[
            c.data_menu(view),
            c.target_menu(view),
            *([c.feature_menu(plotted)] if plotted.settings.feature else []),
            *c.noisy_line_controls(view),
            c.feature_chips(view),
        ],
        more=[],
        verdict=readiness(asked),
    )
    return Shown(scene, plotted.settings, lambda: inspection.report(asked))


def pick_feature(view: View, _: str, points: Points) -> Values:
    return columns.feature_at(view.on_all_features(), points[0][1])


LESSON = Lesson("data", (*DATA, "feature", "features"), show, gesture=pick_feature, uploads=True)
