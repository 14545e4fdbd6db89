"""The mathematics of Slopewalk: linear regression and gradient descent, on NumPy alone.

>>> problem = pose([1, 2, 3, 4], [3.1, 4.9, 7.2, 8.8])
>>> run = descend(problem, rate=0.1, steps=200)
>>> judge(problem, run)
'converged'
>>> problem.scaling.to_model(run.theta[-1]).coef.round(4).tolist()
[1.94]
"""

from .checks import Array, Features, Rows
from .contours import ellipses
from .curve import Curve, CurveRun, descend_curve
from .descent import Run, descend, race
from .exact import fit, solve
from .forecast import best_rate, condition_number, fast_forward, rate_limit, steps_needed
from .formula import FormulaError, parse
from .goal import CONVERGED, FITTED, NEAR, POLISHED, Goal
from .indicators import Indicators
from .metrics import Scores, residuals, score
from .model import Linear, powers
from .objective import Objective, SquaredError, gradient, loss
from .problem import Problem, pose
from .rules import Adam, Method, Momentum, Plain, Rule
from .scaling import Scaling
from .splits import folds, held_out, split, splits
from .summary import MagnitudeError, Summary, summarise
from .tuning import round_to, suggest_method, suggest_momentum, suggest_rate, suggest_steps
from .validation import cross_validate, ridge_errors
from .valley import valley_below
from .verdict import Verdict, arrival, judge, judge_curve

__all__ = [
    "CONVERGED", "FITTED", "NEAR", "POLISHED", "Adam", "Array", "Curve", "CurveRun", "Features",
    "FormulaError", "Goal", "Indicators", "Linear", "MagnitudeError", "Method", "Momentum",
    "Objective", "Plain", "Problem", "Rows", "Rule", "Run", "Scaling", "Scores", "SquaredError",
    "Summary", "Verdict", "arrival", "best_rate", "condition_number", "cross_validate", "descend",
    "descend_curve", "ellipses", "fast_forward", "fit", "folds", "gradient", "held_out", "judge",
    "judge_curve", "loss", "parse", "pose", "powers", "race", "rate_limit", "residuals",
    "ridge_errors", "round_to", "score", "solve", "split", "splits", "steps_needed",
    "suggest_method", "suggest_momentum", "suggest_rate", "suggest_steps", "summarise",
    "valley_below",
]  # fmt: skip
