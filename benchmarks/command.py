"""`slopewalk fit`, start to finish, against the pandas and scikit-learn script it replaces."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.reading import as_csv
from benchmarks.timing import against, median_ms
from tests.driving import ROOT, SLOPEWALK

_SCRIPT = """
import sys, pandas
from sklearn import linear_model, model_selection
table = pandas.read_csv(sys.argv[1])
parts = model_selection.train_test_split(table.iloc[:, :-1], table.iloc[:, -1], test_size=0.3)
linear_model.LinearRegression().fit(parts[0], parts[2]).score(parts[1], parts[3])
"""


def wall_ms(*command):
    return median_ms(partial(subprocess.check_output, command), 3)


def run():
    with tempfile.TemporaryDirectory() as folder:
        large, boston = Path(folder) / "large.csv", ROOT / "lab/data/boston.csv"
        large.write_bytes(as_csv(200_000))
        for what, flags, file in (
            ("fit boston", ["boston"], boston),
            ("fit boston, 12,000 steps", ["boston", "--steps", "12000"], boston),
            ("fit, a file of 200,000 × 10", [large], large),
        ):
            against(
                what,
                wall_ms(*SLOPEWALK, "fit", *flags),
                wall_ms(sys.executable, "-c", _SCRIPT, file),
            )
