"""What a cell is at a glance. That is enough to find the separator, the header and the footer."""

import re
from enum import IntEnum

from lab.reading.gaps import AMONG_NUMBERS, plain

LONGEST_VALUE = 60  # characters; a longer cell is text, and no pattern is tried on it
FORMULA = r"^=(?:$|[-+$(\w'])"
LEAD_IN = re.compile(r"#+|\w+:")  # before the names, as in "# x y" and "Data: y x"

_PLAIN = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?")
# Loose on purpose: anything that starts as a number or a date does, but not "1st floor area".
_VALUE = re.compile(
    r"(?:[A-Z]{0,3}\W{1,5}|[A-Z]{3} ?)?(?P<digits>\d[\d\W]*+)(?:[eE][-+]?\d+|T[\d:.+Z-]+)?"
    r"(?P<unit>[^\d\s]{0,8}[23]?)\)?"
    r"|\d{4}年.*[月日]|(?:\d+[ -])?[A-Z][a-z]{2,8}\.?[ -](?:\d+,? )?\d{2,4}|\d+ days?,? [\d:.]+"
    r"|\d{4}[ -]?[QM]\d\d?|Q[1-4][ -]?\d{4}"
)


class Kind(IntEnum):
    EMPTY = 0
    GAP = 1  # a mark for a missing value
    WORD = 2
    NUMBER = 3  # with no more than a sign or a currency; or a formula, which stands for one
    MEASURE = 4  # a number with a unit, a date or a time: a value, or else a name like "10 min"


def kind_of(cell: str, missing: frozenset[str] = frozenset()) -> Kind:
    if not cell:
        return Kind.EMPTY
    if len(cell) > LONGEST_VALUE:
        return Kind.WORD
    if _PLAIN.fullmatch(cell) or re.match(FORMULA, cell):
        return Kind.NUMBER
    if (mark := plain(cell)) in AMONG_NUMBERS or mark in missing:
        return Kind.GAP
    if not (value := _VALUE.fullmatch(cell)):
        return Kind.WORD
    bare = value["digits"] and not value["unit"] and not re.search(r"\d[-–/:]\d|[%°]", cell)
    return Kind.NUMBER if bare else Kind.MEASURE
