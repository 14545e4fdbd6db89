import math
import random

import numpy as np
import pytest

import core
from core.formula import as_python

PIECES = [
    *["x", "x", "x", "2", "0.5", "3e2", "+", "-", "*", "/", "^", "(", ")", "(", ")", "pi", "e"],
    "sin(",
    "exp(",
    "ln(",
    "sqrt(",
    "abs(",
    "tanh(",
]
NOISE = ["__import__", "'", "²", "，", ".", "\0", "9" * 400, "lambda", "[", "％", "𝑥", "=", "１"]


@pytest.mark.parametrize(
    ("text", "value"),
    [("x^2", 9), ("2x", 6), ("-x^2", -9), ("2^-x", 0.125), ("2^x^2", 512), ("f(x) = 3(x+1)x", 36),
     ("x² − 1", 8), ("1/2x", 1.5), ("2sin(x)", 2 * math.sin(3)), ("（X＋１）**2", 16)],
)  # fmt: skip
def test_formulas_as_people_type_them(text, value):
    assert core.parse(text)(3)[0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("", "empty"), ("x +", "incomplete"), ("x)", "unexpected"), ("2 + 2", "no_x"),
     ("__import__('os')", "unknown"), ("(" * 90 + "x" + ")" * 90, "too_long")],
)  # fmt: skip
def test_what_is_not_a_formula_is_named(text, fault):
    with pytest.raises(core.FormulaError) as raised:
        core.parse(text)
    assert raised.value.fault == fault


def test_random_text_is_refused_or_agrees_with_numpy_and_finite_differences():
    rng, compared = random.Random(0), 0
    for _ in range(12000):
        text = "".join(rng.choices(PIECES + NOISE * (rng.random() < 0.2), k=rng.randint(1, 8)))
        try:
            curve = core.parse(text)
        except core.FormulaError:
            continue

        value, slope = curve(0.7)
        if abs(value) + abs(slope) < 1e4:
            names = {"np": np, "x": np.float64(0.7)}
            with np.errstate(all="ignore"):
                exec(f"y = {as_python(text)}", names)
            assert value == pytest.approx(names["y"], abs=1e-9), text
            difference = (curve(0.7 + 1e-7)[0] - curve(0.7 - 1e-7)[0]) / 2e-7
            assert slope == pytest.approx(difference, rel=1e-4, abs=1e-4), text
            compared += 1
    assert compared > 300
