"""The data that ship with Slopewalk.

These files are known to be clean, so NumPy reads them, and the first picture does not wait
for pandas to load.
"""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from lab.messages import Refusal
from lab.settings import DEFAULTS, Settings
from lab.table import Column, Table

_FOLDER = Path(__file__).parent / "data"
_USUAL = {
    "boston": ("MEDV", "LSTAT"),
    "diabetes": ("progression", "bmi"),
    "penguins": ("body_mass_g", "flipper_length_mm"),
    "four_points": ("y", "x"),
}


def bundled(settings: Settings) -> Table:
    """The bundled table that `settings` name."""
    if settings.data == "noisy_line":
        return _noisy_line(
            settings.true_intercept, settings.true_slope, settings.noise, settings.draw
        )
    return _load(settings.data)


def of_points(like: Table, names: tuple[str, str], points: tuple[float, ...]) -> Table:
    """Two columns of `like`, holding edited points x₁, y₁, x₂, y₂, … instead."""
    if len(points) % 2:
        raise Refusal("points", ("points",))
    values = np.reshape(points, (-1, 2)).T
    columns = tuple(
        Column(name, "number", column, unit=like.column(name).unit)
        for name, column in zip(names, values, strict=True)
    )
    return Table(like.name, columns, like.bundled, feature=names[0], target=names[1])


@cache
def _load(name: str) -> Table:
    if name.startswith("anscombe"):
        columns = {column.name: column for column in _read("anscombe")}
        x, y = columns.get(f"x{name[-1]}", columns["x"]), columns[f"y{name[-1]}"]
        pair = (replace(x, name="x"), replace(y, name="y"))
        return Table(name, pair, name, target="y", feature="x")
    target, feature = _USUAL[name]
    return Table(name, _read(name), name, (), target, feature)


@cache
def _read(name: str) -> tuple[Column, ...]:
    cells = np.loadtxt(_FOLDER / f"{name}.csv", str, delimiter=",", quotechar='"', ndmin=2)
    columns = []
    for header, *texts in cells.T.tolist():
        levels = sorted({text for text in texts if text.isalpha()} - {"NA"})
        value = levels.index if levels else float
        values = np.array([np.nan if text == "NA" else value(text) for text in texts], float)
        columns.append(Column(header, "category" if levels else "number", values, tuple(levels)))
    return tuple(columns)


@lru_cache(maxsize=4)
def _noisy_line(intercept: float, slope: float, noise: float, draw: int) -> Table:
    """Draw 0 has the bundled file's noise, so moving the true line leaves the noise alone."""
    x, y = _read("noisy_line")
    if draw:
        errors = np.random.default_rng(draw).standard_normal(len(x.values))
    else:
        truth = DEFAULTS["true_intercept"] + DEFAULTS["true_slope"] * x.values
        errors = (y.values - truth) / DEFAULTS["noise"]
    drawn = replace(y, values=intercept + slope * x.values + noise * errors)
    return Table("noisy_line", (x, drawn), "noisy_line", target="y", feature="x")
