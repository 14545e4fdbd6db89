"""Data and answers that owe nothing to the code under test."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np

SAMPLES = Path(__file__).parent / "samples"
_BUNDLED = Path(__file__).parents[1] / "lab/data"

BOSTON = np.loadtxt(_BUNDLED / "boston.csv", delimiter=",", skiprows=1)
LSTAT, PRICE = BOSTON[:, 12], BOSTON[:, 13]
NOISY = np.loadtxt(_BUNDLED / "noisy_line.csv", delimiter=",", skiprows=1)


def row_by_row(design, y, rate, steps):
    """The textbook's loop, from zero: the path as (steps + 1, parameters)."""
    path = [np.zeros(design.shape[1])]
    for _ in range(steps):
        path.append(path[-1] - rate * design.T @ (design @ path[-1] - y) / len(y))
    return np.array(path)


def random_data(seed):
    """Correlated columns of mixed sizes, and a noisy linear target."""
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(12, 80), rng.integers(1, 6)
    X = rng.normal(size=(rows, columns)) + 0.7 * rng.normal(size=(rows, 1))
    X = X * rng.uniform(0.5, 4, columns) + rng.normal(size=columns)
    return X, X @ rng.normal(size=columns) + rng.normal(3, 1, rows)


EXPLORING = {"stop": ["explore"]}  # the address of Explore, where nothing has been changed


def explored(link):
    """A link that opens Explore, where one with no settings would open the guide."""
    parts = urlsplit(link)
    path, query = parts.path, parts.query
    if set(parse_qs(query, True)) - {"lang"} or path.endswith(("/", ".html")):
        return link
    return parts._replace(query=f"stop=explore&{query}".rstrip("&")).geturl()
