"""The scores of a run at steps along its way."""

from collections.abc import Collection

import numpy as np

from core import Array, Linear, Rows
from core.checks import may_overflow
from lab.cache import cached
from lab.experiment import Result
from lab.model import Fit, Model, Part, scored

_MOST_PREDICTIONS = 400_000  # steps × rows: about two milliseconds
_PATIENT = 50  # times as many, for a page that cannot ask for a missing step


def affordable(model: Model, steps: Rows, asked: int | None, *, patient: bool) -> Rows:
    """Every step if the table is small. Else as many as can be had: the ends, and `asked`."""
    each = len(model.terms.y) * (1 + len(model.terms.names) // 16)
    most = _MOST_PREDICTIONS * (_PATIENT if patient else 1) // each
    if len(steps) <= most:
        return steps
    spread = steps[np.linspace(0, len(steps) - 1, max(most, 2)).astype(np.intp)]
    return np.union1d(spread, steps[steps == asked])


def scores_along(result: Result, steps: Rows, end: Fit, metrics: Collection[str]) -> list[Array]:
    """Each metric at each step, for the training rows and then any test rows; NaN for None.

    On a large table the two ends may be all there is, and those are known already.
    """
    model, found = result.model, []
    ends = _at_start(model, result.plan.start), end
    for name, part in (("train", model.train), ("test", model.test)):
        if len(part.y):
            between = _scores(part, result.lines(steps[1:-1]), metrics) if len(steps) > 2 else {}
            for metric in metrics:
                outer = [getattr(getattr(fit, name), metric, None) for fit in ends]
                values = np.insert(np.array(outer, np.float64), 1, between.get(metric, ()))
                found.append(values[-len(steps) :])  # one, if it took no step
    return found


@cached
def _at_start(model: Model, start: tuple[float, ...] | None) -> Fit:
    return scored(model, model.problem.scaling.to_model(model.problem.as_start(start)))


@may_overflow
def _scores(part: Part, lines: Linear, metrics: Collection[str]) -> dict[str, Array]:
    """`core.score` for many models at once."""
    predicted, y, scores = lines.predict(part.X), part.y, {}
    if "msle" in metrics:
        logs = [np.log1p(np.where(each > -1, each, np.nan)) for each in (predicted, y)]
        scores["msle"] = ((logs[0] - logs[1]) ** 2).mean(axis=1)
    errors = np.subtract(predicted, y, out=predicted)  # in place: fresh memory is most of the cost
    mse = np.einsum("ij,ij->i", errors, errors) / len(y)
    r2 = 1 - mse / y.var() if y.min() < y.max() else np.full_like(mse, np.nan)
    mae = np.abs(errors, out=errors).mean(axis=1)
    return scores | {"mae": mae, "rmse": np.sqrt(mse), "r2": r2, "mse": mse}
