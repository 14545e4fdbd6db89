"""Overfitting and ridge: a polynomial on a few rows, played through its degree or its λ."""

from dataclasses import replace

import core
from lab.model import Model, model_for, require_bowl
from lab.sweeps import picked_ridge, sweep
from pages.overfit import charts
from ui import facts
from ui.charts import losses
from ui.export import downloads
from ui.lesson import DATA, Lesson, Shown
from ui.scene import Row, Scene, Side, Tick, Track
from ui.scene import controls as c
from ui.tables import data_notes
from ui.tables.comparison import comparison_table
from ui.view import View

_FEW = 20


def show(view: View) -> Shown[Model]:
    view = view.on_one_feature()
    whole = replace(view.settings, degree=1, train_rows=None, test_size=0)
    rows = len(model_for(view.table, whole).train.y)
    view = view.but(train_rows=view.settings.train_rows or max(min(_FEW, 2 * rows // 3), 2))
    if view.table.column(view.settings.feature or "").binary:  # its powers are all one line
        view = view.but(degree=1)
    model = model_for(view.table, view.settings)
    require_bowl(model)
    fits, picked = sweep(view.table, view.settings), picked_ridge(view.table, view.settings)

    marks = []
    if picked:
        side: Side = "left" if picked > 0.03 else "right"
        marks.append(Tick(picked, view.t("mark.picked", ridge=picked), side, "good"))
    ridge = replace(c.control(view, "ridge"), marks=marks)
    train_rows = c.control(view, "train_rows", track=Track(2, rows, 0.02, log=True, whole=True))
    panels = [charts.curve_panel(view, model, fits), charts.error_panel(view, fits, picked)]
    scene = Scene(
        [Row([*panels, charts.path_panel(view, fits)])],
        charts.timeline(view, fits),
        c.controls(view, "degree", ridge, train_rows, "sweep"),
        more=c.controls(view, "data", "feature", "target", "seed"),
        verdict=charts.verdict_on(view, model, fits, picked),
        meanwhile=charts.remarks(view, model, fits),
        readouts=losses.rmse_readouts(view, fits.train_rmse, fits.test_rmse),
    )

    def details() -> list[str]:
        heading = view.t("overfit.table", **vars(view.settings))
        return [comparison_table(view, model, heading=heading), data_notes(view, model)]

    code, files = (core.solve, core.ridge_errors), downloads.of_model(view.settings, model)
    return Shown(
        scene, view.settings, model, details, code, files, facts=lambda: facts.of_model(model)
    )


LESSON = Lesson(
    "overfit",
    (*DATA, "feature", "degree", "ridge", "train_rows", "seed", "sweep", "more_metrics"),
    show,
    defaults={"degree": 5},
    presets={
        "line": {"degree": 1},
        "wild": {},
        "ridge": {"ridge": 1.0, "sweep": "ridge"},
        "more_rows": {"train_rows": 350},
    },
)
