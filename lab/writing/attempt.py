"""A learner's code, run beside correct descent on the same rows, and judged."""

from dataclasses import dataclass, replace

import numpy as np

import core
from core import Array, Run
from core.descent import recorded
from lab.experiment import Result, experiment
from lab.messages import Refusal
from lab.model import model_for, require_bowl
from lab.queues import in_turn
from lab.settings import Settings
from lab.table import Table
from lab.writing.interpreter import Interpreter, Value
from lab.writing.mistakes import Diagnosis, diagnose, probes
from lab.writing.source import Fault, Place, Program, read

USUAL_STEPS = 20
MOST_STEPS = 500
_MOST_READ = 3_000_000  # rows × steps
# Faults that an n × n table of errors leads to. The table is then what to speak of.
_AFTER_A_TABLE = ("shapes", "product", "theta", "numpy", "too_large", "too_slow", "odd_shape")


@dataclass(frozen=True)
class Attempt:
    text: str
    correct: Result
    run: Run  # the learner's; it has no steps if the code cannot run
    outcome: Diagnosis | Fault
    place: Place | None = None  # of the fault or the mistake, if that is known
    values: tuple[Value, ...] = ()  # of the first step, as far as it got
    respelled: bool = False

    @property
    def right(self) -> bool:
        return isinstance(self.outcome, Diagnosis) and not self.outcome.mistakes

    @property
    def limit(self) -> float:
        """The rate from which right code no longer converges."""
        factor = self.outcome.factor if isinstance(self.outcome, Diagnosis) and self.right else 1
        return 2 / float(self.correct.model.problem.curvatures[0]) / factor

    @property
    def too_fast(self) -> bool:
        return self.run.rate >= self.limit * (1 - 1e-9)

    @property
    def safe_rate(self) -> float:
        return core.round_to(self.limit / 2, 1)

    @property
    def same_path(self) -> bool:
        """Whether these data and this start fail to tell it from correct descent."""
        ours, theirs = self.correct.run.theta, self.run.theta
        if ours.shape != theirs.shape:
            return False
        return bool((np.abs(ours - theirs) <= 1e-9 * np.abs(ours).max(axis=1)[:, None]).all())


def attempt(table: Table, settings: Settings, text: str) -> Attempt:
    """Plain descent on all the rows, by the learner's `text` and by ours."""
    settings = replace(settings, test_size=0.0, method="gd")
    model = model_for(table, settings)
    require_bowl(model)
    rows = len(model.train.y)
    most = min(MOST_STEPS, _MOST_READ // rows)
    steps = settings.steps or min(USUAL_STEPS, most)
    if steps > most:
        raise Refusal("work", ("steps",), steps=steps, most=most)
    correct = experiment(table, replace(settings, steps=steps))

    def tried() -> Attempt:
        with in_turn(share=steps / most):
            return _tried(text, correct)

    return model.cache.get((text, correct.plan), tried)


def computes(text: str) -> set[str]:
    """Which of `errors`, `grad0` and `grad1` the code works out, under whatever names."""
    found = {"errors", "grad0", "grad1"}
    for probe in probes():
        try:
            interpreter = Interpreter(read(text), probe.X, probe.y, probe.theta, probe.rate)
            interpreter.run(1)
        except Fault:
            return set()
        errors = probe.X @ probe.theta - probe.y
        grad0, grad1 = probe.X.T @ errors / len(errors)
        held = [each for each in interpreter.names.values() if isinstance(each, np.ndarray | float)]
        found &= {
            name
            for name, wanted in {"errors": errors, "grad0": grad0, "grad1": grad1}.items()
            if any(np.shape(each) == wanted.shape and np.allclose(each, wanted) for each in held)
        }
    return found


def _tried(text: str, correct: Result) -> Attempt:
    problem, plan, start = correct.model.problem, correct.plan, correct.run.theta[0]

    def run_of(path: Array) -> Run:
        with np.errstate(all="ignore"):
            return recorded(problem, path, plan.rate, plan.method, 0)

    try:
        program = read(text)
    except Fault as fault:
        return Attempt(text, correct, run_of(start[None]), _bare(fault), fault.place)

    X = problem.scaling.design(problem.X[np.arange(len(problem.y))])
    interpreter = Interpreter(program, X, problem.y, start, plan.rate)
    outcome: Diagnosis | Fault
    outcome, place = _diagnosed(program)
    try:
        path = interpreter.run(plan.steps)
    except Fault as fault:
        path = start[None]
        if place is None or fault.why not in _AFTER_A_TABLE:
            outcome, place = _bare(fault), fault.place
    values = tuple(interpreter.values)
    return Attempt(text, correct, run_of(path), outcome, place, values, program.source.respelled)


def _diagnosed(program: Program) -> tuple[Diagnosis, Place | None]:
    """With the place where a column met a row, if that is the mistake."""
    runs: list[Interpreter] = []

    def descent(X: Array, y: Array, theta: Array, rate: float, steps: int) -> Array:
        runs.append(Interpreter(program, X, y, theta, rate))
        return runs[-1].run(steps)

    try:
        with np.errstate(all="ignore"):
            diagnosis = diagnose(descent)
    except Fault:
        diagnosis = Diagnosis(("other_data",))
    if diagnosis.mistakes and (table := runs[-1].table):
        return Diagnosis(("table",)), table
    return diagnosis, None


def _bare(fault: Fault) -> Fault:
    """To be cached: a traceback would keep the run's arrays alive."""
    fault.__context__ = None
    return fault.with_traceback(None)
