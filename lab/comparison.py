"""Gradient descent, the exact answer and scikit-learn, side by side."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lab.experiment import Result
from lab.messages import Message
from lab.model import Fit, Model, exact_fit, mean_fit
from lab.referee import iterates, sklearn_fit


@dataclass(frozen=True)
class Comparison:
    """Fits by id (`descent`, `exact`, `sklearn`, `mean`), and one sentence on the largest gap."""

    model: Model
    fits: dict[str, Fit]
    gap: Message
    diverged: bool = False


def compare(
    model: Model, result: Result | None = None, referee: Callable[[], Fit] | None = None
) -> Comparison:
    """Set the fits of `model` beside each other, with descent's if there is a `result`.

    `referee` gives scikit-learn's fit, if that is being made elsewhere; it is asked last.
    """
    fits = {"descent": result.fit()} if result else {}
    exact, mean = exact_fit(model), mean_fit(model)
    fits |= {"exact": exact, "sklearn": referee() if referee else sklearn_fit(model), "mean": mean}
    if result and result.verdict != "diverged":
        return Comparison(model, fits, _gap(model, fits, "descent", result.verdict))
    gap = _gap(model, fits, "exact", "iterates" if iterates(model.train.X) else "conditioning")
    if result:
        return Comparison(model, fits, Message("gap.diverged", exact=gap), True)
    return Comparison(model, fits, gap)


def _gap(model: Model, fits: dict[str, Fit], ours: str, reason: str) -> Message:
    """The largest gap to scikit-learn, in coefficients or, if those are arbitrary, predictions."""
    mine, theirs = fits[ours].linear, fits["sklearn"].linear
    rounding = model.problem.rounding
    if model.dependent:
        gaps = np.abs(mine.predict(model.train.X) - theirs.predict(model.train.X))
        rounding, where = rounding[0], Message("gap.in_prediction")
    else:
        gaps = np.abs(mine.values - theirs.values)
        where = coefficient_name(model, int(gaps.argmax()))
    if (gaps <= rounding).all():
        reason = "rounding"
    return Message(
        f"gap.{ours}", gap=float(gaps.max()), where=where, why=Message(f"gap.why.{reason}")
    )


def coefficient_name(model: Model, position: int) -> Message:
    """What to call one of `Linear.values`."""
    if not position:
        return Message("gap.in_intercept")
    return Message("gap.in_coefficient", name=model.terms.names[position - 1])
