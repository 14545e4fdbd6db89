"""A run as a short NumPy program, which needs no Slopewalk.

The pieces are in `program.txt`. Users' text enters them only through `repr`.
"""

import json
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template

import numpy as np

import core
from core.formula import as_python
from lab.curves import CurveResult
from lab.evaluation import spread_of
from lab.experiment import Result
from lab.model import Model


@dataclass(frozen=True)
class Program:
    about: str
    imports: str
    data: str  # the statement that holds the rows, if there are any
    cells: list[str]

    def script(self) -> str:
        """The code first, where it is read; the rows at the end."""
        body = "\n\n".join(self.cells)
        if self.data:
            body = f"def main():\n{textwrap.indent(body, '    ')}\n\n\n{self.data}\n\nmain()"
        return f'"""{self.about}"""\n\n{self.imports}\n\n\n{body}\n'

    def notebook(self) -> str:
        cells: list[dict[str, object]] = [
            {"cell_type": "markdown", "metadata": {}, "source": self.about}
        ]
        for source in filter(None, (self.imports, self.data, *self.cells)):
            metadata = {"jupyter": {"source_hidden": True}} if source == self.data else {}
            cells.append(
                {
                    "cell_type": "code",
                    "metadata": metadata,
                    "source": source,
                    "outputs": [],
                    "execution_count": None,
                }
            )
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        book = {
            "nbformat": 4,
            "nbformat_minor": 4,
            "metadata": {"kernelspec": kernel},
            "cells": cells,
        }
        return json.dumps(book, indent=1)


def for_curve(result: CurveResult, tol: float) -> Program:
    cell = _piece(
        "curve",
        formula=as_python(result.formula),
        start=float(result.run.x[0]),
        rate=result.rate,
        steps=result.run.steps if result.run.stop == "overflow" else result.steps,
        tol=tol,
    )
    return Program(_piece("curve_about"), "import numpy as np", "", [cell])


def for_model(
    model: Model,
    results: Sequence[Result],
    seed: int,
    line: tuple[float, ...] | None = None,
    folds: int | None = None,
) -> Program:
    """With descent if there are `results`, a hand-drawn `line`, and cross-validation."""
    terms, test_rows = model.terms, len(model.test.y)
    load, stored = _piece("load", names=repr(list(terms.names)), target=repr(terms.target)), terms.X
    if isinstance(stored, core.Indicators):
        load, stored = f"{load}\n{_piece('levels', levels=list(stored.levels))}", stored.stored
    cutoff = float(f"{model.problem.dependence.cutoff:.2g}")
    cells = [
        load,
        _piece("split", seed=seed, test_rows=test_rows) if test_rows else _piece("no_split"),
        _piece(
            "design",
            centre="X[train].mean(axis=0)" if model.standardise and model.intercept else "0",
            spread=_piece("spread") if model.standardise else "np.ones(X.shape[1])",
            first=int(model.intercept),
            ridge=model.ridge,
        ),
        _piece("report"),
        _piece("exact", cutoff=cutoff if model.dependent and model.standardise else None),
        *_descents(results),
        *([_piece("line", line=repr(tuple(line)))] if line else []),
        *([_referee(model, cutoff)] if terms.names else []),
    ]
    if folds and terms.names and len(terms.y) >= 4:
        cells.append(_piece("folds", folds=min(folds, len(terms.y))))
        if test_rows:
            cells.append(
                _piece("splits", count=len(spread_of(model).test_rmse), test_rows=test_rows)
            )
    rows = "\n".join(
        ",".join(map(_short, row.tolist())) for row in np.column_stack([stored, terms.y])
    )
    return Program(_piece("about"), _piece("imports"), f'DATA = """\\\n{rows}\n"""', cells)


def _descents(results: Sequence[Result]) -> list[str]:
    cells = []
    for method in dict.fromkeys(result.plan.method for result in results):
        first, *_ = group = [result for result in results if result.plan.method == method]
        plan, rule = first.plan, method.rule
        noisy = method.noisy(len(first.model.train.y))
        name = type(rule).__name__.lower()
        cells.append(
            _piece(
                "descent",
                method=plan.method_id,
                start=f"np.array({list(plan.start)})" if plan.start else "np.zeros(Z.shape[1])",
                memory=_piece(f"{name}_memory") + _piece("shuffler", seed=method.seed) * noisy,
                gradient=_piece("batch", size=method.batch) if noisy else _piece("all_rows"),
                move=_piece(name, beta=rule.beta if isinstance(rule, core.Momentum) else None),
                stop=_piece("stop", tol=plan.tol) if plan.tol else "",
                # A run that overflowed was cut short, and its last finite step is what was shown.
                runs=[
                    (each.run.rate, each.run.steps if each.run.stop == "overflow" else plan.steps)
                    for each in group
                ],
            )
        )
    return [re.sub(r"\n\s*\n(?= +\S)", "\n", cell) for cell in cells]


def _referee(model: Model, cutoff: float) -> str:
    if model.ridge:
        scaler = f"StandardScaler(with_mean={model.intercept}, with_std={model.standardise})"
        regression = f'Ridge(alpha={model.ridge!r}, fit_intercept={model.intercept}, solver="svd")'
    else:
        scaler = f"StandardScaler(with_mean={model.intercept})"
        regression = f"LinearRegression(fit_intercept={model.intercept}, tol={cutoff})"
    return _piece("sklearn", scaler=scaler, regression=regression)


def _short(value: float) -> str:
    return repr(value).removesuffix(".0")


def _piece(name: str, /, **values: object) -> str:
    return _pieces()[name].substitute(values)


@cache
def _pieces() -> dict[str, Template]:
    text = Path(__file__).with_name("program.txt").read_text("utf-8")
    _, *parts = re.split(r"(?m)^#### (\w+)\n", text)
    return {
        name: Template(piece.rstrip("\n"))
        for name, piece in zip(parts[::2], parts[1::2], strict=True)
    }
