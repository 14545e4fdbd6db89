"""A learner's own rule, and their own objective, work wherever the library's do."""

import numpy as np
import pytest
from scipy.optimize import minimize, rosen, rosen_der

import core
from tests.known import LSTAT, PRICE, random_data, row_by_row

seeds = pytest.mark.parametrize("seed", range(8))
ROUND = core.pose(LSTAT, PRICE)  # its limit is 2


class Halved(core.Plain):
    def update(self, theta, gradient, rate, memory):
        return theta - rate / 2 * gradient, memory


class Decaying:
    memory = 0

    def update(self, theta, gradient, rate, step):
        return theta - rate / (1 + step / 10) * gradient, step + 1


class Unnamed:
    def update(self, theta, gradient, rate, memory):
        return theta - rate * gradient, memory


class Signs:
    def update(self, theta, gradient, rate, memory):
        return theta - rate * np.sign(gradient), memory


class Uphill:
    normalised = True

    def update(self, theta, gradient, rate, memory):
        return theta + rate * np.sign(gradient), memory


class Nesterov:
    memory = 0

    def update(self, theta, gradient, rate, velocity):
        velocity = 0.9 * velocity + gradient
        return theta - rate * (gradient + 0.9 * velocity), velocity


class Clipped:
    def update(self, theta, gradient, rate, memory):
        return theta - rate * gradient / max(np.linalg.norm(gradient), 1), memory


class InPlace:
    memory = np.zeros(2)

    def update(self, theta, gradient, rate, velocity):
        velocity *= 0.9
        velocity += gradient
        theta -= rate * velocity
        return theta, velocity


class Own:
    def __init__(self, loss, gradient):
        self.loss, self.gradient = loss, gradient


def verdict(problem, rule, rate, steps, batch=None, **options):
    run = core.descend(problem, rate, steps, method=core.Method(rule, batch), **options)
    return core.judge(problem, run)


def test_a_subclass_takes_its_own_steps_and_gets_no_forecast_of_its_parents():
    method = core.Method(Halved())
    design = np.c_[np.ones(506), (LSTAT - LSTAT.mean()) / LSTAT.std()]
    run = core.descend(ROUND, 3, 900, method=method)
    assert run.theta == pytest.approx(row_by_row(design, PRICE, 1.5, 900))
    assert core.judge(ROUND, run) == "converged" and core.rate_limit(ROUND, method) is None
    with pytest.raises(ValueError, match="only plain steps"):
        core.fast_forward(ROUND, run, 2000)


@pytest.mark.parametrize(
    ("rule", "rate", "steps", "expected"),
    [
        (Decaying(), 3, 200, "converged"),  # it starts above the limit
        (Decaying(), 0.01, 200, "unfinished"),
        (Decaying(), 8, 60, "unfinished"),  # far out, but on its way back
        (Uphill(), 0.1, 200, "diverged"),
        (Unnamed(), 1e12, 1, "diverged"),
        (Unnamed(), 2.02, 50, "diverged"),
        (Unnamed(), 2, 50, "oscillating"),
        (Unnamed(), 1e9, 50, "diverged"),
        (Signs(), 1, 200, "oscillating"),
        (Signs(), 5000, 201, "oscillating"),
        (Clipped(), 0.5, 200, "converged"),
    ],
)
def test_an_unknown_rule_is_judged_by_what_it_does(rule, rate, steps, expected):
    assert verdict(ROUND, rule, rate, steps) == expected


def test_a_run_too_far_out_to_come_back_has_diverged():
    valley = core.pose([1, 2, 3, 4], [3.1, 4.9, 7.2, 8.8], standardise=False)
    assert verdict(valley, Decaying(), 3, 3000) == "diverged"


@pytest.mark.parametrize("seed", range(30))
def test_jitter_around_the_answer_is_not_divergence(seed):
    class Noisy:
        memory = np.random.default_rng(seed)

        def update(self, theta, gradient, rate, rng):
            return theta - rate * (gradient + rng.normal(size=2)), rng

    assert verdict(ROUND, Noisy(), 0.05, 400, start=ROUND.optimum) != "diverged"


