"""Gradient descent, the exact answer and scikit-learn, side by side."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core import Array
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
    referees = "iterates" if iterates(model.train.X) else "conditioning"
    if result and result.verdict != "diverged":
        # Descent is not to blame for a gap that the exact answer has too.
        own, shared = (_gaps(model, exact, fits[name]).max() for name in ("descent", "sklearn"))
        why = result.verdict if own >= shared else referees
        return Comparison(model, fits, _gap(model, fits, "descent", why))
    gap = _gap(model, fits, "exact", referees)
    if result:
        return Comparison(model, fits, Message("gap.diverged", exact=gap), True)
    return Comparison(model, fits, gap)


def _gap(model: Model, fits: dict[str, Fit], ours: str, reason: str) -> Message:
    """The largest gap to scikit-learn, where it is, and why."""
    gaps, rounding = _gaps(model, fits[ours], fits["sklearn"]), model.problem.rounding
    if not gaps.any():
        return Message(f"gap.none.{ours}")
    if model.dependent:
        rounding, where = rounding[0], Message("gap.in_prediction")
    else:
        where = coefficient_name(model, int(gaps.argmax()))
    if (gaps <= rounding).all():
        reason = "rounding"
    return Message(
        f"gap.{ours}", gap=float(gaps.max()), where=where, why=Message(f"gap.why.{reason}")
    )


def _gaps(model: Model, one: Fit, other: Fit) -> Array:
    """Between their coefficients or, if those are arbitrary, their predictions."""
    if model.dependent:
        return np.abs(one.linear.predict(model.train.X) - other.linear.predict(model.train.X))
    return np.abs(one.linear.values - other.linear.values)


def coefficient_name(model: Model, position: int) -> Message:
    """What to call one of `Linear.values`."""
    if not position:
        return Message("gap.in_intercept")
    return Message("gap.in_coefficient", name=model.terms.names[position - 1])
