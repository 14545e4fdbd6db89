"""The multivariate fit: every coefficient on its way to its exact value."""

from collections.abc import Iterator
from functools import partial

from lab.experiment import Result, descent_code, experiment
from pages.features import charts
from pages.features.one_row import sum_panel
from pages.features.plane import plane_panel
from ui import facts
from ui.charts import progress
from ui.charts.directions import directions_panel
from ui.charts.losses import rmse_readouts
from ui.charts.verdicts import verdict_on
from ui.export import downloads
from ui.lesson import DATA, DESCENT, SPLIT, Lesson, Shown
from ui.scene import Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.tables import data_notes
from ui.tables.comparison import descent_table
from ui.view import View


def show(asked: View) -> Shown[Result]:
    view = asked.on_all_features()
    result = experiment(view.table, view.settings)
    model = result.model
    frames = frames_for(view, result.run.steps, 100)
    settled = view.with_plan(result.plan)
    makers = {"sum": sum_panel, "directions": directions_panel}
    panels = [charts.coefficient_panel, charts.prediction_panel, charts.loss_panel]
    panels[-1] = makers.get(view.settings.charts, panels[-1])
    if len(model.terms.names) == 2:
        makers["plane"] = plane_panel
        panels.insert(0, plane_panel)
    extras = {name: partial(make, view, result, frames) for name, make in makers.items()}
    rate = c.descent_rate(settled, result)
    more = "features", "target", "intercept", "ridge", *SPLIT, "steps", "tol", "axis", "method"
    scene = Scene(
        [Row([panel(view, result, frames) for panel in panels])],
        frames.timeline,
        c.controls(view, rate, c.scaling(view, model), *c.many_feature_controls(view)),
        more=c.controls(settled, *more, c.charts(view, "directions", "sum")),
        verdict=verdict_on(view, result),
        meanwhile=progress.remarks(view, result, frames),
        readouts=rmse_readouts(view, *model.rmse(result.lines(frames.steps))),
    )

    def details() -> Iterator[str]:
        yield descent_table(view, result, frames)
        yield data_notes(asked, model)
        yield charts.worked_predictions(view, model, (result, frames))

    files = downloads.of_model(view.settings, model, [result])
    code, numbers = descent_code([result]), partial(facts.of_run, result, frames)
    return Shown(
        scene, settled.settings, result, details, code, files, facts=numbers, extras=extras
    )


_RAW = {"test_size": 0.0, "scale": "none", "rate": 0.001, "steps": 100}

LESSON = Lesson(
    "features",
    (
        *DATA,
        "features",
        "intercept",
        "ridge",
        "degree",
        *SPLIT,
        *DESCENT,
        "charts",
        "axis",
        "more_metrics",
    ),
    show,
    presets={
        "boston": {},
        "plane": {"features": ("RM", "LSTAT")},
        "raw": _RAW,
        "crawl": _RAW | {"rate": 6.07e-6, "steps": 5000},
        "no_intercept": {"intercept": False, "test_size": 0.1},
        "diabetes": {"data": "diabetes", "test_size": 0.2},
        "penguins": {"data": "penguins"},
    },
)
