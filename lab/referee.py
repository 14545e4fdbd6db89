"""scikit-learn as the referee: it fits and scores by itself, and never sees our answers.

It is imported on first use, because that takes a second which the first picture need not wait.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from core import Array, Features, Indicators, Linear, Scores
from lab.cache import cached
from lab.model import Fit, Model, Part
from lab.terms import Terms

_MOST_SPELLED_OUT = 4_000_000  # cells; beyond this, a matrix of mostly zeros is handed over sparse


class Options(NamedTuple):
    """All that the referee is told besides the rows: the arguments of `pipeline`."""

    intercept: bool
    standardise: bool
    ridge: float
    tol: float


def options_for(model: Model) -> Options:
    return Options(model.intercept, model.standardise, model.ridge, model.problem.dependence.cutoff)


def pipeline(
    intercept: bool, standardise: bool, ridge: float, tol: float, sparse: bool = False
) -> Any:
    """The same model in scikit-learn."""
    from sklearn.linear_model import LinearRegression, Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    centre, solver = intercept and not sparse, "lsqr" if sparse else "svd"
    if ridge:  # the penalty depends on the units, so Ridge must see what descent sees
        regression = Ridge(alpha=ridge, fit_intercept=intercept, tol=tol, solver=solver)
        return make_pipeline(StandardScaler(with_mean=centre, with_std=standardise), regression)
    # On raw columns, or at its default tol, LinearRegression silently drops a column whose
    # spread is a millionth of another's. With too small a tol, it fits the values' rounding.
    regression = LinearRegression(fit_intercept=intercept, tol=tol, copy_X=False)
    return make_pipeline(StandardScaler(with_mean=centre), regression)


@cached
def sklearn_fit(model: Model) -> Fit:
    """`LinearRegression`, or `Ridge`, on the model's training rows."""
    return sklearn_job(model)()


def sklearn_job(model: Model) -> Callable[[], Fit]:
    """The same, to be called later or in another process."""
    return partial(_fit, model.train, model.test, options_for(model))


def _fit(train: Part, test: Part, options: Options) -> Fit:
    from sklearn import config_context

    origin = _origin(train.X, options.intercept)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        fitted = _estimator(train.X, options).fit(_matrix(train.X, origin), train.y)
        scores = [_scores(fitted, part, origin) for part in (train, test)]
    if not train.X.shape[1]:
        return Fit(Linear(fitted.constant_.reshape(()), np.zeros(0)), *scores)
    scaler, regression = fitted
    coef = regression.coef_ / (scaler.scale_ if scaler.with_std else 1)
    shift = coef @ scaler.mean_ if scaler.with_mean else 0
    if origin is not None:
        shift = (origin @ coef)[0]
    return Fit(Linear(np.asarray(regression.intercept_ - shift), coef), *scores)


def sklearn_folds(model: Model, count: int) -> Array:
    """Each fold's RMSE from `cross_val_score`, with scikit-learn cutting the folds too."""
    return _folds(model.terms, options_for(model), count)


def iterates(X: Features) -> bool:
    """Whether scikit-learn gets these rows as a sparse matrix, which it solves by iteration."""
    if not isinstance(X, Indicators):
        return False
    return X.shape[0] * X.shape[1] > max(_MOST_SPELLED_OUT, 3 * X.stored.size)


@cached
def _folds(terms: Terms, options: Options, count: int) -> Array:
    from sklearn import config_context
    from sklearn.model_selection import KFold, cross_val_score

    X = _matrix(terms.X, _origin(terms.X, options.intercept))
    cuts = KFold(count, shuffle=True, random_state=0)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        scores = cross_val_score(
            _estimator(terms.X, options), X, terms.y, cv=cuts, scoring="neg_root_mean_squared_error"
        )
    return -np.asarray(scores, dtype=np.float64)


def _origin(X: Features, intercept: bool) -> Indicators | None:
    """A sparse matrix cannot be centred, so its columns of numbers count from their first row."""
    if not (isinstance(X, Indicators) and iterates(X)):
        return None
    return Indicators(X.stored[:1] * (np.array(X.levels) == 0) * intercept, X.levels)


def _matrix(X: Features, origin: Indicators | None) -> Any:
    from scipy.sparse import csr_array

    if origin is None or not isinstance(X, Indicators):
        return X[:]
    columns, values = Indicators(X.stored - origin.stored, X.levels).entries()
    starts = np.arange(len(X) + 1, dtype=np.int32) * len(X.levels)
    return csr_array((values.ravel(), columns.ravel().astype(np.int32), starts), X.shape)


def _estimator(X: Features, options: Options) -> Any:
    from sklearn.dummy import DummyRegressor

    return pipeline(*options, sparse=iterates(X)) if X.shape[1] else DummyRegressor()


def _scores(fitted: Any, part: Part, origin: Indicators | None) -> Scores | None:
    from sklearn import metrics

    if not len(part.y):
        return None
    y, predicted = part.y, fitted.predict(_matrix(part.X, origin))
    has_logs = min(y.min(), predicted.min()) > -1
    return Scores(
        mae=metrics.mean_absolute_error(y, predicted),
        mse=metrics.mean_squared_error(y, predicted),
        rmse=metrics.root_mean_squared_error(y, predicted),
        msle=metrics.mean_squared_log_error(y, predicted) if has_logs else None,
        r2=metrics.r2_score(y, predicted) if y.min() < y.max() else None,
    )
