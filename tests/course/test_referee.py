"""scikit-learn's column is its own work: it stays right when ours is wrong."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import core
from lab.sources import Upload
from tests.course.showing import Visit
from tests.known import random_data
from ui.words.numbers import number

X, y = random_data(3)
ROWS = "\n".join(",".join(map(repr, row)) for row in np.c_[X, y].tolist()).encode()


@pytest.fixture
def ours_is_wrong(monkeypatch):
    solve, score = core.solve, core.score

    def wrong(*given, **options):
        model = solve(*given, **options)
        return replace(model, coef=1.5 * model.coef)

    for place in ("core.problem.solve", "core.validation.solve"):
        monkeypatch.setattr(place, wrong)
    monkeypatch.setattr(core, "score", lambda y, predicted: score(y, predicted + 1))


def rows_named(name, html):
    """The cells of each table row with this name."""
    rows = [re.findall(r">([^<]+)<", row) for row in html.split("<tr>")]
    return [row[1:] for row in rows if row[:1] == [name]]


def written(values):
    return [number(value, padded=True) for value in values]


@pytest.mark.parametrize("ridge", [0, 5])
def test_its_scores_coefficients_and_folds(ours_is_wrong, ridge):
    visit = Visit(f"/evaluate?data=upload&ridge={ridge}&folds=4&seed=2", Upload("file", ROWS))
    html = visit.page.details()
    model = make_pipeline(StandardScaler(), Ridge(ridge) if ridge else LinearRegression())
    cuts = KFold(4, shuffle=True, random_state=0)
    folds = -cross_val_score(model, X, y, cv=cuts, scoring="neg_root_mean_squared_error")
    train_X, test_X, train_y, test_y = train_test_split(X, y, test_size=0.3, random_state=2)
    errors = model.fit(train_X, train_y).predict(test_X) - test_y
    on_test = written([np.abs(errors).mean(), np.sqrt(np.mean(errors**2))])

    scores, of_folds = rows_named("scikit-learn", html)
    assert scores[5:7] == on_test and of_folds[:5] == written([*folds, folds.mean()])
    [(exact, theirs, *_)] = rows_named(visit.model.terms.names[0], html)
    assert [theirs] == written([model[-1].coef_[0] / model[0].scale_[0]]) != [exact]
