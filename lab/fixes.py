"""Changes that would do better than a run did. Each is forecast, or tried, before it is offered."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import core
from core.forecast import excess_after
from core.problem import from_summary
from lab.cache import cached
from lab.experiment import Plan, Result, most_steps, plan_for, result_of, spelled_out, worked_out
from lab.messages import Refusal
from lab.model import Model
from lab.settings import DEFAULTS, OUTDATES, Settings, read, write

_LONGEST_TRIAL = 5000  # steps; a fix that is dearer to check than this is not offered
_AFRESH = {"rate": None, "steps": None}  # chosen anew, to suit whatever else changes
_ROUND = 10  # a condition number; in a valley, the best rate may cross the 1% line later


@dataclass(frozen=True)
class Fix:
    """Settings to change, and the name of the button that changes them."""

    name: str
    changes: dict[str, Any]

    @property
    def allowed(self) -> bool:
        """Whether each value is one that its setting takes."""
        try:
            for name, value in self.changes.items():
                read(name, write(name, value))
        except Refusal:
            return False
        return True


@dataclass(frozen=True)
class _Outcome:
    """How a run would end. One that diverges, or cannot be checked, ends infinitely high."""

    excess: float = math.inf  # J − J*
    converges: bool = False


def fixes_for(settings: Settings, result: Result) -> list[Fix]:
    """What is worth offering after `result`, which `settings` gave."""
    return [fix for fix in _ideas(result) if fix.allowed and _works(fix, settings, result)]


def race_fixes(settings: Settings, results: Sequence[Result]) -> list[Fix]:
    """Standardising, if some lane would then end lower than any does; and rates that are safe."""
    model, first, fixes = results[0].model, results[0], []
    same = [_lane(settings, each) for each in results]
    if not model.standardise:
        to_beat, change = min(map(_to_beat, results)), {"scale": "standard"}
        if any(_beats(_outcome(model, lane, change), to_beat) for lane in reversed(same)):
            fixes.append(Fix("standardise", change))
    if settings.race == "rates" and all(each.verdict == "diverged" for each in results):
        top = first.limit or worked_out(model, core.suggest_rate, first.plan.method)
        rates = (core.round_to(share * top, 2) for share in (0.01, 0.1, 0.5, 0.95))
        safe = [r for r in rates if _outcome(model, same[0], {"rate": r}).excess < _to_beat(first)]
        if safe:
            fixes.append(Fix("safe_rates", {"rates": tuple(safe)}))
    return [fix for fix in fixes if fix.allowed]


def _lane(settings: Settings, result: Result) -> Settings:
    """The settings of one lane. A rate that was chosen to suit the data would be chosen anew."""
    lane = spelled_out(result.plan, settings)
    return lane if settings.race == "rates" else replace(lane, rate=settings.rate)


def _ideas(result: Result) -> Iterator[Fix]:
    model, plan = result.model, result.plan
    if result.verdict == "converged":
        if core.condition_number(model.problem) < _ROUND and plan.rate < 0.6 * (result.best or 0):
            yield _best_rate(result)
        return
    if result.verdict == "stopped_early":
        yield Fix("keep_going", {"tol": 0, "steps": None})
    elif result.verdict == "unfinished":
        yield from _further(result)
    elif result.hovers_at is None or result.wild:
        yield Fix("safe_rate", _AFRESH)
    else:
        yield Fix("halve_rate", {"rate": plan.rate / 2, "steps": plan.steps})
        if plan.method.noisy(len(model.train.y)):
            yield Fix("all_rows", {"method": "gd", **_AFRESH})
    if not model.standardise:
        yield Fix("standardise", {"scale": "standard", **_AFRESH})


def _further(result: Result) -> Iterator[Fix]:
    """For a run that was on its way: more steps, a better rate, or else momentum."""
    model, plan, best = result.model, result.plan, result.best
    needed, most = result.needs(core.CONVERGED), most_steps(model, plan.method)
    if needed is not None and needed <= plan.steps:  # only rounding holds it back
        return
    enough = min(4 * plan.steps, most, _LONGEST_TRIAL) if needed is None else needed
    if plan.steps < enough <= most:
        steps = min(int(core.round_to(enough, 2, up=True)), most)
        yield Fix("more_steps", {**_held(plan), "steps": steps})
    if best is not None and not 0.6 * best < plan.rate <= best:
        yield _best_rate(result)
    elif enough > most and model.standardise and plan.method_id == "gd":
        beta = worked_out(model, core.suggest_method, most, start=plan.start).beta
        if beta:
            yield Fix("momentum", {"method": "momentum", "momentum": beta, **_AFRESH})


def _best_rate(result: Result) -> Fix:
    """It is the best for these steps and this method, so they must not be chosen anew."""
    plan = result.plan
    return Fix("best_rate", {**_held(plan), "rate": result.best, "steps": plan.steps})


def _held(plan: Plan) -> dict[str, Any]:
    is_momentum = plan.method_id == "momentum"
    return {"method": "momentum", "momentum": plan.method.beta} if is_momentum else {}


def _works(fix: Fix, settings: Settings, result: Result) -> bool:
    """Every fix must end lower than this run did, and than it began. Two must do more."""
    model, plan = result.model, result.plan
    outcome = _outcome(model, settings, fix.changes)
    if result.verdict == "converged":
        rate, start, method = fix.changes["rate"], plan.start, plan.method
        sooner = worked_out(model, core.steps_needed, rate, start=start, method=method)
        return outcome.converges and sooner is not None and bool(sooner < (result.near or 0))
    if fix.name == "more_steps" and result.limit is not None:
        return outcome.converges
    return _beats(outcome, _to_beat(result))


def _beats(outcome: _Outcome, excess: float) -> bool:
    return outcome.converges or outcome.excess < excess


def _to_beat(result: Result) -> float:
    return float(result.model.problem.excess(result.run.theta[[0, -1]]).min())


def _outcome(model: Model, settings: Settings, changes: dict[str, Any]) -> _Outcome:
    """What pressing the button would give: by forecast if there is one, or else by trial."""
    outdated = {each: DEFAULTS[each] for name in changes for each in OUTDATES.get(name, ())}
    settings = replace(settings, **(outdated | changes))
    if "scale" in changes:
        model = _standardised(model)
    try:
        return _ends(model, plan_for(model, settings))
    except Refusal:
        return _Outcome()


@cached
def _ends(model: Model, plan: Plan) -> _Outcome:
    problem, rate, start, method = model.problem, plan.rate, plan.start, plan.method
    limit = core.rate_limit(problem, method)
    if limit is not None and not plan.tol:  # a forecast does not know when `tol` would stop it
        needed = core.steps_needed(problem, rate, goal=core.CONVERGED, start=start, method=method)
        if needed is None or rate >= limit:
            return _Outcome()
        excess = excess_after(problem, rate, plan.steps, start, method) or 0
        return _Outcome(excess, bool(needed <= plan.steps))
    if plan.walked > _LONGEST_TRIAL:
        return _Outcome()
    trial = result_of(model, plan)
    if trial.verdict == "diverged" or trial.wild:
        return _Outcome()
    return _Outcome(float(problem.excess(trial.run.theta[-1])), trial.verdict == "converged")


@cached
def _standardised(model: Model) -> Model:
    """The same rows, standardised, without reading them again."""
    rows, summary = model.train, model.problem.summary
    problem = from_summary(rows.X, rows.y, summary, model.intercept, True, model.ridge)
    return replace(model, problem=problem, standardise=True, cache=model.cache.section("standard"))
