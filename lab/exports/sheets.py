"""A run as CSV files that Excel opens properly."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

import numpy as np

from core import Linear
from lab.curves import CurveResult
from lab.experiment import Result
from lab.model import Model
from lab.referee import sklearn_fit

Cell = str | float
# Where Excel splits on semicolons or tabs, our line is one long cell to it, and a quotation mark
# in the middle of a cell protects nothing. So these may not be in a name at all.
_SEPARATORS = str.maketrans(";\t\r\n", "；   ")


def history(results: Sequence[Result]) -> bytes:
    """Every step of every run, with the coefficients in original units."""
    names = results[0].model.terms.names
    rows: list[Sequence[Cell]] = []
    for result in results:
        run, method = result.run, result.plan.method_id
        numbers = np.column_stack([run.loss, result.lines(np.arange(run.steps + 1)).values])
        rows += ([method, run.rate, step, *each] for step, each in enumerate(numbers.tolist()))
    return _csv(["method", "rate", "step", "loss", "intercept", *names], rows)


def curve_history(result: CurveResult) -> bytes:
    run = result.run
    numbers = np.column_stack([run.x, run.height, run.slope]).tolist()
    rows = ([step, *each] for step, each in enumerate(numbers))
    return _csv(["step", "x", "f(x)", "slope"], rows)


def coefficients(model: Model, results: Sequence[Result]) -> bytes:
    fits = _fits(model, results)
    columns = (fit.values.tolist() for fit in fits.values())
    return _csv(["term", *fits], zip(["intercept", *model.terms.names], *columns, strict=True))


def predictions(model: Model, results: Sequence[Result]) -> bytes:
    """One line for each row that was used, numbered as in the table."""
    fits, terms = _fits(model, results), model.terms
    parts = np.where(np.isin(np.arange(len(terms.y)), model.test.rows), "test", "train").tolist()
    columns = [fit.predict(terms.X).tolist() for fit in fits.values()]
    rows = zip((terms.kept + 1).tolist(), parts, terms.y.tolist(), *columns, strict=True)
    return _csv(["row", "set", terms.target, *fits], rows)


def _fits(model: Model, results: Sequence[Result]) -> dict[str, Linear]:
    def name(result: Result) -> str:
        return "descent" if len(results) == 1 else f"{result.plan.method_id} {result.run.rate}"

    descents = {name(result): result.lines(-1) for result in results}
    return descents | {"exact": model.problem.exact, "sklearn": sklearn_fit(model).linear}


def _csv(head: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, head))
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses a code page


def _inert(cell: Cell) -> Cell:
    """Text stays in one cell, with the apostrophe that says "text" if it looks like a formula."""
    if isinstance(cell, str):
        text = cell.translate(_SEPARATORS)
        return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
    return cell if math.isfinite(cell) else ""