@seeds
@pytest.mark.parametrize("standardise", [True, False])
def test_the_suggested_rate_suits_an_unknown_rule(seed, standardise):
    problem = core.pose(*random_data(seed), standardise=standardise)
    rate = core.suggest_rate(problem, core.Method(Nesterov()))
    assert verdict(problem, Nesterov(), rate, 6000) == "converged"


def test_a_decaying_rate_on_batches_is_not_called_diverged():
    assert verdict(ROUND, Decaying(), 2.5, 3000, batch=32) != "diverged"


@seeds
def test_plain_steps_under_another_name_get_the_same_verdicts(seed):
    problem = core.pose(*random_data(seed))
    rates = core.rate_limit(problem) * np.array([1e-3, 0.6, 1.05, 3])
    own = Own(problem.loss, problem.gradient)
    for objective, rule in ((problem, core.Plain()), (problem, Unnamed()), (own, core.Plain())):
        runs = core.race(objective, rates, 400, method=core.Method(rule), start=0 * problem.optimum)
        verdicts = [core.judge(objective, run) for run in runs]
        assert verdicts == ["unfinished", "converged", "diverged", "diverged"]


def test_lanes_share_nothing_even_if_a_rule_works_in_place():
    start = np.array([1.0, 2.0])
    for rule, same in ((InPlace(), core.Momentum()), (Clipped(), Clipped())):
        runs = core.race(ROUND, [0.1, 0.3], 30, start=start, method=core.Method(rule))
        for run in runs:
            alone = core.descend(ROUND, run.rate, 30, start=[1, 2], method=core.Method(same))
            assert run.theta == pytest.approx(alone.theta)
    assert start.tolist() == [1, 2]


def test_descent_on_a_logistic_loss_finds_scipys_minimum():
    X, y = np.c_[np.ones(506), LSTAT / 10], PRICE > 20
    logistic = Own(
        lambda theta: np.mean(np.logaddexp(0, X @ theta) - y * (X @ theta)),
        lambda theta: X.T @ (1 / (1 + np.exp(-X @ theta)) - y) / len(y),
    )
    run = core.descend(logistic, 2, 3000, start=[0, 0])
    assert run.theta[-1] == pytest.approx(minimize(logistic.loss, [0, 0]).x, abs=2e-3)
    assert run.loss[7] == logistic.loss(run.theta[7]) and core.judge(logistic, run) == "converged"


SHAPES = {
    "valley": Own(rosen, rosen_der),
    "saddle": Own(lambda t: t[0] ** 2 - t[1] ** 2, lambda t: 2 * t * [1, -1]),
    "far": Own(lambda t: (t - 2000) ** 2, lambda t: 2 * (t - 2000)),
    "mistaken": Own(lambda t: (t - 3) ** 2, lambda t: 2 * t - 3),
    "scalar": Own(lambda t: (t[0] - 3) ** 2, lambda t: 2 * (t[0] - 3)),
    "uneven": Own(
        lambda t: (t - [1000, 1]) ** 2 @ [1, 0.01], lambda t: (t - [1000, 1]) * [2, 0.02]
    ),
    "zero over zero": Own(np.abs, lambda t: t / np.abs(t)),
    "kink": Own(np.abs, np.sign),
    "checked": Own(lambda t: core.loss(LSTAT, PRICE, t), lambda t: core.gradient(LSTAT, PRICE, t)),
}


