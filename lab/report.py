"""The numbers of one run, as strict JSON values. `slopewalk fit --json` prints this."""

import math
from dataclasses import asdict
from typing import Any

from core import Scores
from lab.comparison import Comparison
from lab.experiment import Result
from lab.model import Fit
from lab.table import Table


def report(
    table: Table, result: Result, comparison: Comparison, notes: list[str]
) -> dict[str, Any]:
    model, run = result.model, result.run
    fits = {name: _fit(fit, model.terms.names) for name, fit in comparison.fits.items()}
    train, test = len(model.train.y), len(model.test.y)
    return {
        "columns": [column.name for column in table.columns],
        "target": model.terms.target,
        "notes": notes,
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
