"""Who is in a race, and who won it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lab.experiment import Result
from lab.fixes import race_fixes
from ui.charts.progress import first_true, following, is_near
from ui.charts.verdicts import buttons
from ui.scene import Banner, Remark, Remarks, Tone, moving
from ui.scene.controls import action
from ui.scene.frames import Frames
from ui.view import View
from ui.words.numbers import apart, number

_MOST_NAMED = 3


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

    if not (last := len(results) - 1):
        return [Lane(results[0], name(results[0]), "descent")]
    return [Lane(each, name(each), f"scale:{100 * i // last}") for i, each in enumerate(results)]


def winners(results: Sequence[Result]) -> list[Result]:
    """Those that were first inside the line to stay. More than one is a tie."""
    first = min((each.near for each in results if each.near is not None), default=None)
    return [each for each in results if first is not None and each.near == first]


def verdict_on(view: View, race: Sequence[Lane]) -> Banner:
    t, results = view.t, [lane.result for lane in race]
    first, won = results[0], winners(results)
    names = [lane.name for lane in race if any(lane.result is each for each in won)]
    diverged = sum(each.verdict == "diverged" for each in results)
    converged = sum(each.verdict == "converged" for each in results)
    parts = []
    if won:
        line = t("race.line.zero" if first.perfect else "race.line.least")
        parts.append(t("race.finish", count=len(won), line=line, steps=won[0].near))
    parts.append(_hovering(view, race))
    if not diverged:
        parts.append(t("race.converged", count=converged, total=len(race), steps=first.plan.steps))
    elif view.settings.race == "rates" and first.limit is not None:
        parts.append(t("race.over_limit", count=diverged, total=len(race), limit=first.limit))
    else:
        parts.append(t("race.diverged", count=diverged, total=len(race)))

    actions = buttons(view, lambda: race_fixes(view.settings, results))
    if first.model.standardise:
        actions.insert(0, action(view, "raw", scale="none"))
    tone: Tone = "good" if won else "bad" if diverged else "wait"
    return Banner(tone, _heading(view, names), t.sentences(*parts), actions)


def _heading(view: View, names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return view.t("race.many_tie", count=len(names))
    if len(names) > 1:
        return view.t("race.tie", names=names[:-1], last=names[-1])
    return view.t("race.wins", name=names[0]) if names else view.t("race.nobody")


def _hovering(view: View, race: Sequence[Lane]) -> str:
    """Who never settles, and at what loss. It may yet have ended inside the line."""
    levels = {lane.name: at for lane in race if (at := lane.result.hovers_at) is not None}
    if not levels:
        return ""
    low, high = min(levels.values()), max(levels.values())
    least = apart(race[0].result.model.problem.floor, low, fewest=4)[0]
    if len(levels) == 1:
        return view.t("race.hovers", name=next(iter(levels)), loss=low, least=least)
    return view.t("race.many_hover", count=len(levels), low=low, high=high, least=least)


def so_far(view: View, race: Sequence[Lane], frames: Frames) -> Remarks:
    """Nobody has won before the end: a run that is inside the line may yet leave it."""
    t, first = view.t, race[0].result
    runs = [(lane.result, frames.of(lane.result.run.steps)) for lane in race]
    inside = np.sum([is_near(result, steps) for result, steps in runs], axis=0)
    lowest = np.min([result.run.loss[steps] for result, steps in runs], axis=0)
    live = following(count=inside, loss=lowest)
    line = t("race.line.zero" if first.perfect else "race.line.least")
    values = {"total": len(race), "start": first.run.loss[0], "floor": first.model.problem.floor}
    options = [
        Remark(
            "plain",
            t(f"now.heading.{heading}"),
            t.around(f"now.race_{key}", live, line=line, **values),
        )
        for heading, key in (("start", "start"), ("lower", "near"), ("lower", "far"))
    ]
    return Remarks(options, moving(first_true([frames.steps == 0, inside > 0])))
