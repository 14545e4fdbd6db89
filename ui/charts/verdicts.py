"""A verdict in words: what happened, why, and buttons for what to do."""

import math
from dataclasses import replace

import numpy as np

import core
from lab.comparison import coefficient_name
from lab.experiment import Result, most_steps
from lab.notes import gives_target_away, loose_terms
from ui.scene import Action, Badge, Banner, Tone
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


def badge(view: View, verdict: core.Verdict) -> Badge:
    return Badge(view.t(f"verdict.short.{verdict}"), TONES[verdict])


def lost(view: View, verdict: core.Verdict) -> str:
    """What to say of a mark that has left the frame."""
    return view.t("mark.diverged" if verdict == "diverged" else "mark.out_of_view")


def banner(view: View, verdict: core.Verdict, text: str, actions: list[Action]) -> Banner:
    return Banner(TONES[verdict], view.t(f"verdict.heading.{verdict}"), text, actions)


def verdict_on(view: View, result: Result) -> Banner:
    explain = {
        "converged": _converged,
        "unfinished": _unfinished,
        "stopped_early": _stopped_early,
        "oscillating": _oscillating,
        "diverged": _diverged,
    }[result.verdict]
    text, actions = explain(view, result)
    if result.verdict != "converged" and not result.model.standardise:
        actions.append(action(view, "standardise", scale="standard", rate=None, steps=None))
    return banner(view, result.verdict, text, actions)


def _converged(view: View, result: Result) -> tuple[str, list[Action]]:
    best = result.best
    key = "converged" if result.ends_within(_AS_SHOWN) else "converged_close"
    text = view.t(f"verdict.{key}", near=result.near or 0, steps=result.run.steps)
    if result.plan.method_id == "momentum" and view.settings.method is None:
        text = view.t.sentences(text, view.t("verdict.chose_momentum"))
    cautions = gives_target_away(result.model) or loose_terms(result.model)[-1:]
    text = view.t.sentences(text, *map(view.t.say, cautions))
    # In a valley the best rate wins only in the long run, and can look slower here.
    round_bowl = core.condition_number(result.model.problem) < 10
    slow = round_bowl and best is not None and result.plan.rate < 0.6 * best
    return text, [action(view, "best_rate", rate=_typed(best))] if slow else []


def _unfinished(view: View, result: Result) -> tuple[str, list[Action]]:
    t, model, plan = view.t, result.model, result.plan
    needed, most = result.needs(core.CONVERGED), most_steps(model, plan.method)
    parts = [t("verdict.unfinished", steps=result.run.steps, distance=_distance(view, result))]
    if needed is not None and needed <= result.run.steps:  # in exact arithmetic it would be there
        return t.sentences(*parts, t("verdict.stalled")), []
    if needed is not None and math.isfinite(needed):
        parts.append(t("verdict.needs", steps=core.round_to(max(needed, 1), 2, up=True)))
    condition = core.condition_number(model.problem)
    if condition > _NARROW:
        parts.append(t("verdict.narrow", condition=number(condition, digits=3)))

    enough = min(4 * plan.steps, most) if needed is None else needed
    actions = []
    if plan.steps < enough <= most:
        steps = min(int(core.round_to(enough, 2, up=True)), most)
        actions.append(action(view, "more_steps", steps, steps=steps))
    if result.best is not None and not 0.6 * result.best < plan.rate <= result.best:
        actions.append(action(view, "best_rate", rate=_typed(result.best)))
    elif not actions and model.standardise and plan.method_id == "gd":
        beta = core.suggest_method(model.problem, most, start=plan.start).beta
        changes = {"method": "momentum", "momentum": beta, "rate": None, "steps": None}
        actions = [action(view, "momentum", **changes)] if beta else []
    return t.sentences(*parts), actions


def _stopped_early(view: View, result: Result) -> tuple[str, list[Action]]:
    distance = _distance(view, result)
    text = view.t("verdict.stopped", tol=result.plan.tol, step=result.run.steps, distance=distance)
    return text, [action(view, "keep_going", tol=0, steps=None)]


def _oscillating(view: View, result: Result) -> tuple[str, list[Action]]:
    if result.limit is not None:
        return view.t("verdict.at_limit", rate=result.plan.rate), [_safe_rate(view)]
    loss = result.run.loss
    if max(loss[len(loss) // 2 :].mean(), loss[-1]) > max(loss[0], 2 * result.model.problem.floor):
        return view.t("verdict.wild", rate=result.plan.rate), [_safe_rate(view)]
    calmer = action(view, "halve_rate", rate=result.plan.rate / 2, steps=result.plan.steps)
    distance = _distance(view, result)
    if not result.plan.method.noisy(len(result.model.train.y)):
        return view.t("verdict.circling", distance=distance), [calmer]
    text = view.t("verdict.noisy", rows=result.plan.method.batch, distance=distance)
    return text, [calmer, action(view, "all_rows", method="gd", rate=None, steps=None)]


def _diverged(view: View, result: Result) -> tuple[str, list[Action]]:
    if result.limit is None or result.plan.rate <= result.limit:
        return view.t("verdict.ran_away", rate=result.plan.rate), [_safe_rate(view)]
    rate, limit = apart(result.plan.rate, result.limit)
    return view.t("verdict.over_limit", rate=rate, limit=limit), [_safe_rate(view)]


def _distance(view: View, result: Result) -> str:
    """How far from the answer a run ended, in whichever measure shows it."""
    problem, end = result.model.problem, result.run.theta[-1]
    if not (result.ends_within(core.FITTED) or result.ends_within(core.Goal(core.CONVERGED.loss))):
        loss, floor = apart(float(result.run.loss[-1]), problem.floor)
        return view.t("verdict.loss_gap", loss=loss, floor=floor)
    # Along level directions every point is an exact answer, so measure from the nearest.
    off = problem.scaling.to_model(problem.offsets(end) @ problem.directions).values
    shares = np.abs(problem.offsets(end) @ problem.shares)
    worst = int((shares if shares.any() else np.abs(off)).argmax())
    reached = float(result.lines(-1).values[worst])
    ours, exact = apart(reached, reached - float(off[worst]))
    name = coefficient_name(result.model, worst)
    return view.t("verdict.parameter_gap", name=name, reached=ours, exact=exact)


def _safe_rate(view: View) -> Action:
    return action(view, "safe_rate", rate=None, steps=None)


def _typed(rate: float | None) -> float | None:
    """A rate short enough to read. Rounded down: the best one can lie just under the limit."""
    return rate and core.round_to(rate, 4)
