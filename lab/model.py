"""A model's rows, split into train and test, with its loss and exact answer."""

from dataclasses import dataclass

import numpy as np

import core
from core import Array, Linear, Scores
from core.checks import LARGEST, SMALLEST, may_overflow
from core.summary import require_in_range, row_blocks
from lab.cache import Cache, cached
from lab.defaults import features_of, target_of
from lab.messages import Refusal, SettingName
from lab.settings import Settings
from lab.table import Table
from lab.terms import Terms, build_terms

_FARTHEST = 1e200


@dataclass(frozen=True)
class Part:
    """The training rows, or the test rows. `rows` counts within the model's terms."""

    rows: core.Rows
    X: core.Features
    y: Array


@dataclass(frozen=True)
class Fit:
    """Coefficients in original units, and how they score. No test rows, no test scores."""

    linear: Linear
    train: Scores | None
    test: Scores | None


@dataclass(frozen=True)
class Model:
    """Everything about a fit that does not depend on how descent is run."""

    terms: Terms
    train: Part
    test: Part
    problem: core.Problem
    intercept: bool
    standardise: bool
    ridge: float
    cache: Cache

    @property
    @cached
    def test_summary(self) -> core.Summary | None:
        return core.summarise(self.test.X, self.test.y) if len(self.test.y) else None

    @property
    def judged_on(self) -> tuple[str, Part]:
        """The test rows; or, if there are none, the training rows. With their name."""
        return ("test", self.test) if len(self.test.y) else ("train", self.train)

    def rmse(self, linear: Linear) -> tuple[Array, Array | None]:
        """Of one model or many, on the training rows and any test rows, without reading them."""
        train, test = self.problem.summary, self.test_summary
        return np.sqrt(train.mse(linear)), np.sqrt(test.mse(linear)) if test else None

    @property
    def dependent(self) -> tuple[str, ...]:
        """The terms whose coefficients are arbitrary."""
        return tuple(self.terms.names[index] for index in self.problem.dependent)


def model_for(table: Table, settings: Settings) -> Model:
    """The model that `settings` describe."""
    features = tuple(column.name for column in features_of(table, settings))
    terms = build_terms(table, target_of(table, settings).name, features, settings.degree)
    rows = len(terms.y)
    if settings.train_rows is None:
        test_rows = core.held_out(rows, settings.test_size)
    elif (test_rows := rows - settings.train_rows) < 0:
        raise Refusal("train_rows", ("train_rows",), asked=settings.train_rows, rows=rows)
    if rows - test_rows < 2:
        name = SettingName("test_size")
        raise Refusal("split", ("test_size", "data"), name=name, test=test_rows, rows=rows)
    seed = settings.seed if test_rows else 0
    standardise = settings.scale == "standard"
    return _build(terms, test_rows, seed, settings.intercept, standardise, settings.ridge)


def require_bowl(model: Model) -> None:
    """With one value of x, every line through one point fits equally well."""
    if len(model.problem.curvatures) < 2:
        blame = ("points", "train_rows", "test_size", "seed", "feature")
        raise Refusal("one_x", blame, name=model.terms.sources[0].name)


@may_overflow
def require_near(model: Model, theta: Array, setting: str) -> None:
    """A start or a line must have a loss that can be computed with."""
    if not model.problem.loss(theta) + theta @ theta < _FARTHEST:
        raise Refusal("far", (setting,), name=SettingName(setting))


def scored(model: Model, linear: Linear) -> Fit:
    """Score any coefficients on the model's rows."""

    def on(part: Part) -> Scores | None:
        predicted = linear.predict(part.X)
        in_range = len(part.y) and np.abs(predicted).max() < 1e140
        return core.score(part.y, predicted) if in_range else None

    return Fit(linear, on(model.train), on(model.test))


@cached
def exact_fit(model: Model) -> Fit:
    return scored(model, model.problem.exact)


@cached
def mean_fit(model: Model) -> Fit:
    """The baseline: predict the training mean, whatever the features say."""
    mean = np.asarray(model.problem.summary.means[-1])
    return scored(model, Linear(mean, np.zeros(len(model.terms.names))))


@cached
def _build(
    terms: Terms, test_rows: int, seed: int, intercept: bool, standardise: bool, ridge: float
) -> Model:
    train, test = _split(terms, test_rows, seed)
    if not intercept and not any(train.X[part].any() for part in row_blocks(*train.X.shape)):
        raise Refusal("nothing_to_fit", ("intercept", "features"))
    try:
        problem = core.pose(
            train.X, train.y, intercept=intercept, standardise=standardise, ridge=ridge
        )
        if test_rows:
            require_in_range(test.X, test.y)
    except core.MagnitudeError as error:
        raise _out_of_range(terms, error.column) from None
    cache = terms.cache.section(test_rows, seed, intercept, standardise, ridge)
    return Model(terms, train, test, problem, intercept, standardise, ridge, cache)


def _out_of_range(terms: Terms, column: int) -> Refusal:
    """`column` counts the target last."""
    name = (*terms.names, terms.target)[column]
    blame = ("degree", "points", "features", "feature", "target")
    blocks = (terms.X[part][:, column] for part in row_blocks(*terms.X.shape))
    values = blocks if column < len(terms.names) else [terms.y]
    if any(np.abs(each).max() > LARGEST for each in values):
        return Refusal("too_large", blame, name=name, high=LARGEST)
    return Refusal("too_small", blame, name=name, low=SMALLEST)


@cached
def _split(terms: Terms, test_rows: int, seed: int) -> tuple[Part, Part]:
    train, test = (
        Part(rows, terms.X.take(rows, 0), terms.y[rows])
        for rows in next(core.splits(len(terms.y), test_rows, [seed]))
    )
    return train, test
