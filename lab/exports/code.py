"""A run as a short NumPy program, which needs no Slopewalk.

The pieces are in `program.txt`. Users' text enters them only through `repr`.
"""

import inspect
import json
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

import core
from core.formula import as_python
from core.rules import batches
from lab import referee
from lab.curves import CurveResult
from lab.evaluation import spread_of
from lab.experiment import Result
from lab.model import Model
from lab.settings import Settings
from lab.writing import mistakes

_EXERCISE_STEPS = 2000  # the most that a learner's own loop is asked for


@dataclass(frozen=True)
class Cell:
    """Of a notebook."""

    source: str
    prose: bool = False
    folded: bool = False

    def as_json(self) -> dict[str, object]:
        metadata = {"jupyter": {"source_hidden": True}} if self.folded else {}
        cell: dict[str, object] = {"metadata": metadata, "source": self.source}
        if self.prose:
            return {"cell_type": "markdown", **cell}
        return {"cell_type": "code", "outputs": [], "execution_count": None, **cell}


@dataclass(frozen=True)
class Program:
    about: str
    imports: str
    data: str  # the statement that holds the rows, if there are any
    cells: list[str]
    exercise: list[Cell] = field(default_factory=list)  # for the notebook alone
    ready: int = 0  # how many of `cells` the exercise needs

    def script(self) -> str:
        """The code first, where it is read; the rows at the end."""
        body = "\n\n".join(self.cells)
        if self.data:
            body = f"def main():\n{textwrap.indent(body, '    ')}\n\n\n{self.data}\n\nmain()"
        return f'"""{self.about}"""\n\n{self.imports}\n\n\n{body}\n'

    def notebook(self) -> str:
        """The exercise comes as soon as its data are ready, and the worked solution after it."""
        worked = [Cell(source) for source in self.cells]
        worked[self.ready : self.ready] = self.exercise
        opening = Cell(self.about, prose=True), Cell(self.imports), Cell(self.data, folded=True)
        cells = [cell.as_json() for cell in (*opening, *worked) if cell.source]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        book = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
        return json.dumps({**book, "cells": cells}, indent=1, ensure_ascii=False)


def for_curve(result: CurveResult) -> Program:
    run, formula = result.run, as_python(result.formula)
    start, steps = float(run.x[0]), run.steps if run.stop == "overflow" else result.steps
    cells = [
        _piece("curve", formula=formula),
        _piece("curve_descent", start=start, rate=run.rate, steps=steps, tol=result.tol),
    ]
    taken = max(min(run.steps, _EXERCISE_STEPS), 1)
    exercise = [
        Cell(_piece("curve_task"), prose=True),
        Cell(_piece("curve_blanks")),
        Cell(_piece("curve_check", start=start, rate=run.rate, steps=taken)),
        Cell(_piece("plots", plots=textwrap.indent(_piece("curve_plots"), "    "))),
        Cell(_piece("solution"), prose=True),
    ]
    return Program(_piece("curve_about"), "import numpy as np", "", cells, exercise, 1)


def for_model(
    model: Model,
    results: Sequence[Result],
    settings: Settings,
    folds: bool,
    advice: Mapping[str, str],
) -> Program:
    """With descent if there are `results`, any line drawn by hand, and cross-validation.

    `advice` is what the exercise says of each mistake.
    """
    seed, line = settings.seed, settings.line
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
    ]
    ready, exercise = len(cells), _exercise(results, advice) if results else []
    cells += [
        _piece("report"),
        _piece("exact", cutoff=cutoff if model.dependent and model.standardise else None),
    ]
    if results:
        cells += _descents(results)
    if line:
        cells.append(_piece("line", line=repr(tuple(line))))
    if terms.names:
        options = referee.options_for(model)._replace(tol=cutoff)._asdict()
        arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
        cells += [source_of(referee.pipeline), _piece("sklearn", options=arguments)]
    if folds and terms.names and len(terms.y) >= 4:
        cells.append(_piece("folds", folds=min(settings.folds, len(terms.y))))
        if test_rows:
            count = len(spread_of(model).test_rmse)
            cells.append(_piece("splits", count=count, test_rows=test_rows))
    table = np.column_stack([stored, terms.y])
    rows = "\n".join(",".join(repr(x).removesuffix(".0") for x in row.tolist()) for row in table)
    data = f'DATA = """\\\n{rows}\n"""'
    return Program(_piece("about"), _piece("imports"), data, cells, exercise, ready)


@cache
def source_of(definition: Any) -> str:
    """The text of a function, a class or a module."""
    return textwrap.dedent(inspect.getsource(definition)).rstrip()


def _exercise(results: Sequence[Result], advice: Mapping[str, str]) -> list[Cell]:
    """Plain descent: at the run's own rate if that is what it was, and else at a safe one."""
    plan, problem = results[0].plan, results[0].model.problem
    own = len(results) == 1 and plan.method_id == "gd"
    rate = plan.rate if own else core.round_to(1 / problem.curvatures[0], 1)
    said = "".join(f"    {name!r}: {text!r},\n" for name, text in sorted(advice.items()))
    checker = f"{source_of(mistakes)}\n\n\n{_piece('checker', advice=said)}"
    start, steps = _start(plan.start), min(plan.steps, _EXERCISE_STEPS)
    return [
        Cell(_piece("task"), prose=True),
        Cell(_piece("blanks")),
        Cell(checker, folded=True),
        Cell(_piece("check", start=start, rate=rate, steps=steps)),
        Cell(_piece("plots", plots=textwrap.indent(_piece("model_plots"), "    "))),
        Cell(f"{_piece('solution')}\n\n{_piece('answer')}", prose=True),
    ]


def _start(start: Sequence[float] | None) -> str:
    return f"np.array({list(start)})" if start else "np.zeros(Z.shape[1])"


def _descents(results: Sequence[Result]) -> list[str]:
    needed: list[Any] = [core.SquaredError]
    runs = []
    for result in results:
        plan, method, run = result.plan, result.plan.method, result.run
        # A run that overflowed was cut short, and its last finite step is what was shown.
        steps = run.steps if run.stop == "overflow" else plan.steps
        needed.append(type(method.rule))
        rows = f"[train] * {steps}"
        if method.noisy(len(result.model.train.y)):
            needed.append(batches)
            rows = f"train[batches(n, {method.batch}, {steps}, seed={method.seed})]"
        runs.append(
            _piece("run", method=plan.method_id, rate=run.rate, rule=method.rule, rows=rows)
        )
    start = _start(plan.start)
    loop = _piece("descent", start=start, tol=plan.tol, runs="\n".join(runs))
    cells = [*map(source_of, dict.fromkeys(needed)), loop]
    if len(results) > 1:
        cells.append(_piece("standings", start=start))
    return cells


def _piece(name: str, /, **values: object) -> str:
    return Template(_pieces()[name].rstrip("\n")).substitute(values)


@cache
def _pieces() -> dict[str, str]:
    text = Path(__file__).with_name("program.txt").read_text("utf-8")
    return dict(re.findall(r"(?ms)^#### (\w+)\n(.*?)(?=^####|\Z)", text))
