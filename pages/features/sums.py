"""Predictions as sums that come out right when they are checked by hand.

Numbers that are rounded one by one do not add up. So the factors are rounded first, with digits
to spare, and everything else is worked out from them in decimal.
"""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext

import numpy as np

from core import Array, Linear
from ui.words.numbers import POWERS_FROM, in_full

_PRODUCTS = 3
_DIGITS = 5  # one more than in other tables, since rounding the parts can move the last
_FEWEST_DIGITS, _MOST_DIGITS = 4, 17  # of a factor; a float has no more


@dataclass(frozen=True)
class Sums:
    products: int  # how many are written out
    # Those; the sum of the others, if there are any; their total; θ₀; the prediction.
    rows: list[list[str]]


def written_sums(linear: Linear, X: Array, y: Array) -> Sums:
    """The prediction for each row of X, to a last digit that suits it and the actual `y`."""
    terms, count = X * linear.coef, len(linear.coef)
    written = count if count <= _PRODUCTS + 1 else _PRODUCTS  # a lone other is as short written out
    largest = np.abs(terms).max(axis=0)
    size = max(np.abs(linear.predict(X)).max(), np.abs(y).max()) or 1.0
    last = _power(size) - _DIGITS + 1  # the power of ten of the last digit
    if size < POWERS_FROM:  # 666,322 is easier to read than 6.6632×10⁵
        last = min(last, 0)
    last = max(last, _power(largest.max(initial=size)) - _MOST_DIGITS)
    digits = [_power(each or size) - last + 2 for each in largest[:written]]
    weights = list(map(_factor, linear.coef[:written], digits, strict=True))
    unit, rows = Decimal(1).scaleb(last), []
    with localcontext(prec=3 * _MOST_DIGITS, rounding=ROUND_HALF_UP):
        b = Decimal(float(linear.intercept)).quantize(unit)
        for x, others in zip(X, terms[:, written:], strict=True):
            pairs = list(zip(map(_factor, x[:written], digits, strict=True), weights, strict=True))
            rest = Decimal(others.sum()).quantize(unit)
            total = sum((value * weight for value, weight in pairs), rest).quantize(unit)
            cells = [" × ".join(map(_bracketed, pair)) for pair in pairs]
            if written < count:
                cells.append(in_full(rest))
            rows.append([*cells, *map(in_full, (total, b, total + b))])
    return Sums(written, rows)


def _power(size: float) -> int:
    """The power of ten of its first digit."""
    return Decimal(size).adjusted()


def _factor(value: float, digits: int) -> Decimal:
    kept = min(max(digits, _FEWEST_DIGITS), _MOST_DIGITS)
    rounded = float(f"{value:.{kept}g}")
    short = Decimal(repr(rounded)).normalize()
    return Decimal(f"{short:f}") if abs(rounded) < POWERS_FROM else short  # 200, not 2×10²


def _bracketed(value: Decimal) -> str:
    return f"({in_full(value)})" if value < 0 else in_full(value)
