"""Standardising: between the data's own units and the space in which descent runs."""

from dataclasses import dataclass

import numpy as np

from .checks import Array, may_overflow
from .model import Linear, with_ones
from .summary import Summary


@dataclass(frozen=True)
class Scaling:
    """z = (x − centre) / spread, for each feature. θ starts with θ₀ if there is an intercept."""

    centre: Array
    spread: Array
    intercept: bool

    def design(self, X: Array) -> Array:
        """The rows as descent sees them."""
        scaled = (X - self.centre) / self.spread
        return with_ones(scaled) if self.intercept else scaled

    @may_overflow
    def to_model(self, theta: Array) -> Linear:
        """Parameters (..., size) as a model in original units."""
        if not self.intercept:
            return Linear(np.zeros(theta.shape[:-1]), theta / self.spread)
        coef = theta[..., 1:] / self.spread
        return Linear(np.asarray(theta[..., 0] - coef @ self.centre), coef)

    def to_theta(self, model: Linear) -> Array:
        """A model in original units as parameters: the inverse of `to_model`."""
        weights = model.coef * self.spread
        if not self.intercept:
            return weights
        height = model.intercept + model.coef @ self.centre
        return np.concatenate([height[..., None], weights], axis=-1)


def learn_scaling(summary: Summary, *, standardise: bool, intercept: bool) -> Scaling:
    """The scaling for these rows, which should be training rows only.

    Without an intercept nothing is centred: centring would bring one in by the back door.
    """
    means = summary.means[:-1]
    centre = means if standardise and intercept else np.zeros_like(means)
    spread = summary.deviations if standardise else np.ones_like(means)
    return Scaling(centre, spread, intercept)
