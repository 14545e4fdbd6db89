"""The interpreter gives what NumPy gives, and nothing can make it raise, hang or swell."""

import os
import random
import time
import tracemalloc
import warnings

import numpy as np
import pytest

from lab.writing import examples
from lab.writing.interpreter import Interpreter
from lab.writing.source import Fault, read

SEEDS = int(os.environ.get("FUZZ_SEEDS", 25))
X = np.column_stack([np.ones(3), [0.5, -2.0, 3.0]])
Y, START = np.array([1.0, 4.0, -2.0]), np.array([0.3, -0.7])

ERRORS = ArithmeticError, AttributeError, IndexError, TypeError, ValueError
ATOMS = ["X", "x", "y", "theta", "n", "rate", "a", "b", "a", "b", "2", "0.5", "theta[0]"]
FORMS = [
    "({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} @ {})", "({} ** 2)", "(-{})", "{}",
    "({}).T", "({})[0]", "({})[-1]", "({})[::-1]", "({})[:, 1]", "({})[:, None]", "({})[:2]",
    "({}).reshape(-1, 1)", "({}).ravel()", "({}).flatten()", "({}).copy()", "({}).mean()",
    "({}).sum(axis=0)", "({}).mean(axis=1, keepdims=True)", "({}).dot({})", "({}).shape[0]",
    "np.dot({}, {})", "np.array([{}, {}])", "np.abs({})", "np.sum({})", "np.mean({}, 0)",
    "np.multiply({}, {})", "np.zeros_like({})", "np.array({})", "sum({})", "len({})", "abs({})",
]  # fmt: skip
LINES = [
    "a = {}", "b = {}", "a = b = {}", "a -= {}", "b *= {}", "x += {}", "a, b = {}, {}", "a, b = {}",
    "a[0] = {}", "b[:] -= {}", "theta[1] -= {}", "theta -= {}", "X /= {}",
]  # fmt: skip


def generated(rng):
    def filled(form, depth):
        return form.format(*(expression(depth) for _ in range(form.count("{}"))))

    def expression(depth):
        return filled(rng.choice(FORMS), depth - 1) if depth else rng.choice(ATOMS)

    first = rng.choice(["a = theta\nb = x", "a = X.T\nb = X[:, 1]", "a = y[::-1]\nb = 1.5"])
    lines = (filled(rng.choice(LINES), rng.randrange(3)) for _ in range(rng.randint(1, 3)))
    return "\n".join([first, *lines])


def interpreted(text, steps=2, X=X, y=Y):
    interpreter = Interpreter(read(text), X, y, START, 0.1)
    interpreter.run(steps)
    return interpreter


def by_numpy(text, steps):
    names = {"np": np, "X": X.copy(), "x": X[:, 1].copy(), "y": Y.copy(), "n": 3}
    names |= {"theta": START.copy(), "rate": 0.1}
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        for _ in range(steps):
            exec(text, names)
    return names


