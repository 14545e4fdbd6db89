"""Exact polynomial fits along a range of degrees, or of ridge strengths."""

from dataclasses import dataclass, replace

import numpy as np

import core
from core import Array
from core.model import stacked
from lab.cache import cached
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
        fits = [core.solve(model.problem.summary, ridge=ridge) for ridge in values]
        return _measured(model, values, values.index(settings.ridge), stacked(fits))

    widest = _widest(table, settings)
    summary, degrees = widest.problem.summary, range(1, len(widest.terms.names) + 1)
    fits = [core.solve(summary.of_first(degree), ridge=settings.ridge) for degree in degrees]
    return _measured(widest, list(degrees), min(settings.degree, len(degrees)) - 1, stacked(fits))


def picked_ridge(table: Table, settings: Settings) -> float | None:
    """The λ that cross-validation on the training rows picks; None with too few of them."""
    model = model_for(table, replace(settings, ridge=0.0))
    return _picked(model) if len(model.train.y) >= 3 else None


@cached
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
    weights = linear.coef * model.problem.summary.deviations
    return Sweep(np.array(values, np.float64), chosen, linear, weights, *model.rmse(linear))
