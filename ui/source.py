"""Which functions of `core` a run goes through, for "Show the code"."""

from collections.abc import Callable, Sequence
from typing import Any

import core
from core.model import slope_on_rows
from lab.experiment import Result


def descent_code(results: Sequence[Result]) -> list[Callable[..., Any]]:
    """The loop, each update rule that it calls, and each gradient."""
    methods, rows = [result.plan.method for result in results], len(results[0].model.train.y)
    rules = [type(method.rule) for method in methods]
    gradients = [slope_on_rows if each.noisy(rows) else core.Problem.gradient for each in methods]
    return list(dict.fromkeys([core.walk, *rules, *gradients]))
