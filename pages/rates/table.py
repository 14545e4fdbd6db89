"""The standings as a table: how each run is doing at the step on show, and at last how it did."""

import math
from collections.abc import Sequence

import core
from lab.experiment import Result
from pages.rates.standings import Lane, winners
from ui import tables
from ui.charts import progress
from ui.scene.frames import Frames
from ui.tables.stepped import live, step_number, stepped, when
from ui.view import View
from ui.words.markup import Html, joined, tag
from ui.words.numbers import number


def standings_table(view: View, race: Sequence[Lane], frames: Frames) -> Html:
    t, results = view.t, [lane.result for lane in race]
    won, over = winners(results), frames.steps == frames.steps[-1]
    rows = []
    for lane in race:
        result, title = lane.result, lane.name
        if any(result is each for each in won):
            title = t("race.winner" if len(won) == 1 else "race.joint_winner", name=title)
        name = joined(when(~over, "span", lane.name), when(over, "span", title))
        finish = when(over, "span", _finish(view, result))
        state, loss = _state(view, result, frames), _loss(view, result, frames)
        rows.append([name, number(result.run.rate), state, loss, finish])
    head = [t(f"race.column.{name}") for name in ("run", "rate", "state", "loss")]
    head.append(when(over, "span", t("race.column.steps")))
    if view.settings.race == "rates":  # each is named by its rate already
        head, *rows = ([row[0], *row[2:]] for row in (head, *rows))

    floor = results[0].model.problem.floor
    line = t("race.rules.zero") if results[0].perfect else t("race.rules.least", floor=floor)
    heading = joined(t.around("now.standings", {"step": step_number(frames.steps)}))
    rules = tag("p", t.sentences(line, t("race.rules.staying")))
    table = tables.table(t("race.heading"), head, rows)
    return stepped(frames.steps, tables.section(heading, table, rules))


def _state(view: View, result: Result, frames: Frames) -> Html:
    """What its badge says."""
    badges = progress.badges(view, result, frames)
    which = badges.which.values[:, 0]
    return joined(when(which == i, "span", each.heading) for i, each in enumerate(badges.options))


def _loss(view: View, result: Result, frames: Frames) -> Html:
    """A run that overflowed has none from then on."""
    gone = (frames.steps > result.run.steps) & (result.run.stop == "overflow")
    losses = live(view, result.run.loss[frames.of(result.run.steps)])
    return joined(when(~gone, "span", losses), when(gone, "span", view.t("race.too_large")))


def _finish(view: View, result: Result) -> str:
    """The step from which it stays inside the line, or what it does instead."""
    if result.hovers_at is not None:
        key = "race.hovers_at" if result.near is None else "race.hovers_inside"
        return view.t(key, loss=result.hovers_at, steps=result.near)
    if result.near is not None:
        return f"{result.near:,}"
    if result.verdict in ("diverged", "oscillating"):
        return view.t("race.never")
    forecast = result.needs(core.NEAR)
    if forecast is None or not result.run.steps < forecast < math.inf:
        return view.t("race.not_yet")
    key = "race.forecast_at_most" if result.plan.method.beta else "race.forecast"
    return view.t(key, steps=int(forecast))
