"""One run as text or JSON, for `slopewalk fit`."""

import json
import unicodedata
from collections.abc import Sequence

from lab.comparison import Comparison
from lab.experiment import Result
from lab.notes import all_notes
from lab.report import report
from ui.charts.verdicts import explanation
from ui.tables import METRICS
from ui.view import View
from ui.words.numbers import number


def as_json(view: View, result: Result, comparison: Comparison) -> str:
    notes = list(map(view.t.say, all_notes(view.table, view.settings, result)))
    if result.verdict != "converged":
        notes.append(explanation(view, result).text)
    numbers = report(view.table, result, comparison, notes)
    return json.dumps(numbers, indent=2, ensure_ascii=False, allow_nan=False)


def readable(view: View, result: Result, comparison: Comparison) -> str:
    t, model, plan = view.t, result.model, result.plan
    verdict = explanation(view, result)
    names = [name for name in comparison.fits if not (name == "descent" and comparison.diverged)]
    fits = [comparison.fits[name] for name in names]

    def line(label: str, values: Sequence[float | None]) -> list[str]:
        cells = (t("not_defined") if each is None else number(each, digits=6) for each in values)
        return [label, *cells]

    notes = map(t.say, all_notes(view.table, view.settings, result))
    rows = [["", *(t(f"table.{name}") for name in names)]]
    for part in ("train", "test") if len(model.test.y) else ("train",):
        for metric, label in METRICS.items():
            scores = [getattr(getattr(fit, part), metric, None) for fit in fits]
            rounded = [(each and round(each, 14)) or each for each in scores]
            rows.append(line(f"{t(part)} {label}", rounded))
    rows.append([""] * len(rows[0]))
    for i, name in enumerate((t("table.intercept"), *model.terms.names)):
        rows.append(line(name, [fit.linear.values[i] for fit in fits]))
    sizes = {"train": len(model.train.y), "test": len(model.test.y)}
    numbers = {"rate": plan.rate, "limit": result.limit, "loss": result.run.loss[-1]}
    method = t(f"option.method.{plan.method_id}")
    about = [
        t("command.model", target=model.terms.target, terms=len(model.terms.names), **sizes),
        t("command.run", method=method, steps=result.run.steps, **numbers),
        t.sentences(verdict.heading, verdict.text),
    ]
    remarks = [t.say(comparison.gap), *(f"- {note}" for note in notes if note not in verdict.text)]
    return printable("\n".join([*about, "", *_aligned(rows), "", *remarks]))


def printable(text: str) -> str:
    """Without control characters, with which a column's name could drive the terminal."""
    return "".join("?" if unicodedata.category(c) == "Cc" and c != "\n" else c for c in text)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *cells in rows:
        right = (" " * (w - _width(each)) + each for each, w in zip(cells, widths[1:], strict=True))
        lines.append("  ".join([name + " " * (widths[0] - _width(name)), *right]).rstrip())
    return lines


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
