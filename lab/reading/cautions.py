"""Numbers that were read as they stand, but may well mean something else."""

import numpy as np

from lab.messages import Message
from lab.table import Column

_NINES = (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999)
_FEWEST_VARIED = 10
_DAY = 24 * 60


def cautions(column: Column, *, timed: bool) -> list[Message]:
    if timed:
        return [Message("note.midnight", name=column.name)] if _passes_midnight(column) else []
    return [
        Message("note.far_value", name=column.name, mark=f"{end:g}")
        for end in column.span or ()
        if _could_be_mark(column, end) and _far_from_the_rest(column, end)
    ]


def _could_be_mark(column: Column, end: float) -> bool:
    """Nines; or a whole number, such as −200, that recurs among varied values."""
    if abs(end) in _NINES:
        return True
    recurs = end.is_integer() and np.count_nonzero(column.values == end) > 2
    return bool(recurs) and len(np.unique(column.values[:200])) > _FEWEST_VARIED


def _far_from_the_rest(column: Column, end: float) -> bool:
    rest = column.values[np.isfinite(column.values) & (column.values != end)]
    return len(rest) > 2 and bool(np.abs(rest - end).min() > 2 * np.ptp(rest))


def _passes_midnight(column: Column) -> bool:
    """Whether these are times of day in order, which start again from zero."""
    steps = np.diff(column.values[np.isfinite(column.values)])
    back = steps[steps < 0]
    return 0 < len(back) < len(steps) / 4 and bool(((back > -_DAY) & (back < -_DAY / 2)).all())
