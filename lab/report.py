"""The numbers of one run, as strict JSON values. `slopewalk fit --json` prints this."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from core import Scores
from lab.comparison import compare
from lab.experiment import Result
from lab.messages import Message
from lab.model import Fit, Model
from lab.settings import Settings
from lab.table import Table
from lab.terms import left_out_notes


def model_notes(table: Table, settings: Settings, model: Model) -> list[Message]:
    """What was dropped or assumed between the file and the model."""
    return [*table.notes, *left_out_notes(table, settings), *model.notes]


def all_notes(table: Table, settings: Settings, result: Result) -> list[Message]:
    """The same, and what was chosen for the run."""
    chose = settings.method is None and result.plan.method_id == "momentum"
    return model_notes(table, settings, result.model) + [Message("verdict.chose_momentum")] * chose


def report(
    table: Table, settings: Settings, result: Result, say: Callable[[Message], str]
) -> dict[str, Any]:
    model, run = result.model, result.run
    fits = {name: _fit(fit, model.terms.names) for name, fit in compare(model, result).fits.items()}
    train, test = len(model.train.y), len(model.test.y)
    return {
        "columns": [column.name for column in table.columns],
        "target": model.terms.target,
        "notes": [say(note) for note in all_notes(table, settings, result)],
        "rows": {"read": table.rows, "used": train + test, "train": train, "test": test},
        "descent": fits["descent"]
        | {
            "verdict": result.verdict,
            "method": result.plan.method_id,
            "steps": run.steps,
            "loss": _strict(run.loss[-1]),
            "rate": run.rate,
            "rate_limit": _strict(result.limit),
        },
        "exact": fits["exact"],
        "sklearn": fits["sklearn"],
    }


def _fit(fit: Fit, names: tuple[str, ...]) -> dict[str, Any]:
    return {
        "intercept": _strict(float(fit.linear.intercept)),
        "coef": {name: _strict(value) for name, value in zip(names, fit.linear.coef, strict=True)},
        "train": _scores(fit.train),
        "test": _scores(fit.test),
    }


def _scores(scores: Scores | None) -> dict[str, float | None] | None:
    return {name: _strict(value) for name, value in asdict(scores).items()} if scores else None


def _strict(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None
