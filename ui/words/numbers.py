"""Numbers as people read them. The player's `numbers.js` writes moving ones the same way."""

import math
from decimal import Decimal

POWERS_FROM = 1e7  # a number this large is written with a power of ten
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, *, digits: int = 4, padded: bool = False) -> str:
    """So many significant digits, with a power of ten when very large or small.

    `padded` keeps trailing zeros, which a table needs if its columns are to be compared.
    """
    if not math.isfinite(value):
        return "–"
    sign, size = "−" if value < 0 else "", abs(value)
    if size == 0:
        return "0"
    if not 1e-4 <= size < POWERS_FROM:
        leading, power = f"{size:.{digits - 2}e}".split("e")
        return f"{sign}{float(leading):.15g}×10{raised(int(power))}"
    rounded = f"{size:.{digits - 1}e}"
    text = f"{float(rounded):,.{max(digits - 1 - int(rounded.split('e')[1]), 0)}f}"
    return sign + (text if padded or "." not in text else text.rstrip("0").removesuffix("."))


def in_full(value: Decimal) -> str:
    """In the style of `number`, with just the digits that `value` has."""
    if not value:
        return "0"
    to_the_units = value.same_quantum(Decimal(f"{value:f}"))  # else zeros would pass for digits
    if to_the_units and 1e-4 <= abs(float(value)) < POWERS_FROM:
        return f"{value:,f}".replace("-", "−")
    leading, power = f"{value:e}".split("e")
    return f"{leading.replace('-', '−')}×10{raised(int(power))}"


def apart(first: float, second: float, *, fewest: int = 3) -> tuple[str, str]:
    """Two numbers with enough digits to tell them apart, if they differ."""
    for digits in range(fewest, 17):
        texts = number(first, digits=digits), number(second, digits=digits)
        if texts[0] != texts[1] or first == second:
            break
    return texts


def raised(power: int | str) -> str:
    return str(power).translate(_RAISED)


def percent(share: float) -> str:
    """A share as a percentage, with no more digits than anyone would say."""
    return number(100 * share, digits=2 if share < 1 else 3) + "%"
