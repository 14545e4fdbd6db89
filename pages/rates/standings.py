"""Who is in a race, and who won it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import core
from lab.experiment import Result
from ui import tables
from ui.scene import Banner, Tone
from ui.scene.controls import action
from ui.view import View
from ui.words.markup import Html, tag
from ui.words.numbers import number


@dataclass(frozen=True)
class Lane:
    result: Result
    name: str
    role: str


def lanes(view: View, results: Sequence[Result]) -> list[Lane]:
    """Each run with its name, and its place on the ordered scale of colours."""

    def name(result: Result) -> str:
        if view.settings.race == "methods":
            return view.t(f"option.method.{result.plan.method_id}")
        return f"α = {number(result.run.rate)}"

    last = max(len(results) - 1, 1)
    return [Lane(each, name(each), f"scale:{100 * i // last}") for i, each in enumerate(results)]


def winner(results: Sequence[Result]) -> Result | None:
    finishers = [each for each in results if each.near is not None]
    return min(finishers, key=lambda each: each.near or 0, default=None)


def verdict_on(view: View, race: Sequence[Lane]) -> Banner:
    t, results = view.t, [lane.result for lane in race]
    first, best = results[0], winner(results)
    diverged = sum(each.verdict == "diverged" for each in results)
    converged = sum(each.verdict == "converged" for each in results)
    by_rate = view.settings.race == "rates"
    parts = []
    if best:
        heading = t("race.wins", name=next(lane.name for lane in race if lane.result is best))
        parts.append(t("race.finish", steps=best.near))
        if best.verdict == "oscillating":
            parts.append(t("race.hovers"))
    else:
        heading = t("race.nobody")
    if not diverged:
        parts.append(t("race.converged", count=converged, total=len(race), steps=first.plan.steps))
    elif by_rate and first.limit is not None:
        parts.append(t("race.over_limit", count=diverged, total=len(race), limit=first.limit))
    else:
        parts.append(t("race.diverged", count=diverged, total=len(race)))

    key, scale = ("raw", "none") if first.model.standardise else ("standardise", "standard")
    actions = [action(view, key, scale=scale)]
    if diverged == len(race) and by_rate and first.limit is not None:
        safe = tuple(core.round_to(share * first.limit, 2) for share in (0.01, 0.1, 0.5, 0.95))
        actions.append(action(view, "safe_rates", rates=safe))
    tone: Tone = "good" if best else "bad" if diverged else "wait"
    return Banner(tone, heading, t.sentences(*parts), actions)


def table(view: View, race: Sequence[Lane]) -> Html:
    t, results = view.t, [lane.result for lane in race]
    best, floor = winner(results), results[0].model.problem.floor
    rows = []
    for lane in race:
        result, steps = lane.result, lane.result.near
        diverged = result.verdict == "diverged"
        if steps is not None:
            crossed = f"{steps:,}"
        elif not diverged and (forecast := result.needs(core.NEAR)) and math.isfinite(forecast):
            crossed = t("race.forecast", steps=int(forecast))
        else:
            crossed = t("race.never" if diverged else "race.not_yet")
        name = t("race.winner", name=lane.name) if result is best else lane.name
        loss = t("verdict.short.diverged") if diverged else tables.cell(view, result.run.loss[-1])
        verdict = t(f"verdict.short.{result.verdict}")
        rows.append([name, number(result.run.rate), verdict, crossed, loss])
    head = [t(f"race.column.{name}") for name in ("run", "rate", "verdict", "steps", "loss")]
    if view.settings.race == "rates":  # each is named by its rate already
        head, *rows = ([row[0], *row[2:]] for row in (head, *rows))
    heading, rules = t("race.heading"), tag("p", t("race.rules", floor=floor))
    return tables.section(heading, tables.table(heading, head, rows), rules)
