"""Columns that only number the rows."""

import re
from typing import Literal

import numpy as np

from core import Array

_IDENTIFIER = re.compile(
    r"(?i:id|rows?[ _]?id|.*[ _]id|subject|participant|bib|.*[编学工]号)|.*[a-z]I[dD]"
)
_COUNTER = re.compile(
    r"(?i)|#|no\.?|nr\.?|n°|idx|index|rows?[ _]?(?:no\.?|num|number|names?)?|obs|instant"
    r"|unnamed: ?0|(?:s|sl|sr|serial)[ ._]*(?:no\.?|number)|序号|行号"
)
_RANK = re.compile("(?i)rank|排名|名次")
# Things that are measured, and may well go 1, 2, 3.
_QUANTITY = re.compile(
    r"(?i)[xtn]\d*|.*(?:[(\[（]|time|hour|day|week|month|quarter|year|\bage|时|天|日|周|月|年).*"
)
_FEWEST = 10  # rows; fewer may go 1, 2, 3 by chance


def counts_rows(
    header: str, values: Array, *, first: bool, headed: bool
) -> Literal["surely", "maybe"] | None:
    """Surely, if its name and its values both say so; maybe, if it is first and goes 1, 2, 3."""
    identifier, counter = _IDENTIFIER.fullmatch(header), _COUNTER.fullmatch(header)
    rank = _RANK.fullmatch(header)
    if not (first or identifier or rank or (counter and header)):
        return None
    known = values[~np.isnan(values)]
    if len(known) < 3 or (known != np.round(known)).any():
        return None
    steps = np.diff(known)
    if headed and (identifier or (counter and (first or (steps > 0).all()))):
        return "surely" if len(np.unique(known)) == len(known) else None
    if not ((first or rank) and known[0] in (0, 1) and (steps == 1).all()):
        return None
    if rank or not headed:
        return "surely"
    return "maybe" if len(known) >= _FEWEST and not _QUANTITY.fullmatch(header) else None
