"""The scores of a run at steps along its way, all at once."""

from collections.abc import Collection

import numpy as np

from core import Array, Linear, Rows
from core.checks import may_overflow
from lab.model import Model, Part

_MOST_PRODUCTS = 5_000_000  # steps × rows × terms: a few milliseconds


def affordable(model: Model, steps: Rows, asked: int | None) -> Rows:
    """Every step if the table is small. Else as many as can be had, the last and `asked` too."""
    most = _MOST_PRODUCTS // (len(model.terms.y) * (len(model.terms.names) + 4))
    if len(steps) <= most:
        return steps
    spread = steps[np.linspace(0, len(steps) - 1, max(most, 2)).astype(np.intp)]
    return np.union1d(spread, steps[steps == asked])


@may_overflow
def scores_along(part: Part, lines: Linear, metrics: Collection[str]) -> dict[str, Array]:
    """`core.score` for each of many models; NaN where that has None."""
    predicted, y, scores = lines.predict(part.X), part.y, {}
    if "msle" in metrics:
        logs = [np.log1p(np.where(each > -1, each, np.nan)) for each in (predicted, y)]
        scores["msle"] = ((logs[0] - logs[1]) ** 2).mean(axis=1)
    errors = np.subtract(predicted, y, out=predicted)  # in place: fresh memory is most of the cost
    mse = np.einsum("ij,ij->i", errors, errors) / len(y)
    r2 = 1 - mse / y.var() if y.min() < y.max() else np.full_like(mse, np.nan)
    mae = np.abs(errors, out=errors).mean(axis=1)
    return scores | {"mae": mae, "rmse": np.sqrt(mse), "r2": r2.round(12), "mse": mse}
