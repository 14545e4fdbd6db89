"""A verdict in words: what happened, why, and buttons for what to do."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

import core
from lab.comparison import coefficient_name
from lab.experiment import Result
from lab.fixes import Fix, fixes_for
from lab.notes import gives_target_away, loose_terms
from ui.scene import Action, Banner, Remark, Tone
from ui.scene.controls import action
from ui.view import View
from ui.words.numbers import apart, number

TONES: dict[core.Verdict, Tone] = {
    "converged": "good",
    "unfinished": "wait",
    "stopped_early": "wait",
    "oscillating": "wait",
    "diverged": "bad",
}
_NARROW = 100  # a condition number above which the valley is worth blaming
_AS_SHOWN = replace(core.CONVERGED, coefficients=core.POLISHED.coefficients)


def badge(view: View, verdict: core.Verdict) -> Remark:
    return Remark(TONES[verdict], view.t(f"verdict.short.{verdict}"))


def banner(view: View, verdict: core.Verdict, text: str, actions: list[Action]) -> Banner:
    return Banner(TONES[verdict], view.t(f"verdict.heading.{verdict}"), text, actions)


def buttons(view: View, find: Callable[[], Iterable[Fix]]) -> list[Action]:
    """A button for each fix. Checking one may take a trial run, which waits for a drag to end."""
    fixes = () if view.live else find()
    return [action(view, fix.name, fix.changes.get("steps"), **fix.changes) for fix in fixes]


def verdict_on(view: View, result: Result) -> Banner:
    fixes = buttons(view, lambda: fixes_for(view.settings, result))
    return replace(explanation(view, result), actions=fixes)


def explanation(view: View, result: Result) -> Banner:
    """What happened, and why, without the cost of looking for fixes."""
    explain = {
        "converged": _converged,
        "unfinished": _unfinished,
        "stopped_early": _stopped_early,
        "oscillating": _oscillating,
        "diverged": _diverged,
    }[result.verdict]
    return banner(view, result.verdict, explain(view, result), [])


def _converged(view: View, result: Result) -> str:
    t = view.t
    loss = t("verdict.near_zero" if result.perfect else "verdict.near_least", step=result.near)
    key = "converged" if result.ends_within(_AS_SHOWN) else "converged_close"
    parts = [t(f"verdict.{key}", loss=loss, steps=result.run.steps)]
    if result.plan.method_id == "momentum" and view.settings.method is None:
        parts.append(t("verdict.chose_momentum"))
    cautions = gives_target_away(result.model) or loose_terms(result.model)[-1:]
    return t.sentences(*parts, *map(t.say, cautions))


def _unfinished(view: View, result: Result) -> str:
    t, needed = view.t, result.needs(core.CONVERGED)
    parts = [t("verdict.unfinished", steps=result.run.steps, distance=_distance(view, result))]
    if needed is not None and needed <= result.run.steps:  # in exact arithmetic it would be there
        return t.sentences(*parts, t("verdict.stalled"))
    if needed is not None and math.isfinite(needed):
        key = "needs_at_most" if result.plan.method.beta else "needs"
        parts.append(t(f"verdict.{key}", steps=core.round_to(needed, 2, up=True)))
    condition = core.condition_number(result.model.problem)
    if condition > _NARROW:
        parts.append(t("verdict.narrow", condition=number(condition, digits=3)))
    return t.sentences(*parts)


def _stopped_early(view: View, result: Result) -> str:
    distance = _distance(view, result)
    return view.t("verdict.stopped", tol=result.plan.tol, step=result.run.steps, distance=distance)


def _oscillating(view: View, result: Result) -> str:
    if result.limit is not None:
        return view.t("verdict.at_limit", rate=result.plan.rate)
    if result.wild:
        return view.t("verdict.wild", rate=result.plan.rate)
    distance = _distance(view, result)
    if result.plan.method.noisy(len(result.model.train.y)):
        return view.t("verdict.noisy", rows=result.plan.method.batch, distance=distance)
    return view.t("verdict.circling", distance=distance)


def _diverged(view: View, result: Result) -> str:
    plan = result.plan
    # On average a batch steps as all the rows would, so their limit binds it too.
    limit = core.rate_limit(result.model.problem, core.Method(plan.method.rule))
    if limit is not None and plan.rate > limit:
        rate, over = apart(plan.rate, limit)
        return view.t("verdict.over_limit", rate=rate, limit=over)
    bounded = plan.method.normalised and result.run.stop != "overflow"
    return view.t("verdict.wild" if bounded else "verdict.ran_away", rate=plan.rate)


def _distance(view: View, result: Result) -> str:
    """How far from the answer a run ended, in whichever measure shows it."""
    problem, end = result.model.problem, result.run.theta[-1]
    if not (result.ends_within(core.FITTED) or result.ends_within(core.Goal(core.CONVERGED.loss))):
        loss, floor = apart(float(result.run.loss[-1]), problem.floor, fewest=4)
        return view.t("verdict.loss_gap", loss=loss, floor=floor)
    # Along level directions every point is an exact answer, so measure from the nearest.
    off = problem.scaling.to_model(problem.offsets(end) @ problem.directions).values
    shares = np.abs(problem.offsets(end) @ problem.shares)
    worst = int((shares if shares.any() else np.abs(off)).argmax())
    reached = float(result.lines(-1).values[worst])
    ours, exact = apart(reached, reached - float(off[worst]), fewest=4)
    name = coefficient_name(result.model, worst)
    return view.t("verdict.parameter_gap", name=name, reached=ours, exact=exact)
