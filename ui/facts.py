"""A run's own numbers by name, for `Shown.facts`. A guide's words quote them."""

import core
from lab.experiment import Result
from lab.model import Model, exact_fit, mean_fit
from ui.lesson import Values
from ui.scene import Live, moving
from ui.scene.frames import Frames


def of_model(model: Model) -> Values:
    """Its sizes and exact answer; and scores, as `test_rmse`, or `mean_test_rmse` for the mean."""
    problem = model.problem
    scores = {
        f"{prefix}{part}_{metric}": getattr(getattr(fit, part), metric, None)
        for prefix, fit in (("", exact_fit(model)), ("mean_", mean_fit(model)))
        for part in ("train", "test")
        for metric in ("mae", "rmse", "r2")
    }
    return {
        **scores,
        "train_count": len(model.train.y),
        "test_count": len(model.test.y),
        "terms": len(model.terms.names),
        "exact_intercept": float(problem.exact.intercept),
        "minimum": problem.floor,
    }


def of_run(result: Result, frames: Frames) -> Values:
    """Those of its model too. `loss` follows the frame."""
    run, problem = result.run, result.model.problem
    steepest, flattest = problem.curvatures[0], problem.curvatures[-1]
    return {
        **of_model(result.model),
        "rate": run.rate,
        "limit": result.limit,
        "taken": run.steps,
        "near": result.near,
        "loss": Live(moving(run.loss[frames.of(run.steps)])),
        "last_loss": run.loss[-1],
        "last_intercept": float(result.lines(-1).intercept),
        "steepest": steepest,
        "flattest": flattest,
        "steep_factor": 1 - run.rate * steepest,
        "flat_factor": 1 - run.rate * flattest,
        "condition": core.condition_number(problem),
    }
