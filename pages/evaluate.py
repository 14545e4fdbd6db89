"""How good is the model? Residuals, five scores, many splits, folds, and a new row."""

import core
from lab.comparison import compare
from lab.evaluation import spread_of
from lab.messages import Message
from lab.model import exact_fit, model_for
from ui import controls as c
from ui import scores
from ui.lesson import DATA, SPLIT, Challenge, Lesson, Shown
from ui.markup import joined
from ui.predicting import prediction_form
from ui.scene import Row, Scene
from ui.scenes import residuals, splits
from ui.tables import comparison_table, data_notes
from ui.view import View


def show(asked: View) -> Shown:
    view = asked.on_all_features()
    model = model_for(view.table, view.settings)
    folds = scores.folds_of(view, model)
    timeline, histogram = splits.histogram(view, model)
    scene = Scene(
        [Row(residuals.panels(view, model), 1.35), *[Row([each]) for each in histogram]],
        timeline,
        controls=[
            c.button(view, "new_split", id="new_split", seed=(view.settings.seed + 1) % 2**32),
            *c.controls(view, "seed", "test_size"),
            c.data_menu(view, ("boston", "diabetes", "penguins")),
            *c.without_b(view),
            *c.unusual_model(view),
        ],
        more=[
            c.feature_chips(view),
            c.target_menu(view),
            *c.controls(view, "folds", "intercept", "ridge"),
        ],
        verdict=splits.verdict_on(view, model),
    )
    return Shown(
        scene,
        view.settings,
        lambda: joined(
            comparison_table(view, compare(model), every_metric=True),
            data_notes(asked, model),
            scores.explained(view, model),
            scores.fold_table(view, model, folds),
        ),
        model,
        code=[core.score, core.cross_validate],
    )


def _luck(shown: Shown) -> Message:
    assert shown.model
    share = splits.test_wins(spread_of(shown.model)) if len(shown.model.test.y) else 0
    answer = "never" if share < 0.05 else "sometimes" if share < 0.6 else "mostly"
    return Message(answer, share=round(100 * share))


def _flattering(shown: Shown) -> Message:
    assert shown.model
    test = exact_fit(shown.model).test
    rmse = test.rmse if test else None
    return Message(
        "won" if rmse and rmse < 4.5 else "lost", seed=str(shown.settings.seed), rmse=rmse
    )


LESSON = Lesson(
    "evaluate",
    (*DATA, "features", "intercept", "ridge", *SPLIT, "folds", "row"),
    show,
    presets={
        "boston": {},
        "lstat": {"features": ("LSTAT",)},
        "no_intercept": {"intercept": False, "test_size": 0.1},
        "diabetes": {"data": "diabetes", "test_size": 0.2},
    },
    challenges=(
        Challenge("luck", {}, _luck, ("never", "sometimes", "mostly")),
        Challenge("flatter", {}, _flattering, entry="seed"),
    ),
    below=prediction_form,
)
