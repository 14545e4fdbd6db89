"""Numbers that were read as they stand, but may well mean something else."""

import numpy as np

from lab.messages import Message
from lab.table import Column

_NINES = (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999)
_FEWEST_VARIED = 10


def cautions(column: Column, *, timed: bool) -> list[Message]:
    if timed:
        return [Message("note.midnight", name=column.name)] if _passes_midnight(column) else []
    return [
        Message("note.far_value", name=column.name, mark=f"{end:.15g}")
        for end in column.span or ()
        if _could_be_mark(column, end) and _far_from_the_rest(column, end)
    ]


def _could_be_mark(column: Column, end: float) -> bool:
    """Nines; or a whole number, such as −200, that recurs among varied values."""
    if abs(end) in _NINES:
        return True
    recurs = (
        end.is_integer() and 2 < np.count_nonzero(column.values == end) < len(column.values) / 2
    )
    return bool(recurs) and len(np.unique(column.values[:200])) > _FEWEST_VARIED


def _far_from_the_rest(column: Column, end: float) -> bool:
    rest = column.values[np.isfinite(column.values) & (column.values != end)]
    return len(rest) > 2 and bool(np.abs(rest - end).min() > 2 * np.ptp(rest))


def _passes_midnight(column: Column) -> bool:
    """Whether these could be times of day that start again from zero, or gather around it."""
    day = 24 * 60 if column.unit else 24
    times = column.values[np.isfinite(column.values)]
    if len(times) < 5 or times.min() < 0 or times.max() >= day:
        return False
    steps, widest = np.diff(times), np.diff(np.sort(times)).max()
    back = steps[steps < 0]
    in_order = 0 < len(back) < len(steps) / 4 and (back < -day / 2).all()
    return bool(in_order or widest > max(day / 3, 4 * (day - np.ptp(times))))
