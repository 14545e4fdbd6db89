"""A line drawn by hand, on points that may have been moved by hand too."""

from dataclasses import dataclass, replace

import numpy as np

from core import Array, Linear
from lab.datasets import of_points
from lab.experiment import Result, experiment
from lab.model import Model, model_for, require_bowl, require_near
from lab.settings import Settings
from lab.table import Table


@dataclass(frozen=True)
class Sketch:
    original: Model  # on the points as they came, for a frame that holds still
    model: Model
    line: tuple[float, float]  # intercept and slope
    theta: Array  # the same line, standardised
    descent: Result | None  # continuing from it, if asked for

    @property
    def middle(self) -> float:
        """The mean of x."""
        return float(self.model.problem.summary.means[0])


def sketch(table: Table, settings: Settings) -> Sketch:
    """Every row counts here, and the line starts level, at the mean."""
    settings = replace(settings, test_size=0)
    original = model = model_for(table, settings)
    require_bowl(original)
    if settings.points:
        names = original.terms.sources[0].name, original.terms.target
        table = of_points(table, names, settings.points)
        settings = replace(settings, features=names[:1], target=names[1])
        model = model_for(table, settings)
        require_bowl(model)
    intercept, slope = settings.line or (float(original.problem.summary.means[-1]), 0.0)
    theta = model.problem.scaling.to_theta(Linear(np.asarray(intercept), np.array([slope])))
    require_near(model, theta, "line")
    descent = None
    if settings.finish:
        descent = experiment(table, replace(settings, start=tuple(theta.tolist())))
    return Sketch(original, model, (intercept, slope), theta, descent)
