"""One step of descent for a learner to work, and a verdict on each cell that they fill in.

The sheet is set in the rounded numbers that it shows, and worked in decimals, so its answers
are exactly those that a careful learner gets on paper.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core import Array, Problem
from lab.kinds import Number
from lab.messages import Refusal
from lab.working import working

SHOW = "?"  # in a cell, it asks for the answer
COLUMNS = ("prediction", "error", "product")
_ANY = Number(-1e300, 1e300)
_THOUSANDS = re.compile(r"\D?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_CLOSE = Decimal("0.05")


class Cell(NamedTuple):
    kind: str  # one of COLUMNS, "mean" or "theta"
    place: int  # its row; or, for a mean or a new θ, its parameter

    @property
    def key(self) -> str:
        return f"{self.kind}{self.place}"


Filled = Mapping[Cell, Decimal]


@dataclass(frozen=True)
class Worksheet:
    x: tuple[Decimal, ...]
    y: tuple[Decimal, ...]
    theta: tuple[Decimal, ...]
    rate: Decimal
    count: int
    rest: tuple[Decimal, ...]  # the sums of e and e·x over the rows that are not listed
    mean_x: Decimal

    @cached_property
    def cells(self) -> list[Cell]:
        """Each needs only those before it."""
        by_row = [Cell(kind, row) for row in range(len(self.x)) for kind in COLUMNS]
        return by_row + [Cell(kind, which) for kind in ("mean", "theta") for which in (0, 1)]

    @cached_property
    def answers(self) -> Filled:
        found: dict[Cell, Decimal] = {}
        for cell in self.cells:
            found[cell] = self.outcomes(cell, found)["right"]
        return found

    def column(self, which: int, filled: Filled) -> list[Decimal]:
        """The listed e, or e·x."""
        return [filled[Cell(COLUMNS[1 + which], row)] for row in range(len(self.x))]

    def outcomes(self, cell: Cell, filled: Filled) -> dict[str, Decimal]:
        """What the cells before it give for this one: rightly, and by each likely slip."""
        (bias, weight), at = self.theta, cell.place
        match cell.kind:
            case "prediction":
                x = self.x[at]
                right = bias + weight * x
                return {"right": right, "no_bias": weight * x, "swapped": weight + bias * x}
            case "error":
                error = filled[Cell("prediction", at)] - self.y[at]
                return {"right": error, "residual": -error, "squared": error**2}
            case "product":
                error, x = filled[Cell("error", at)], self.x[at]
                slips = {"sign": -error * x, "no_x": error, "times_y": error * self.y[at]}
                return {"right": error * x, **slips}
            case "mean":
                return self._means(at, filled)
        return self._updates(at, filled)

    def _means(self, which: int, filled: Filled) -> dict[str, Decimal]:
        listed = sum(self.column(which, filled), Decimal())
        total = listed + self.rest[which]
        mean = total / self.count
        found = {"right": mean, "sum": total, "sign": -mean, "halved": mean / 2}
        found["listed_only"] = listed / len(self.x)
        if which:
            found["product_of_means"] = filled[Cell("mean", 0)] * self.mean_x
            found["in_turn"] = mean + self._knock_on(filled)
        return found

    def _updates(self, which: int, filled: Filled) -> dict[str, Decimal]:
        old, rate, slope = self.theta[which], self.rate, filled[Cell("mean", which)]
        found = {
            "right": old - rate * slope,
            "added": old + rate * slope,
            "no_rate": old - slope,
            "move_only": -rate * slope,
            "other_mean": old - rate * filled[Cell("mean", 1 - which)],
            "sum": old - rate * slope * self.count,
        }
        if which:
            found["in_turn"] = old - rate * (slope + self._knock_on(filled))
        return found

    def _knock_on(self, filled: Filled) -> Decimal:
        """What the mean of e·x would gain if θ₀ moved first, and every error with it."""
        return -self.rate * filled[Cell("mean", 0)] * self.mean_x


def worksheet(problem: Problem, theta: Array, rate: float) -> Worksheet:
    """The step from `theta`."""
    given = _rounded(theta)
    table = working(problem, np.array([given], np.float64), rate)
    mean_x = problem.scaling.design(problem.summary.means[None, :-1])[0, 1]
    alpha, mean = _rounded([rate, mean_x])
    x, y, rest = map(_rounded, (table.x, table.y, table.rest[0]))
    return Worksheet(x, y, given, alpha, table.count, rest, mean)


def checked(sheet: Worksheet, typed: Mapping[str, str]) -> dict[Cell, str]:
    """For each cell: empty, shown, unread, right, follows, close, wrong, or the name of a slip.

    Rounding is carried forward: a cell is right if it follows from the learner's own right ones.
    """
    sound, theirs, verdicts = dict(sheet.answers), dict(sheet.answers), {}
    for cell in sheet.cells:
        text = typed.get(cell.key, "").strip()
        if (value := _read(text)) is None:
            verdicts[cell] = {"": "empty", SHOW: "shown", "？": "shown"}.get(text, "unread")
            sound[cell] = sheet.outcomes(cell, sound)["right"]
            continue
        verdicts[cell] = _verdict(sheet, cell, value, sound, theirs)
        theirs[cell] = value
        if verdicts[cell] == "right":
            sound[cell] = value
    return verdicts


def _verdict(sheet: Worksheet, cell: Cell, value: Decimal, sound: Filled, theirs: Filled) -> str:
    exact, rounded, own = (sheet.outcomes(cell, each) for each in (sheet.answers, sound, theirs))
    if _rounds(exact["right"], value) or _rounds(rounded["right"], value):
        return "right"
    if _rounds(own["right"], value):
        return "follows"
    for slip in exact:
        if _rounds(exact[slip], value) or _rounds(own[slip], value):
            return slip
    coarse = value and value == Decimal(f"{exact['right']:.1g}")
    near = abs(value - exact["right"]) <= _CLOSE * abs(exact["right"])
    return "close" if near or coarse else "wrong"


def _rounds(exact: Decimal, typed: Decimal) -> bool:
    """Whether `typed` is `exact` to three significant digits or more; or, from 0.1 up, to two
    decimal places."""
    if not exact or not typed:
        return exact == typed
    allowed = Decimal(5).scaleb(exact.adjusted() - 3)
    if exact.adjusted() == -1:
        allowed *= 10
    last_place = Decimal(1).scaleb(int(Decimal(f"{typed:.12g}").normalize().as_tuple().exponent))
    return abs(typed - exact) <= allowed and abs(typed - exact) < last_place


def _read(text: str) -> Decimal | None:
    plain = text.replace("，", ",").replace(" ", "")
    try:
        value = _ANY.read([plain.replace(",", "") if _THOUSANDS.fullmatch(plain) else plain])
    except Refusal:
        return None
    return Decimal(repr(value))


def _rounded(values: Iterable[float]) -> tuple[Decimal, ...]:
    return tuple(Decimal(f"{each:.4g}") for each in values)
