"""No small file can cost much. Work and memory are counted here; times belong to benchmarks."""

import threading
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lab.comparison import compare
from lab.experiment import experiment
from lab.model import model_for
from lab.reading import amounts
from lab.reading import workbook as workbooks
from lab.referee import iterates
from lab.settings import Settings
from tests.files.saving import as_csv, fitted, read, refusal, workbook


def test_no_pattern_for_amounts_meets_a_long_cell(monkeypatch):
    seen, meaning = [], amounts._meaning
    monkeypatch.setattr(amounts, "_meaning", lambda *ends: seen.extend(ends) or meaning(*ends))
    long = ["-" * 3000 + "1x", "1" + "-" * 3000 + "x", "a." * 8000 + "!"]
    result = fitted(as_csv(x=range(9), odd=[*long, *["$5"] * 6], y=np.arange(9) ** 2))
    assert len(result.model.train.y) == 9 and 0 < max(map(len, seen)) < 100


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("size", [140_000, 3_000_000])
def test_too_long_a_cell_is_named(quote, size):
    data = f"x,y,note\n1,2,a\n2,3,{quote}{'w' * size}{quote}\n3,5,b\n"
    assert "cell on line 3 is too long" in refusal(data)


def test_a_stray_cell_far_from_the_table_is_refused_and_a_nearer_one_is_not():
    def stray(at):
        rows = [["x", "y"], [1, 2], [2, 5], [4, 6]]
        return workbook(("S", rows), edit=lambda sheet: sheet.__setitem__(at, "!"))

    assert any(said in refusal(stray("SF80000")) for said in ("stray cell", "30,000,000 cells"))
    assert len(fitted(stray("Z20000")).model.train.y) == 3


def test_workbooks_are_unpacked_one_at_a_time(monkeypatch):
    running, most, run = [], [], workbooks.subprocess.run

    def counted(*args, **options):
        running.append(1)
        most.append(len(running))
        try:
            return run(*args, **options)
        finally:
            running.pop()

    monkeypatch.setattr(workbooks.subprocess, "run", counted)
    book = workbook(("S", [["x", "y"], [1, 2], [2, 5]]))
    threads = [threading.Thread(target=read, args=[book]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert most == [1] * 4


@pytest.fixture(scope="module")
def categories():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {f"k{i}": rng.choice(list("abcdefghijklmnopqrstuvwxyz"), 40_000) for i in range(7)}
    )
    frame["x"] = rng.normal(1e6, 1, len(frame)).round(2)
    frame["y"] = (2 * frame.x + frame.k0.map(ord) + rng.normal(size=len(frame))).round(2)
    return frame, read(frame.to_csv(index=False))


def test_many_levels_take_a_small_multiple_of_the_table_and_are_fitted_once(categories):
    frame, table = categories
    tracemalloc.start()
    first = experiment(table, Settings(rate=0.1, steps=50))
    first.fit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(first.model.terms.names) == 176
    assert peak < 10 * 8 * frame.size  # spelled out, X alone would be 20 times the table
    assert experiment(table, Settings(rate=0.2, steps=50)).model is first.model


@pytest.mark.parametrize("ridge", [0, 300])
def test_many_levels_give_the_fit_of_the_spelled_out_matrix(categories, ridge):
    frame, table = categories
    model = model_for(table, Settings(ridge=ridge))
    X = pd.get_dummies(frame.drop(columns="y"), prefix_sep="=", drop_first=True, dtype=float)
    rows = model.train.rows
    pipeline = make_pipeline(StandardScaler(), Ridge(ridge) if ridge else LinearRegression())
    pipeline.fit(X[list(model.terms.names)].to_numpy()[rows], frame.y.to_numpy()[rows])
    assert iterates(model.train.X)
    for name in ("exact", "sklearn"):
        linear = compare(model).fits[name].linear
        assert linear.coef == pytest.approx(pipeline[1].coef_ / pipeline[0].scale_, abs=1e-7)
        assert linear.predict(model.train.X).mean() == pytest.approx(model.train.y.mean(), abs=1e-5)


def test_a_model_that_outweighs_its_table_is_still_fitted_once():
    x = np.random.default_rng(0).uniform(1, 2, 150_000).round(4)
    table = read(as_csv(x=x, y=x.round(1)))
    assert model_for(table, Settings(degree=12)) is model_for(table, Settings(degree=12))
