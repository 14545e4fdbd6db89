"""Choose data, or bring your own, and see how it was read."""

from pages.data import charts, report
from pages.data.readiness import readiness
from ui.events import Points
from ui.lesson import DATA, Lesson, Shown, Values
from ui.scene import Row, Scene
from ui.scene import controls as c
from ui.scene.frames import timeless
from ui.view import View
from ui.words.markup import tag


def show(asked: View) -> Shown[None]:
    view = asked.on_all_features()
    plotted = charts.with_feature(view)
    feature = ["feature"] if plotted.settings.feature else []
    controls = c.controls(plotted, "data", "target", *feature, "noisy_line", "features")
    scene = Scene([Row(charts.panels(plotted))], timeless(view), controls, verdict=readiness(asked))
    return Shown(
        scene,
        plotted.settings,
        None,
        lambda: [report.as_read(asked), tag("p", view.t("about.files"))],
    )


def pick_feature(view: View, _: str, points: Points) -> Values:
    return charts.feature_at(view.on_all_features(), points[0][1])


_READS = (*DATA, "feature", "features")
LESSON = Lesson("data", _READS, show, gesture=pick_feature, uploads=True, leads_to="line")
