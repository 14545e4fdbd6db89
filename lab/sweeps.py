"""Exact polynomial fits along a range of degrees, or of ridge strengths."""

from dataclasses import dataclass, replace

import numpy as np

import core
from core import Array
from lab.memory import remembered
from lab.messages import Refusal
from lab.model import Model, model_for
from lab.settings import MOST_DEGREE, Settings
from lab.table import Table

RIDGES = tuple(float(f"{10.0 ** (step / 5):.2g}") for step in range(-30, 16))  # 1e-6 to 1,000
_FOLDS = 5


@dataclass(frozen=True)
class Sweep:
    """One fit for each of `values`; `chosen` is the position of the settings' own."""

    values: Array
    chosen: int
    linear: core.Linear  # (values, degree), with zeros for powers that a fit does not have
    weights: Array  # the same coefficients, standardised
    train_rmse: Array
    test_rmse: Array | None


def sweep(table: Table, settings: Settings) -> Sweep:
    """Vary the degree or λ, and hold the other still."""
    model = model_for(table, settings)
    if settings.sweep == "ridge":
        values = sorted({0.0, *RIDGES, settings.ridge})
        linear = core.solve(model.problem.summary, intercept=True, standardise=True, ridge=values)
        return _measured(model, values, values.index(settings.ridge), linear)

    widest = _widest(table, settings)
    degrees = range(1, len(widest.terms.names) + 1)
    summary = widest.problem.summary
    intercepts, coefs = np.zeros(len(degrees)), np.zeros((len(degrees), len(degrees)))
    for row, degree in enumerate(degrees):
        fit = core.solve(
            summary.of_first(degree), intercept=True, standardise=True, ridge=settings.ridge
        )
        intercepts[row], coefs[row, :degree] = fit.intercept, fit.coef
    chosen = min(settings.degree, len(degrees)) - 1
    return _measured(widest, list(degrees), chosen, core.Linear(intercepts, coefs))


def picked_ridge(table: Table, settings: Settings) -> float | None:
    """The λ that cross-validation on the training rows picks; None with too few of them."""
    model = model_for(table, replace(settings, ridge=0.0))
    return _picked(model) if len(model.train.y) >= 3 else None


@remembered
def _picked(model: Model) -> float:
    rows = len(model.train.y)
    parts = core.folds(rows, min(_FOLDS, rows))
    return RIDGES[int(core.ridge_errors(model.train.X, model.train.y, parts, RIDGES).argmin())]


def _widest(table: Table, settings: Settings) -> Model:
    """The model of the highest degree whose powers are small enough to compute with."""
    for degree in range(MOST_DEGREE, settings.degree, -1):
        try:
            return model_for(table, replace(settings, degree=degree, ridge=0.0))
        except Refusal:
            continue
    return model_for(table, settings)


def _measured(model: Model, values: list[float], chosen: int, linear: core.Linear) -> Sweep:
    summary, test = model.problem.summary, model.test_summary
    return Sweep(
        np.array(values, dtype=np.float64),
        chosen,
        linear,
        linear.coef * summary.deviations,
        np.sqrt(summary.mse(linear)),
        np.sqrt(test.mse(linear)) if test else None,
    )
