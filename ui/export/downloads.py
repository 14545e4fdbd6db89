"""The files in which a lesson's run can be taken away, for `Shown.downloads`."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from lab.curves import CurveResult
from lab.experiment import Result
from lab.exports import code, sheets
from lab.model import Model
from lab.settings import Settings
from ui.lesson import Downloads
from ui.words import section


def of_curve(result: CurveResult) -> Downloads:
    program = partial(code.for_curve, result)
    return {**_program(program), "history.csv": partial(sheets.curve_history, result)}


def of_model(
    settings: Settings, model: Model, runs: Sequence[Result] = (), folds: bool = False
) -> Downloads:
    files = _program(partial(code.for_model, model, runs, settings, folds, _advice()))
    if runs:
        files["history.csv"] = partial(sheets.history, runs)
    return files | {
        "coefficients.csv": partial(sheets.coefficients, model, runs),
        "predictions.csv": partial(sheets.predictions, model, runs),
    }


@cache
def _advice() -> dict[str, str]:
    """The words of /write, as plain text. A notebook is in English, and has no tab of values."""
    mistakes = section("en", "write.mistake")
    return {
        name: text.replace("**", "").replace("Open Values", "Print the values")
        for name, text in mistakes.items()
    }


def _program(make: Callable[[], code.Program]) -> dict[str, Callable[[], bytes]]:
    return {
        "run.py": lambda: make().script().encode(),
        "run.ipynb": lambda: make().notebook().encode(),
    }
