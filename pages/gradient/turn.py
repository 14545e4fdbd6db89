"""The table with its cells left empty, for the learner to work one step."""

from dataclasses import replace
from decimal import Decimal

import numpy as np

from lab.experiment import Result
from lab.kinds import Number
from lab.messages import Refusal
from lab.working import working
from lab.worksheet import COLUMNS, SHOW, Cell, checked, worksheet
from pages.gradient import charts, table
from ui.lesson import Values
from ui.scene import Panel, Tone
from ui.scene.figures import sheet
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import Html, tag
from ui.words.numbers import number

_USUAL_STEP = 2  # the first is the worked example
_TONES: dict[str, Tone] = {
    "empty": "plain", "shown": "plain", "right": "good", "follows": "wait", "close": "wait",
}  # fmt: skip


class Turn:
    """The setting `worked` holds an entry for each cell that is filled in, and one for the step."""

    def __init__(self, view: View, result: Result) -> None:
        self.view, self.model, run = view, result.model, result.run
        self.typed = dict(each.partition("=")[::2] for each in view.settings.worked)
        self.last = max(run.steps, 1)
        try:
            wanted = Number(-1e9, 1e9, whole=True).read([self.typed.get("step", "")])
        except Refusal:
            wanted = _USUAL_STEP
        self.step = min(max(wanted, 1), self.last)
        self.sheet = worksheet(self.model.problem, run.theta[self.step - 1], run.rate)
        self.verdicts = checked(self.sheet, self.typed)
        self.done = set(self.verdicts.values()) <= {"right", "shown"}

    def facts(self) -> Values:
        own = sum(each == "right" for each in self.verdicts.values())
        return {"done": int(self.done), "own": own, "cells": len(self.verdicts)}

    def panels(self) -> list[Panel]:
        t, writer = self.view.t, Writer(self.view.t)
        content = writer.markup(self._form(writer), self._replies(writer))
        return [sheet("turn", t("chart.turn"), content, 1.7), self._line()]

    def _line(self) -> Panel:
        """Where the step leads is drawn only once it has been worked."""
        theta = np.array([self.sheet.theta], np.float64)
        work, more = working(self.model.problem, theta, float(self.sheet.rate)), []
        if self.done:
            moved = charts.line_at(self.model, work.after, "good")
            more = [replace(moved, label=self.view.t("gradient.after"), side="above left", at=0.8)]
        return charts.line_panel(self.view, self.model, work, *more)

    def _form(self, writer: Writer) -> Html:
        """It says nothing of what was typed, so the player keeps its fields while they are used."""
        view, t, given = self.view, self.view.t, self.sheet
        rows = [
            tag("tr", table.cells([*map(_written, point), *self._fields(row)]), data_row=row)
            for row, point in enumerate(zip(given.x, given.y, strict=True))
        ]
        if unlisted := given.count - len(given.x):
            rows.append(table.rest_row(view, unlisted, map(_written, given.rest)))
        means, thetas = ([self._field(Cell(k, i)) for i in (0, 1)] for k in ("mean", "theta"))
        foot = [
            table.total_row(table.mean_label(view, writer, given.count), means),
            table.total_row(writer.words(t.get("gradient.new_thetas")), thetas),
        ]
        values = dict(zip("abc", map(float, (*given.theta, given.rate)), strict=True))
        formulas = r"\theta_0 = \val{a}", r"\theta_1 = \val{b}", r"\alpha = \val{c}"
        heading = [writer.maths(each, values) for each in formulas]
        if not view.settings.stop:  # a stop's words speak of one step
            step = tag("input.sw-box", data_key="step", value=self.step, data_alone="", maxlength=7)
            label = t.around("gradient.step", {"step": step}, last=self.last)
            heading.insert(0, tag("label", label))
        return tag(
            "div",
            tag("p.sw-given", heading),
            table.grid(view, writer, rows, foot),
            table.z_note(view, writer),
            tag("p.sw-buttons", self._buttons()),
            data_setting="worked",
            data_entries="",
        )

    def _buttons(self) -> list[Html]:
        t, steps = self.view.t, {"clear": self.step}
        if self.step < self.last and not self.view.settings.stop:
            steps["next_step"] = self.step + 1
        return [tag("button.sw-button", t("gradient.show"), value=SHOW, data_fills="")] + [
            tag(
                "button.sw-button",
                t(f"gradient.{label}"),
                data_key="step",
                value=step,
                data_alone="",
            )
            for label, step in steps.items()
        ]

    def _fields(self, row: int) -> list[Html]:
        return [self._field(Cell(kind, row)) for kind in COLUMNS]

    def _field(self, cell: Cell) -> Html:
        field = tag(
            "input.sw-box", data_key=cell.key, aria_label=self._name(cell), maxlength=24,
            autocomplete="off", spellcheck="false", enterkeyhint="next",
        )  # fmt: skip
        return tag("span.sw-cell", field)

    def _replies(self, writer: Writer) -> Html:
        """One for each cell, and one for the whole sheet."""
        t, x, replies = self.view.t, writer.maths(table.feature_symbol(self.view)), []
        for cell, verdict in self.verdicts.items():
            answer = _written(self.sheet.answers[cell])
            values = {"x": x, "count": self.sheet.count}
            values["working"] = f"{self._working(cell)} = {answer}"
            key = f"how.{cell.kind}" if verdict == "empty" else f"reply.{verdict}"
            words = [writer.words(t.get(f"gradient.{key}"), values)]
            if verdict == "wrong":
                words.append(writer.words(t.get(f"gradient.how.{cell.kind}"), values))
            text = answer if verdict == "shown" else self.typed.get(cell.key, "")
            name = tag("strong", t("gradient.about", cell=self._name(cell)))
            tone = _TONES.get(verdict, "bad")
            replies.append(tag("p", name, words, data_for=cell.key, data_text=text, data_tone=tone))
        whole = t("gradient.done", **self.facts()) if self.done else t("gradient.begin")
        summary = tag("p", whole, data_tone="good" if self.done else "plain")
        return tag("div.sw-replies", replies, summary)

    def _name(self, cell: Cell) -> str:
        t, x = self.view.t, table.feature_symbol(self.view)
        if cell.kind in COLUMNS:
            return t(f"gradient.cell.{cell.kind}", row=cell.place + 1, x=x)
        return t(f"gradient.cell.{cell.key}", x=x)

    def _working(self, cell: Cell) -> str:
        """The sum that gives a cell's answer."""
        given, at = self.sheet, cell.place

        def answer(kind: str) -> Decimal:
            return given.answers[Cell(kind, at)]

        match cell.kind:
            case "prediction":
                return _sum("{} + {} × {}", *given.theta, given.x[at])
            case "error":
                return _sum("{} − {}", answer("prediction"), given.y[at])
            case "product":
                return _sum("{} × {}", answer("error"), given.x[at])
            case "mean":
                total = given.outcomes(cell, given.answers)["sum"]
                return f"{_written(total)} ÷ {given.count:,}"
        return _sum("{} − {} × {}", given.theta[at], given.rate, answer("mean"))


def _sum(pattern: str, first: Decimal, *others: Decimal) -> str:
    bracketed = (f"({_written(each)})" if each < 0 else _written(each) for each in others)
    return pattern.format(_written(first), *bracketed)


def _written(value: Decimal) -> str:
    return number(float(value), digits=6)
