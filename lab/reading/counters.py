"""Columns that only number the rows."""

import re

import numpy as np

from core import Array

_COUNTER = re.compile(
    r"(?i:|#|no\.?|nr\.?|n°|id|idx|index|row|rows?[ _]?(?:id|no\.?|num|number|names?)|obs"
    r"|unnamed: ?0|(?:s|sl|sr|serial)[ ._]*(?:no\.?|number)|序号|编号|行号|.*[ _]id)|.*[a-z]I[dD]"
)
# Things that are measured, and may well go 1, 2, 3.
_QUANTITY = re.compile(
    r"(?i)[xtn]\d*|.*(?:time|sec|min|hour|day|week|month|quarter|year|period|\bage|dose|experience"
    r"|时|天|日|周|月|年).*"
)
_FEWEST = 10  # rows; fewer may go 1, 2, 3 by chance


def counts_rows(header: str, values: Array, *, first: bool, headed: bool) -> bool:
    """A first column that goes 1, 2, 3; or different whole numbers under a name such as `id`."""
    if len(values) < 3 or values[0] != np.round(values[0]):
        return False
    if headed and (header or first) and _COUNTER.fullmatch(header):
        return bool((values == np.round(values)).all()) and len(np.unique(values)) == len(values)
    if not first or _QUANTITY.fullmatch(header) or (headed and len(values) < _FEWEST):
        return False
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())
