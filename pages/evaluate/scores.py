"""The scores in words, and cross-validation beside scikit-learn's."""

import numpy as np

from core import Array
from lab.evaluation import fold_rmse, spread_of
from lab.model import Model, exact_fit, mean_fit
from lab.referee import sklearn_folds
from ui import tables
from ui.view import View
from ui.words.markup import Html, tag
from ui.words.numbers import percent

_FORMULAS = {
    "mae": "mean |ŷ − y|",
    "rmse": "√ mean (ŷ − y)²",
    "r2": "1 − Σ(ŷ − y)² / Σ(y − ȳ)²",
    "mse": "mean (ŷ − y)²",
    "msle": "mean (ln(1 + ŷ) − ln(1 + y))²",
}


def explained(view: View, model: Model) -> Html:
    """Each score's formula, and what its value means in the target's units."""
    t, (part, _) = view.t, model.judged_on
    scores, baseline = getattr(exact_fit(model), part), getattr(mean_fit(model), part)
    if scores is None:
        return Html()
    unit = view.unit(model.terms.target) or t("score.units_of", name=model.terms.target)
    rows = []
    for metric, label in tables.METRICS.items():
        value = getattr(scores, metric)
        if value is None:
            meaning = t(f"table.no_{metric}")
        elif metric == "r2" and value < 0:
            meaning = t("table.negative_r2")
        else:
            ratio = np.expm1(min(value, 1e4) ** 0.5) if metric == "msle" else value
            numbers = {"value": value, "baseline": getattr(baseline, metric)}
            meaning = t(f"score.{metric}", unit=unit, share=percent(ratio), **numbers)
        if metric == "msle" and part == "test" and (share := spread_of(model).without_msle):
            count = len(spread_of(model).test_rmse)
            meaning = t.sentences(
                meaning, t("score.msle_splits", count=count, share=percent(share))
            )
        rows.append([label, _FORMULAS[metric], meaning])
    head = [t("score.name"), t("score.formula"), t(f"score.on_{part}")]
    return tables.section(t("score.heading"), tables.table(t("score.heading"), head, rows, "words"))


def folds_of(view: View, model: Model) -> Array | None:
    """Each fold's RMSE; None on a table too small to fold."""
    rows = len(model.terms.y)
    if rows < 4:
        return None
    return fold_rmse(model.terms, min(view.settings.folds, rows), model.intercept, model.ridge)


def fold_table(view: View, model: Model, ours: Array | None) -> Html:
    if ours is None:
        return Html()
    t, theirs = view.t, sklearn_folds(model, len(ours))
    rows = [
        [t(f"table.{name}"), *(tables.cell(view, each) for each in (*scores, scores.mean()))]
        for name, scores in (("exact", ours), ("sklearn", theirs))
    ]
    head = ["RMSE", *(t("folds.fold", fold=i + 1) for i in range(len(ours))), t("folds.mean")]
    heading, text = t("folds.heading", count=len(ours)), t("folds.text", count=len(ours))
    return tables.section(heading, tag("p", text), tables.table(heading, head, rows))
