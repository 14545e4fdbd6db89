"""How good is the model? Residuals, five scores, many splits, folds, and a new row."""

from collections.abc import Iterator

import core
from lab.evaluation import spread_of
from lab.model import Model, model_for
from pages.evaluate import new_row, residuals, scores, splits, squares
from ui import facts
from ui.export import downloads
from ui.lesson import DATA, SPLIT, Lesson, Shown, Values
from ui.scene import Row, Scene
from ui.scene import controls as c
from ui.tables import data_notes
from ui.tables.comparison import comparison_table
from ui.view import View
from ui.words.numbers import percent


def show(asked: View) -> Shown[Model]:
    view = asked.on_all_features()
    model = model_for(view.table, view.settings)
    folds = scores.folds_of(view, model)
    timeline, histogram = splits.histogram(view, model)
    new_split = c.button(view, "new_split", seed=(view.settings.seed + 1) % 2**32)
    verdict = splits.verdict_on(view, model)
    extras = squares.panels(view, model)
    if view.settings.charts == "squares":
        panels = [make() for make in extras.values()]
    else:
        panels = residuals.panels(view, model)
    more = "features", "target", "folds", "intercept", "ridge", c.charts(view, "squares")
    scene = Scene(
        [Row(panels, 1.35), *[Row([each]) for each in histogram]],
        timeline,
        c.controls(view, new_split, "seed", "test_size", *c.many_feature_controls(view)),
        more=c.controls(view, *more),
        verdict=verdict,
        meanwhile=splits.so_far(view, model, verdict.heading) if histogram else None,
    )

    def details() -> Iterator[str]:
        yield comparison_table(view, model, every_metric=True)
        yield data_notes(asked, model)
        yield scores.explained(view, model)
        yield scores.fold_table(view, model, folds)

    code = core.score, core.residuals, core.cross_validate
    files = downloads.of_model(view.settings, model, folds=True)

    def numbers() -> Values:
        wins = percent(splits.test_wins(spread_of(model))) if histogram else None
        return {**facts.of_model(model), **squares.sums(model), "test_wins": wins}

    form = new_row.form(view, model)
    extras = {**extras, "gaps": lambda: splits.gaps_panel(view, model)}
    return Shown(scene, view.settings, model, details, code, files, form, numbers, extras)


LESSON = Lesson(
    "evaluate",
    (*DATA, "features", "intercept", "ridge", *SPLIT, "folds", "row", "charts"),
    show,
    presets={
        "boston": {},
        "lstat": {"features": ("LSTAT",)},
        "no_intercept": {"intercept": False, "test_size": 0.1},
        "diabetes": {"data": "diabetes", "test_size": 0.2},
    },
)
