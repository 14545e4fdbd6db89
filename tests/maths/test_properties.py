"""What must hold on any data, checked on seeded random data."""

import numpy as np
import pytest

import core
from tests.known import random_data, row_by_row

seeds = pytest.mark.parametrize("seed", range(12))
METHODS = {
    "plain": core.Method(),
    "momentum": core.Method(core.Momentum(0.8)),
    "adam": core.Method(core.Adam()),
    "stochastic": core.Method(batch=1),
    "minibatch": core.Method(batch=5),
}


@seeds
@pytest.mark.parametrize("intercept", [True, False])
def test_gradients_match_finite_differences(seed, intercept):
    X, y = random_data(seed)
    options = {"ridge": 3.0 * (seed % 3), "intercept": intercept}
    theta = np.random.default_rng(seed).normal(size=X.shape[1] + intercept)
    differences = [
        (core.loss(X, y, theta + h, **options) - core.loss(X, y, theta - h, **options)) / 2e-5
        for h in 1e-5 * np.eye(len(theta))
    ]
    problem = core.pose(X, y, standardise=False, **options)
    assert core.gradient(X, y, theta, **options) == pytest.approx(differences, rel=1e-6, abs=1e-7)
    assert problem.gradient(theta) == pytest.approx(differences, rel=1e-6, abs=1e-7)
    assert problem.loss(theta) == pytest.approx(core.loss(X, y, theta, **options))


@seeds
def test_descent_on_the_summary_is_descent_on_the_rows(seed):
    X, y = random_data(seed)
    problem = core.pose(X, y, standardise=False)
    rate = 0.9 * core.rate_limit(problem)
    expected = row_by_row(np.c_[np.ones(len(y)), X], y, rate, 700)
    assert core.descend(problem, rate, 700).theta == pytest.approx(expected, rel=1e-9, abs=1e-11)


@seeds
@pytest.mark.parametrize("name", ["plain", "momentum"])
def test_descent_converges_below_the_limit_and_diverges_above_it(seed, name):
    problem, method = core.pose(*random_data(seed), ridge=seed % 2), METHODS[name]
    limit = core.rate_limit(problem, method)
    below, above = core.race(problem, [0.97 * limit, 1.03 * limit], 3000, method=method)
    assert below.theta[-1] == pytest.approx(problem.optimum, abs=1e-6)
    assert above.loss[-1] > 1e6 * above.loss[0]
    assert [core.judge(problem, run) for run in (below, above)] == ["converged", "diverged"]


@seeds
def test_forecast_steps_match_real_runs(seed):
    X, y = random_data(seed)
    problem = core.pose(X, y)
    rates = core.rate_limit(problem) * np.array([0.02, 0.3, 0.95])
    start = np.random.default_rng(seed).normal(0, 9, problem.size)
    runs = core.race(problem, rates, 9000, start=start)
    counted = [int(np.argmax(run.loss <= 1.01 * problem.floor)) for run in runs]
    assert core.steps_needed(problem, rates, start=start).tolist() == counted


@seeds
def test_a_momentum_run_arrives_by_its_forecast(seed):
    problem, method = core.pose(*random_data(seed)), METHODS["momentum"]
    rate = 0.2 * core.rate_limit(problem, method)
    forecast = core.steps_needed(problem, rate, method=method)
    assert (
        forecast / 2
        <= core.arrival(problem, core.descend(problem, rate, 2000, method=method))
        <= forecast
    )


@seeds
@pytest.mark.parametrize("intercept", [True, False])
def test_scaling_leaves_unpenalised_predictions_unchanged(seed, intercept):
    X, y = random_data(seed)
    predictions = []
    for standardise in (True, False):
        problem = core.pose(X, y, standardise=standardise, intercept=intercept)
        run = core.descend(problem, core.best_rate(problem), 20000)
        predictions.append(problem.scaling.to_model(run.theta[-1]).predict(X))
    assert predictions[0] == pytest.approx(predictions[1], abs=1e-6)


@seeds
@pytest.mark.parametrize("name", METHODS)
def test_every_method_gets_near_at_its_suggested_rate_and_noise_is_not_divergence(seed, name):
    problem, method = core.pose(*random_data(seed)), METHODS[name]
    rate = core.suggest_rate(problem, method)
    run = core.descend(
        problem, rate, core.suggest_steps(problem, rate, 25000, method=method), method=method
    )
    assert run.loss[-1] < 1.25 * problem.floor
    assert core.judge(problem, run) in (
        ("converged", "oscillating") if method.batch else ("converged",)
    )
    assert (core.rate_limit(problem, method) is None) == (name not in ("plain", "momentum"))


@seeds
def test_batches_that_blow_up_are_called_diverged(seed):
    problem = core.pose(*random_data(seed))
    assert (
        core.judge(problem, core.descend(problem, 5, 60, method=METHODS["stochastic"]))
        == "diverged"
    )


def test_adam_and_momentum_take_the_steps_worked_by_hand():
    problem = core.pose([-1, 1], [1, 5])  # H = I, and the answer is (3, 2)
    heavy = core.descend(problem, 0.5, 2, method=core.Method(core.Momentum(0.5)))
    assert heavy.theta[2] == pytest.approx([3, 2])
    adam = core.descend(problem, 0.1, 2, method=METHODS["adam"])
    second = 0.1 * ((0.09 * 3 + 0.1 * 2.9) / 0.19) / np.sqrt((0.999 * 9 + 2.9**2) / 1.999)
    assert adam.theta[1:, 0] == pytest.approx([0.1, 0.1 + second])


@seeds
def test_contours_are_lines_of_equal_loss(seed):
    X, y = random_data(seed)
    problem = core.pose(X[:, 0], y, standardise=False)
    ring = (
        problem.optimum + core.ellipses(problem.curvatures, problem.directions, np.array([7.0]))[0]
    )
    assert [core.loss(X[:, 0], y, theta) for theta in ring] == pytest.approx(
        [problem.floor + 7] * 97
    )


def test_a_perfect_fit_and_a_constant_target_converge():
    for y in (3 + 2 * np.arange(9.0), np.full(9, 0.1), np.zeros(9)):
        problem = core.pose(np.arange(9), y)
        assert core.judge(problem, core.descend(problem, 0.5, 100)) == "converged"


@pytest.mark.parametrize(
    ("X", "y", "said"),
    [
        ([1, 2, np.nan], [1, 2, 3], "X contains NaN"),
        ([1, 2, 3], [1, 2], "3 rows but y has 2"),
        ([1], [1], "too few rows"),
        ([1, 2], [[1, 2], [3, 4]], "y must have shape"),
        (["a", "b"], [1, 2], "only numbers"),
        ([1e200, 2], [1, 2], "outside"),
    ],
)
@pytest.mark.parametrize("function", [core.pose, core.fit])
def test_bad_input_is_named(function, X, y, said):
    with pytest.raises(ValueError, match=said):
        function(X, y)
