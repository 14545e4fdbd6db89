"""`slopewalk fit`, start to finish, against the pandas and scikit-learn script it replaces."""

import string
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.reading import as_csv
from benchmarks.timing import against, median_ms
from tests.driving import ROOT, SLOPEWALK

_SCRIPT = """
import sys, pandas
from sklearn import linear_model, model_selection
table = pandas.read_csv(sys.argv[1])
X = pandas.get_dummies(table.iloc[:, :-1], drop_first=True) if "k0" in table else table.iloc[:, :-1]
parts = model_selection.train_test_split(X, table.iloc[:, -1], test_size=0.3)
linear_model.LinearRegression().fit(parts[0], parts[2]).score(parts[1], parts[3])
"""


def in_turns_ms(*commands):
    """The median time of each, run by turns so that all meet the same machine."""
    rounds = [
        [median_ms(partial(subprocess.check_output, each), 1) for each in commands]
        for _ in range(7)
    ]
    return np.median(rounds, axis=0)


def with_categories(rows):
    rng = np.random.default_rng(0)
    letters = {f"k{i}": rng.choice(list(string.ascii_lowercase), rows) for i in range(7)}
    return (
        pd.DataFrame(letters | {"y": rng.normal(size=rows).round(2)}).to_csv(index=False).encode()
    )


def run():
    files = {
        "Boston": (ROOT / "lab/data/boston.csv").read_bytes(),
        "20,000 × 10": as_csv(20_000),
        "200,000 × 10": as_csv(200_000),
        "500,000 × 10": as_csv(500_000),
        "20,000 × 200": as_csv(20_000, columns=200),
        "100,000 × 7 categories of 26 levels": with_categories(100_000),
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        for what, data in files.items():
            file.write_bytes(data)
            times = in_turns_ms([*SLOPEWALK, "fit", file], [sys.executable, "-c", _SCRIPT, file])
            against(f"fit, {what}", *times, target=0.91)
