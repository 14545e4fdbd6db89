"""Fit a line by hand, and feel the loss before meeting it as a formula."""

from dataclasses import replace
from functools import partial

import core
from lab.settings import MOST_POINTS, UPLOAD, write_all
from lab.sketch import Sketch, sketch
from pages.by_hand import charts
from ui.charts import progress
from ui.events import Points
from ui.export import downloads
from ui.lesson import DATA, Lesson, Shown, Values
from ui.scene import Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.tables import data_notes
from ui.view import View


def show(view: View) -> Shown[Sketch]:
    view = view.on_one_feature()
    drawn = sketch(view.table, view.settings)
    frames = frames_for(view, drawn.descent.run.steps if drawn.descent else 0, 300)
    best, finish = view.settings.best, bool(drawn.descent)
    reveal = c.button(view, "hide_best" if best else "show_best", "best", best=not best)
    hand_over = c.button(view, "take_back" if finish else "finish", "finish", finish=not finish)
    bias, weight = (
        replace(box, also=write_all({"finish": False}))
        for box in c.boxes(view, "line", bias=drawn.line[0], weight=drawn.line[1])
    )
    controls = c.controls(view, "residuals", weight, bias, reveal, hand_over, "data")
    if view.settings.points:
        controls.append(c.button(view, "restore_points", points=None))
    panels = [charts.data_panel(view, drawn, frames), charts.contour_panel(view, drawn, frames)]
    scene = Scene(
        [Row(panels)],
        frames.timeline,
        controls,
        more=c.controls(view, "feature", "target", "noisy_line"),
        verdict=charts.verdict_on(view, drawn),
        meanwhile=progress.remarks(view, drawn.descent, frames) if drawn.descent else None,
        readouts=charts.readouts(view, drawn, frames),
    )
    settings = view.but(line=drawn.line).settings
    files = downloads.of_model(settings, drawn.model, [drawn.descent] if drawn.descent else [])
    code = [core.SquaredError.loss]
    if view.settings.data == UPLOAD:  # a line that nobody drew is the mean of their target
        settings = view.settings
    details, numbers = partial(data_notes, view, drawn.model), partial(_facts, drawn)
    return Shown(scene, settings, drawn, details, code, files, facts=numbers)


def _facts(drawn: Sketch) -> Values:
    problem = drawn.model.problem
    loss = float(problem.compressed.loss(drawn.theta))
    best_intercept, best_slope = problem.exact.values
    return {
        "intercept": drawn.line[0], "slope": drawn.line[1], "loss": loss, "rows": len(problem.y),
        "best_intercept": best_intercept, "best_slope": best_slope, "minimum": problem.floor,
        "times_minimum": loss / problem.floor if problem.floor else None,
    }  # fmt: skip


def gesture(view: View, name: str, points: Points) -> Values:
    view = view.on_one_feature()
    drawn = sketch(view.table, view.settings)
    if name == "line":
        x0, y0, x1, y1 = charts.tidied(drawn, points)
        slope = (y1 - y0) / (x1 - x0) if x1 != x0 else 0.0
        return {"line": (y0 - slope * x0, slope), "finish": False}
    if name == "dot":
        height, slope = charts.tidied(drawn, [(drawn.middle, points[0][0])])[1], points[0][1]
        return {"line": (height - slope * drawn.middle, slope), "finish": False}
    if name == "add":
        rows = drawn.model.train
        points = [*zip(rows.X[:, 0], rows.y, strict=True), *points][:MOST_POINTS]
    return {"points": charts.tidied(drawn, points)}


_QUARTET = {f"anscombe_{n}": {"data": f"anscombe_{n}", "best": True} for n in range(1, 5)}

LESSON = Lesson(
    "by-hand",
    (*DATA, "feature", "points", "line", "residuals", "best", "finish"),
    show,
    defaults={"data": "noisy_line"},
    presets={"noisy": {}, "boston": {"data": "boston", "residuals": "sticks"}, **_QUARTET},
    gesture=gesture,
)
