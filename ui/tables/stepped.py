"""Tables that follow the step on show. `player/tables.js` reads the attributes written here.

As they are written, they show the last step.
"""

import base64
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from core import Rows
from ui.tables import cell
from ui.view import View
from ui.words.markup import Html, tag


def stepped(steps: Rows, *content: str | Iterable[str]) -> Html:
    """Around everything that has a value for each of `steps`."""
    return tag("div", *content, data_steps=_packed(steps))


def step_number(steps: Rows) -> Html:
    return tag("span", f"{steps[-1]:,}", data_step="")


def live(view: View, values: ArrayLike) -> Html:
    """A number for each step. NaN is one that is not defined."""
    array = np.asarray(values, np.float64)
    last = None if np.isnan(array[-1]) else float(array[-1])
    return tag("span", cell(view, last), data_values=_packed(array), data_nan=cell(view, None))


def when(shown: ArrayLike, name: str, *children: str | Iterable[str]) -> Html:
    """An element that is there only at the steps for which it is `shown`."""
    flags = np.asarray(shown, np.uint8)
    if not flags.any():
        return Html()
    hidden = {} if flags[-1] else {"hidden": ""}
    return tag(name, *children, data_when=(flags + ord("0")).tobytes().decode(), **hidden)


def _packed(values: ArrayLike) -> str:
    return base64.b64encode(np.asarray(values, "<f8").tobytes()).decode()
