"""Gradient descent, the exact answer and scikit-learn, side by side."""

from dataclasses import dataclass

import numpy as np

from lab.experiment import Result
from lab.messages import Message
from lab.model import Fit, Model, exact_fit, mean_fit
from lab.referee import sklearn_fit

_ROUNDING = 1e-10  # a relative gap below this is arithmetic, not method


@dataclass(frozen=True)
class Comparison:
    """Fits by id (`descent`, `exact`, `sklearn`, `mean`), and one sentence on the largest gap."""

    model: Model
    fits: dict[str, Fit]
    gap: Message
    diverged: bool = False


def compare(model: Model, result: Result | None = None) -> Comparison:
    """Set the fits of `model` beside each other, with descent's if there is a `result`."""
    fits = {"exact": exact_fit(model), "sklearn": sklearn_fit(model), "mean": mean_fit(model)}
    if result is None:
        return Comparison(model, fits, _gap(model, fits, "exact", "conditioning"))
    fits = {"descent": result.fit(), **fits}
    if result.verdict == "diverged":
        return Comparison(model, fits, Message("gap.diverged", exact=compare(model).gap), True)
    return Comparison(model, fits, _gap(model, fits, "descent", result.verdict))


def _gap(model: Model, fits: dict[str, Fit], ours: str, reason: str) -> Message:
    """The largest gap to scikit-learn, in coefficients or, if those are arbitrary, predictions."""
    mine, theirs = fits[ours].linear, fits["sklearn"].linear
    where: Message
    if model.dependent:
        expected = theirs.predict(model.train.X)
        gaps = np.abs(mine.predict(model.train.X) - expected)
        where = Message("gap.in_prediction")
    else:
        expected = np.append(theirs.intercept, theirs.coef)
        gaps = np.abs(np.append(mine.intercept, mine.coef) - expected)
        worst = int(gaps.argmax())
        name = model.terms.names[worst - 1] if worst else ""
        where = Message("gap.in_coefficient", name=name) if worst else Message("gap.in_intercept")
    if gaps.max() <= _ROUNDING * max(np.abs(expected).max(), np.abs(model.train.y).max()):
        reason = "rounding"
    return Message(
        f"gap.{ours}", gap=float(gaps.max()), where=where, why=Message(f"gap.why.{reason}")
    )
