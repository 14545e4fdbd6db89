"""Plotly figures as plain dicts. Building `graph_objects` would cost more than the mathematics.

The player adds the look that all figures share, and turns "@role" into a colour.
"""

import base64
import hashlib
import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core import Array, Rows
from ui.scene import Figure, Kept, Mark, Markup, Panel, Span
from ui.view import View
from ui.words.markup import for_plotly
from ui.words.numbers import number

Spec = dict[str, Any]


def figure(traces: Sequence[Spec], x: Spec, y: Spec) -> Figure:
    return encoded({"data": traces, "layout": {"xaxis": x, "yaxis": y}})


def encoded(spec: Spec) -> Kept:
    text = json.dumps(spec, default=_typed_array, allow_nan=False, separators=(",", ":")).encode()
    return Kept(hashlib.blake2b(text, digest_size=8).hexdigest(), text)


def axis(title: str, span: Span, *, log: bool = False, **more: Any) -> Spec:
    """An axis with a fixed range: axes hold still, whatever moves over them."""
    spec = {"title": {"text": for_plotly(title)}, "type": "linear", "range": span, **more}
    if log:
        low, high = map(math.log10, span)
        decades = math.ceil((high - low) / 6)
        if low > -4 and high < 6:
            spec["exponentformat"] = "none"
        spec |= {"type": "log", "range": (low, high), "dtick": decades}
        if high - low < 2.5:  # Plotly would write 20 and 50 as a small 2 and 5
            leading = (1, 2, 5) if high - low > 1.2 else (1, 1.5, 2, 3, 5, 7)
            powers = range(math.floor(low), math.ceil(high) + 1)
            ticks = [each * 10.0**power for power in powers for each in leading]
            spec |= labelled(ticks, map(number, ticks))
    return spec


def labelled(positions: ArrayLike, labels: Iterable[str]) -> Spec:
    """Ticks of our own, for `axis`."""
    texts = [for_plotly(label, 22) for label in labels]
    return {"tickvals": np.asarray(positions).tolist(), "ticktext": texts}


def panel(view: View, id: str, axes: Figure, marks: Sequence[Mark], **values: Any) -> Panel:
    """A panel worded by `chart.<id>` and `summary.<id>`, with these values for their blanks."""
    title, summary = view.t(f"chart.{id}", **values), view.t(f"summary.{id}", **values)
    return Panel(id, title, summary, axes, marks)


def sheet(id: str, title: str, content: Markup, weight: float = 1) -> Panel:
    """A panel of words, formulas or a table."""
    return Panel(id, title, title, None, (), weight=weight, sheet=content)


def bar_axes(title: str, span: Span, names: Sequence[str], fewest: int = 0) -> Figure:
    """For bars that go sideways from zero, one for each name, with room for `fewest`."""
    ticks = labelled(np.arange(len(names)), names)
    up = axis("", (max(len(names), fewest) - 0.4, -0.6), showgrid=False, **ticks)
    return figure([], axis(title, span, zeroline=True, zerolinecolor="@ink/0.4"), up)


def padded(values: ArrayLike, share: float = 0.06) -> Span:
    """A range that holds `values` with some room, and has width even if they are all equal."""
    array = np.asarray(values, dtype=np.float64)
    low, high = float(np.nanmin(array)), float(np.nanmax(array))
    size = max(abs(low), abs(high))
    room = share * (high - low) if high - low > 1e-12 * size else size / 10 or 1.0
    return low - room, high + room


def rounded_out(span: Span) -> Span:
    """Widened to round numbers, so that a small change in what it frames does not move it."""
    notch = 10.0 ** math.floor(math.log10((span[1] - span[0]) / 2.5)) / 2
    return math.floor(span[0] / notch) * notch, math.ceil(span[1] / notch) * notch


def round_step(about: float) -> float:
    """The nearest of …, 0.5, 1, 2, 5, 10, …"""
    decade = 10.0 ** math.floor(math.log10(about))
    return decade * min((1, 2, 5, 10), key=lambda each: abs(math.log(each * decade / about)))


def thinned(rows: int, most: int) -> Rows:
    """At most `most` of so many rows: a fair sample, and the same one every time."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def _typed_array(values: Array) -> Spec:
    data = base64.b64encode(values.astype("<f8").tobytes()).decode()
    return {"dtype": "f8", "bdata": data, "shape": ",".join(map(str, values.shape))}
