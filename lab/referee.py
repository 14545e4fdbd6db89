"""scikit-learn as the referee: it fits and scores by itself, and never sees our numbers.

It is imported on first use, because that takes a second which the first picture need not wait.
"""

from typing import Any

import numpy as np

from core import Array, Linear, Scores
from core.exact import RANK_CUTOFF
from lab.memory import remembered
from lab.model import Fit, Model, Part
from lab.terms import Terms


@remembered
def sklearn_fit(model: Model) -> Fit:
    """`LinearRegression`, or `Ridge`, on the model's training rows."""
    from sklearn import config_context

    terms = len(model.terms.names)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        pipeline = _pipeline(terms, model.intercept, model.standardise, model.ridge)
        pipeline.fit(model.train.X, model.train.y)
        train, test = (_scores(pipeline, part) for part in (model.train, model.test))
    scaler, regression = pipeline[0], pipeline[-1]
    if not terms:
        return Fit(Linear(regression.constant_.reshape(()), np.zeros(0)), train, test)
    coef = regression.coef_ / (scaler.scale_ if scaler.with_std else 1)
    shift = coef @ scaler.mean_ if scaler.with_mean else 0
    return Fit(Linear(np.asarray(regression.intercept_ - shift), coef), train, test)


@remembered
def sklearn_folds(terms: Terms, count: int, intercept: bool, ridge: float) -> Array:
    """Each fold's RMSE from `cross_val_score`, with scikit-learn cutting the folds too."""
    from sklearn import config_context
    from sklearn.model_selection import KFold, cross_val_score

    pipeline = _pipeline(len(terms.names), intercept, True, ridge)
    cuts = KFold(count, shuffle=True, random_state=0)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        scores = cross_val_score(
            pipeline, terms.X, terms.y, cv=cuts, scoring="neg_root_mean_squared_error"
        )
    return -np.asarray(scores, dtype=np.float64)


def _pipeline(terms: int, intercept: bool, standardise: bool, ridge: float) -> Any:
    from sklearn.dummy import DummyRegressor
    from sklearn.linear_model import LinearRegression, Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    if not terms:
        return make_pipeline(DummyRegressor())
    if ridge:  # the penalty depends on the units, so Ridge must see the columns that descent sees
        scaler = StandardScaler(with_mean=intercept, with_std=standardise)
        return make_pipeline(scaler, Ridge(alpha=ridge, fit_intercept=intercept, solver="svd"))
    # On raw columns, or at its default tol, LinearRegression silently drops a column whose
    # spread is a millionth of another's.
    regression = LinearRegression(fit_intercept=intercept, tol=RANK_CUTOFF)
    return make_pipeline(StandardScaler(with_mean=intercept), regression)


def _scores(pipeline: Any, part: Part) -> Scores | None:
    from sklearn import metrics

    if not len(part.y):
        return None
    y, predicted = part.y, pipeline.predict(part.X)
    has_logs = min(y.min(), predicted.min()) > -1
    return Scores(
        mae=metrics.mean_absolute_error(y, predicted),
        mse=metrics.mean_squared_error(y, predicted),
        rmse=metrics.root_mean_squared_error(y, predicted),
        msle=metrics.mean_squared_log_error(y, predicted) if has_logs else None,
        r2=metrics.r2_score(y, predicted) if y.min() < y.max() else None,
    )
