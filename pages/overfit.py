"""Overfitting and ridge: a polynomial on a few rows, played through its degree or its λ."""

from dataclasses import replace

import core
from lab.comparison import compare
from lab.messages import Message
from lab.model import exact_fit, model_for, require_bowl
from lab.sweeps import picked_ridge, sweep
from ui import controls as c
from ui.lesson import DATA, Challenge, Lesson, Shown
from ui.markup import joined
from ui.scene import Row, Scene, Tick, Track
from ui.scenes import losses, overfit
from ui.tables import comparison_table, data_notes
from ui.view import View

_FEW = 20


def show(view: View) -> Shown:
    view = view.on_one_feature()
    rows = len(
        model_for(
            view.table, replace(view.settings, degree=1, train_rows=None, test_size=0)
        ).train.y
    )
    view = view.but(train_rows=view.settings.train_rows or max(min(_FEW, 2 * rows // 3), 2))
    if view.table.column(view.settings.feature or "").binary:  # its powers are all one line
        view = view.but(degree=1)
    model = model_for(view.table, view.settings)
    require_bowl(model)
    fits, picked = sweep(view.table, view.settings), picked_ridge(view.table, view.settings)

    marks = (
        [
            Tick(
                picked,
                view.t("mark.picked", ridge=picked),
                "left" if picked > 0.03 else "right",
                "good",
            )
        ]
        if picked
        else []
    )
    panels = [
        overfit.curve_panel(view, model, fits),
        overfit.error_panel(view, fits, picked),
        overfit.path_panel(view, fits),
    ]
    scene = Scene(
        [Row(panels)],
        overfit.timeline(view, fits),
        controls=[
            c.control(view, "degree"),
            replace(c.control(view, "ridge"), marks=marks),
            c.control(view, "train_rows", track=Track(2, rows, 0.02, log=True, whole=True)),
            c.control(view, "sweep"),
        ],
        more=[
            c.data_menu(view),
            c.feature_menu(view),
            c.target_menu(view),
            c.control(view, "seed"),
        ],
        verdict=overfit.verdict_on(view, model, picked),
        readouts=losses.rmse_readouts(view, fits.train_rmse, fits.test_rmse),
    )
    return Shown(
        scene,
        view.settings,
        lambda: joined(comparison_table(view, compare(model)), data_notes(view, model)),
        model,
        code=[core.solve, core.ridge_errors],
    )


def _errors(shown: Shown) -> dict[str, float | None]:
    assert shown.model
    fit = exact_fit(shown.model)
    return {name: getattr(getattr(fit, name), "rmse", None) for name in ("train", "test")}


def _against_a_line(shown: Shown) -> Message:
    assert shown.model
    train, test, errors = shown.model.train, shown.model.test_summary, _errors(shown)
    if test is None:
        return Message("same", before=None, **errors)
    before = float(test.of_first(1).mse(core.fit(train.X[:, 0], train.y))) ** 0.5
    ratio = (errors["test"] or 0) / (before or 1)
    return Message(
        "up" if ratio > 1.1 else "down" if ratio < 0.9 else "same", before=before, **errors
    )


def _tamed(shown: Shown) -> Message:
    errors = _errors(shown)
    won = errors["test"] is not None and errors["test"] < 10
    return Message("won" if won else "lost", ridge=shown.settings.ridge, **errors)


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
    challenges=(
        Challenge("bend", {"degree": 1}, _against_a_line, ("down", "same", "up"), {"degree": 5}),
        Challenge("tame", {"sweep": "ridge"}, _tamed, entry="ridge"),
    ),
)