@pytest.mark.parametrize("seed", range(SEEDS))
def test_generated_programs_leave_what_numpy_leaves(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(80):
        text = generated(rng)
        try:
            ours = interpreted(text)
        except Fault as fault:
            if fault.why != "odd_shape":
                with pytest.raises(ERRORS):
                    by_numpy(text, 2)
            continue
        theirs, compared = by_numpy(text, len(ours.path) - 1), compared + 1
        for name in ("X", "x", "y", "theta", "a", "b"):
            assert type(ours.names[name]) is type(theirs[name]), text
            np.testing.assert_allclose(
                ours.names[name], theirs[name], 1e-12, 1e-12, err_msg=text, strict=True
            )
    assert compared > 10


def test_a_second_name_sees_a_change_in_place_and_the_callers_arrays_do_not():
    names = interpreted("old = theta\ntheta -= 1\nkept = y\ny = y + 1\nX *= 2", 1).names
    assert names["old"].tolist() == (START - 1).tolist() and names["kept"].tolist() == [1, 4, -2]
    assert START.tolist() == [0.3, -0.7] and X[0, 0] == 1


@pytest.mark.parametrize(
    ("text", "why", "marked"),
    [
        (examples.SKELETON, "blank", "___"),
        ("e = ___x", "blank", "___x"),
        ("误差 = y  # 😀\n梯度 = 误差^2 + alpha", "misspelt", "alpha"),
        ("e = np.meen(y)", "misspelt", "np.meen"),
        ("e = mean(y)", "misspelt", "mean"),
        ("e = foo", "name", "foo"),
        ("e = (x - y\ng = 1", "unclosed", "("),
        ("e = x - y]", "unopened", "]"),
        ("e = x -\ng = 1", "syntax", "-"),
        ("  e = x * / y", "syntax", "/"),
        ("e = 2x", "times", "2"),
        ("e = rate(x)", "times", "rate(x)"),
        ("print(x)", "not_assignment", "print(x)"),
        ("for i in range(n):\n  e = 1", "loop", "for"),
        ("rate = 1\nfor i in range(steps):\n  e = 1", "outside_loop", "rate = 1"),
        ("for i in range(steps):\n  e = 1\nf = 2", "outside_loop", "f = 2"),
        ("import os", "outside", "import"),
        ("e = open(1)", "outside", "open"),
        ("e = 'text'", "outside", "'"),
        ("e = x.__class__", "outside", "x.__class__"),
        ("e = np.load(x)", "outside", "np.load"),
        ("x.shape = 3", "outside", "x.shape"),
        ("e = np.abs(x, y)", "arguments", "np.abs(x, y)"),
        ("e = X * y", "shapes", "X * y"),
        ("e = X @ y", "product", "X @ y"),
        ("e = theta[2]", "index", "theta[2]"),
        ("e = 1 / (n - 3)", "zero", "1 / (n - 3)"),
        ("e = 9 ** 9 ** 9 ** 9", "huge", "9 ** 9 ** 9"),
        ("n = n * n * n * n * n * n * n", "huge", "n * n * n * n * n"),
        ("e = -1\ne **= 0.5", "numpy", "e **= 0.5"),
        ("e = [1] * 999999999", "list", "[1] * 999999999"),
        ("e = [1, 2]\ne[0] = e", "list", "e[0] = e"),
        ("e = np.ones((99999, 99999))", "too_large", "np.ones((99999, 99999))"),
        ("e = np.ones((0, 99999999999)).sum(0)", "odd_shape", "np.ones((0, 99999999999))"),
        ("e = " + "(" * 500 + "1" + ")" * 500, "too_deep", "("),
        ("e = " + "-" * 1900 + "1", "too_deep", None),
        ("e = x" + ".T" * 900, "too_deep", None),
        ("e = 1\n" * 400, "too_long", None),
        ("theta = y", "theta", None),
        ("# nothing", "empty", None),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_fault_has_a_name_and_a_place(text, why, marked):
    with pytest.raises(Fault) as raised:
        interpreted(text)
    assert raised.value.why == why
    assert marked is None or text[slice(*raised.value.place)] == marked


@pytest.mark.parametrize(
    "text",
    [
        "e = x[:, None] - y",
        "e = X @ X.T",
        "e = sum([x[:, None], y])",
        "\n".join(f"a{i} = X + {i}" for i in range(120)),
        "e = np.abs(x) ** 1.5",
        "y = np.array([y, y]).ravel()",
    ],
    ids=range(6),
)
def test_heavy_code_on_many_rows_is_refused_at_once(text):
    y = np.linspace(0, 1, 200_000)
    tracemalloc.start()
    started = time.process_time()
    with pytest.raises(Fault, match=r"too_large|too_slow"):
        interpreted(text, 100, np.column_stack([y, y]), y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6 and time.process_time() - started < 1
