"""Settings in, result out. The pages, `slopewalk fit` and the exports all come through here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Concatenate

import numpy as np

import core
from core import Linear, Method, Problem, Rows, Rule, Run
from core.best import lowest_after
from core.goal import yardstick
from core.verdict import ends_within
from lab.messages import Refusal
from lab.model import Fit, Model, model_for, require_near, scored
from lab.queues import in_turn
from lab.settings import MOST_STEPS, Settings
from lab.table import Table

RACE_STEPS = 7000  # lets the slowest default rate converge on one standardised feature
_METHOD_RACE_STEPS = 400
_RACED = ("gd", "sgd", "minibatch", "momentum", "adam")  # stored links expect just these
_MOST_RECORDED = 2_000_000  # steps × runs × parameters
_MOST_READ = 20_000_000  # the same × rows in a batch
_LONG, _FIRST = 200, 20  # of a longer run of plain steps, all but the first follow by formula
_SLOW_STEP = 4  # a step of Adam or on a batch costs about this many plain ones
_RULES: dict[str, Rule] = {"gd": core.Plain(), "momentum": core.Momentum(), "adam": core.Adam()}


@dataclass(frozen=True)
class Plan:
    """How descent is run, with every "choose for me" settled."""

    method_id: str
    method: Method
    rate: float
    steps: int
    start: tuple[float, ...] | None
    tol: float

    @property
    def walked(self) -> int:
        """How many of the steps the loop takes itself."""
        return _FIRST if self.method_id == "gd" and self.steps > _LONG else self.steps


@dataclass(frozen=True)
class Result:
    """One run on one model, and the verdict on it."""

    model: Model
    plan: Plan
    run: Run
    verdict: core.Verdict
    near: int | None  # the step from which it stayed within 1% of the minimum loss

    @property
    def limit(self) -> float | None:
        return core.rate_limit(self.model.problem, self.plan.method)

    @property
    def best(self) -> float | None:
        """The rate that would end lowest after this many steps."""
        plan = self.plan
        return worked_out(self.model, lowest_after, plan.steps, plan.start, plan.method)

    @property
    def perfect(self) -> bool:
        """Whether the least loss is so near zero that no percentage of it can be reached."""
        return yardstick(self.model.problem, self.run.theta[0]) > self.model.problem.floor

    @property
    def hovers_at(self) -> float | None:
        """The usual late loss of a run that noise, or Adam's stride, keeps from settling."""
        if self.verdict != "oscillating" or self.limit is not None:
            return None
        return float(np.median(self.run.loss[self.run.steps // 2 :]))

    @property
    def wild(self) -> bool:
        """Whether it has no forecast, and late in the run is worse off than when it began."""
        loss = self.run.loss
        late = max(loss[len(loss) // 2 :].mean(), loss[-1])
        return self.limit is None and bool(late > max(loss[0], 2 * self.model.problem.floor))

    def needs(self, goal: core.Goal) -> float | None:
        """The forecast number of steps to reach `goal`, where there is a forecast."""
        rate, start, method = self.plan.rate, self.plan.start, self.plan.method
        steps = worked_out(
            self.model, core.steps_needed, rate, goal=goal, start=start, method=method
        )
        return None if steps is None else float(steps)

    def ends_within(self, goal: core.Goal) -> bool:
        return ends_within(self.model.problem, self.run, goal)

    def lines(self, steps: Rows | int) -> Linear:
        """The model after each of these steps, in original units."""
        return self.model.problem.scaling.to_model(self.run.theta[steps])

    def fit(self) -> Fit:
        """Where descent ended, scored."""
        return scored(self.model, self.lines(-1))


def experiment(table: Table, settings: Settings) -> Result:
    """Run descent as `settings` say."""
    model = model_for(table, settings)
    return result_of(model, plan_for(model, settings))


def race(table: Table, settings: Settings) -> list[Result]:
    """Run every rate, or every method, from the same start for the same number of steps."""
    model = model_for(table, settings)
    if settings.race == "methods":
        lanes = [replace(settings, method=name) for name in _RACED]
        usual = _METHOD_RACE_STEPS
    else:
        rates = sorted(set(settings.rates))
        lanes = [replace(settings, rate=rate, method=settings.method or "gd") for rate in rates]
        usual = RACE_STEPS if lanes[0].method in ("gd", "momentum") else 2000
    most = min(most_steps(model, _method(lane), len(lanes)) for lane in lanes)
    steps = _allowed(settings.steps or min(usual, most), most)
    plans = [plan_for(model, replace(lane, steps=steps)) for lane in lanes]
    return [result_of(model, plan, len(plans)) for plan in plans]


def plan_for(model: Model, settings: Settings) -> Plan:
    """Settle the method, the rate and the steps, so that by default descent converges."""
    problem, start, steps = model.problem, settings.start, settings.steps
    if start is not None and len(start) != problem.size:
        raise Refusal("start", ("start",), needed=problem.size, given=len(start))
    require_near(model, problem.as_start(start), "start")
    method_id, method = settings.method or "gd", _method(settings)
    if settings.method is None and settings.rate is None and model.standardise:
        most = most_steps(model, Method())
        method = worked_out(model, core.suggest_method, most, steps=steps, start=start)
        method_id = "gd" if method == Method() else "momentum"

    most = most_steps(model, method)
    rate = settings.rate or worked_out(model, core.suggest_rate, method)
    steps = steps or worked_out(model, core.suggest_steps, rate, most, start=start, method=method)
    return Plan(method_id, method, rate, _allowed(steps, most), start, settings.tol)


def spelled_out(plan: Plan, settings: Settings) -> Settings:
    """`settings` with the plan's choices written in, so that later defaults cannot change it."""
    beta = plan.method.beta if plan.method_id == "momentum" else settings.momentum
    return replace(settings, method=plan.method_id, rate=plan.rate, steps=plan.steps, momentum=beta)


def most_steps(model: Model, method: Method, runs: int = 1) -> int:
    """The bound on one request's work, so that no visitor can hold up the others."""
    values, noisy = runs * model.problem.size, method.noisy(len(model.train.y))
    effort = _SLOW_STEP if noisy or method.beta is None else 1
    most = min(MOST_STEPS // effort, _MOST_RECORDED // values)
    if method.batch and noisy:
        most = min(most, _MOST_READ // (values * method.batch))
    return max(most, 1)


def _allowed(steps: int, most: int) -> int:
    if steps > most:
        raise Refusal("work", ("steps",), steps=steps, most=most)
    return steps


def _method(settings: Settings) -> Method:
    if settings.method in ("sgd", "minibatch"):
        return Method(batch=1 if settings.method == "sgd" else settings.batch, seed=settings.seed)
    if settings.method == "momentum" and settings.momentum is not None:
        return Method(core.Momentum(settings.momentum))
    return Method(_RULES[settings.method or "gd"])


def worked_out[**P, T](
    model: Model, function: Callable[Concatenate[Problem, P], T], *args: P.args, **kw: P.kwargs
) -> T:
    """`function` of the model's problem, cached."""
    key = (function, args, *kw.items())
    return model.cache.get(key, lambda: function(model.problem, *args, **kw))


def result_of(model: Model, plan: Plan, runs: int = 1) -> Result:
    """One of so many `runs` that a visitor asked for together."""
    problem = model.problem

    def outcome() -> tuple[Run, core.Verdict, int | None]:
        with in_turn(share=max(plan.steps, runs * plan.walked) / most_steps(model, plan.method)):
            run = core.descend(
                problem, plan.rate, plan.walked, start=plan.start, tol=plan.tol, method=plan.method
            )
            if plan.walked < plan.steps:
                run = core.fast_forward(problem, run, plan.steps, plan.tol)
        verdict = core.judge(problem, run)
        return run, verdict, None if verdict == "diverged" else core.arrival(problem, run)

    return Result(model, plan, *model.cache.get(plan, outcome))


def descent_code(results: Sequence[Result]) -> list[Callable[..., Any]]:
    """What these runs went through: the gradient, each rule, the loop, and any shortcut."""
    rules = dict.fromkeys(type(each.plan.method.rule) for each in results)
    parts: list[Callable[..., Any]] = [core.SquaredError, *rules, core.descend]
    if not all(each.plan.method.noisy(len(each.model.train.y)) for each in results):
        parts.insert(1, Problem.gradient)
    if any(each.plan.walked < each.plan.steps for each in results):
        parts.append(core.fast_forward)
    return parts