@pytest.mark.parametrize(
    ("shape", "start", "rate", "steps", "tol", "expected"),
    [
        ("valley", [-1, 1], 0.001, 2000, 0, "unfinished"),
        ("valley", [-1, 1], 0.001, 2000, 0.001, "stopped_early"),
        ("valley", [0.5, 0.5], 0.0015, 15000, 0, "converged"),
        ("saddle", [1, 0], 0.1, 200, 0, "unfinished"),  # it rests, but not at a minimum
        ("far", 2001, 1, 100, 0, "oscillating"),
        ("far", 2000, 0.1, 5, 0, "converged"),
        ("kink", 1.05, 0.1, 100, 0, "oscillating"),
        ("mistaken", 0, 0.1, 200, 0, "unfinished"),  # its gradient is zero at 1.5
        ("scalar", 0, 0.5, 1, 0, "converged"),
        ("uneven", [0, 0], 0.1, 100, 0, "unfinished"),
        ("zero over zero", 2, 0.5, 100, 0, "converged"),
        ("checked", [0, 0], 1, 10**6, 0, "diverged"),
    ],
)
def test_verdicts_with_no_exact_answer(shape, start, rate, steps, tol, expected):
    assert verdict(SHAPES[shape], core.Plain(), rate, steps, start=start, tol=tol) == expected


def test_a_typed_curve_is_an_objective():
    curve = core.parse("x^4/4 - 2x^2 + x + 7")
    plain = core.descend(curve, 0.01, 500, start=3)
    heavy = core.descend(curve, 0.02, 500, start=3, method=core.Method(core.Momentum()))
    low, _, high = sorted(np.roots([1, 0, -4, 1]))
    assert [run.theta[-1, 0] for run in (plain, heavy)] == pytest.approx([high, low])
    assert [core.judge(curve, run) for run in (plain, heavy)] == ["converged"] * 2
    assert verdict(core.parse("exp(-x)"), core.Momentum(), 0.001, 20, start=0) == "unfinished"


class Forgetful:
    def update(self, theta, gradient, rate, memory):
        return theta - rate * gradient


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda: core.descend(ROUND, 1, 5, method=Signs()), r"Method\(rule\)"),
        (lambda: core.Method(Signs), "an object with an update method"),
        (lambda: core.descend(ROUND, 1, 5, method=core.Method(Forgetful())), "theta, memory"),
        (lambda: core.descend(rosen, 1, 5, start=[0, 0]), "loss.*gradient"),
        (lambda: core.descend(SHAPES["kink"], 1, 5), "needs a start"),
        (lambda: core.descend(Own(np.sum, list), 1, 5, start=[1, 2]), "shaped like theta"),
        (lambda: core.descend(Own(np.sum, np.sum), 1, 5, start=[1, 2]), "shaped like theta"),
        (lambda: core.descend(Own(np.abs, np.sign), 1, 5, start=[1, 2]), "one number"),
        (lambda: core.descend(core.parse("ln(x)"), 1, 5, start=-1), "at the start"),
    ],
)
def test_a_usual_mistake_is_named(mistake, said):
    with pytest.raises(ValueError, match=said):
        mistake()


@seeds
@pytest.mark.parametrize("share", [1e-4, 0.3, 0.999, 1.5])
@pytest.mark.parametrize("tol", [0, 1e-4])
def test_the_formula_goes_where_the_loop_does(seed, share, tol):
    X, y = random_data(seed)
    X = np.c_[X, 2 * X[:, 0]] if seed % 2 else X  # which leaves one direction level
    problem = core.pose(X, y, standardise=seed < 4, ridge=seed % 3 == 0)
    rate = share * core.rate_limit(problem)
    start = np.random.default_rng(seed).normal(0, 5, problem.size)
    looped = core.descend(problem, rate, 1500, start=start, tol=tol)
    rest = core.fast_forward(
        problem, core.descend(problem, rate, 9, start=start, tol=tol), 1500, tol
    )
    assert (rest.steps, rest.stop) == (looped.steps, looped.stop)
    size = np.abs(looped.theta).max(axis=1, keepdims=True)
    assert (np.abs(rest.theta - looped.theta) < 1e-9 * size).all()
    assert rest.loss == pytest.approx(looped.loss, rel=1e-8)


def test_the_formula_comes_home_from_any_distance():
    run = core.fast_forward(ROUND, core.descend(ROUND, 0.1, 9, start=[1e70, -1e70]), 2000)
    assert core.judge(ROUND, run) == "converged"
