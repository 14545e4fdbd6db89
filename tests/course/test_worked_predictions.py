"""The rows of “The prediction X·θ”, checked as a student would: from the printed numbers."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from lab.sources import Upload
from pages.features.charts import worked_predictions
from tests.course.showing import Visit

PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",()")


def parsed(text):
    return Decimal(text.replace("×10", "e").translate(PLAIN))


def check(visit):
    model = visit.model
    part = model.test if len(model.test.y) else model.train
    true = model.problem.exact.predict(part.X[:5])
    size = max(np.abs(true).max(), np.abs(part.y[:5]).max())
    table = worked_predictions(visit.view, model)
    rows = [re.findall("<td>(.*?)</td>", row) for row in table.split('<th scope="row">')[1:]]
    assert len(rows) == len(true)
    last_digit = Fraction(10) ** max(parsed(row[-2]).as_tuple().exponent for row in rows)
    for (*written, dot_text, b_text, predicted_text, _), exact in zip(rows, true, strict=True):
        dot, b, predicted = (Fraction(parsed(cell)) for cell in (dot_text, b_text, predicted_text))
        assert dot + b == predicted
        terms = [map(Fraction, map(parsed, term.split(" × "))) for term in written]
        total = sum(np.prod(list(factors)) for factors in terms)
        assert abs(total - dot) <= min(last_digit / 2, 1e-4 * size)
        assert float(predicted) == pytest.approx(exact, abs=3e-4 * size)


@pytest.mark.parametrize(
    "query",
    ["data=penguins", "data=boston", "data=diabetes&intercept=0", "features=RM", "features="],
)
def test_bundled_rows_add_up(query):
    check(Visit(f"/features?{query}&steps=1"))


@pytest.mark.parametrize("seed", [*range(60), 446, 540])  # those two straddle 10⁷
def test_any_rows_add_up(seed):
    rng = np.random.default_rng(seed)
    count, reach = rng.integers(1, 7), rng.choice([1, 4, 30])
    values = rng.normal(size=(20, count + 1))
    values[:, -1] += values[:, :-1] @ rng.normal(size=count)
    values += rng.choice([0, 0, 5, -2000, 1e8], count + 1)  # large terms that cancel
    values *= 10.0 ** rng.integers(-reach, reach + 1, count + 1)
    lines = [[f"c{i}" for i in range(count + 1)], *(map(repr, row) for row in values.tolist())]
    upload = Upload("random", "\n".join(map(",".join, lines)).encode())
    check(Visit(f"/features?data=upload&steps=1&intercept={int(seed % 5 > 0)}", upload))
