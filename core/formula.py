"""A typed formula in x, parsed into a function that gives its value and its slope.

The text is never run as Python. Each operation carries its derivative along with its
value, so the slope is exact.

    sum     = product { ("+" | "-") product }
    product = signed { ("*" | "/") signed | power }        two neighbours multiply: 2x
    signed  = { "+" | "-" } power
    power   = atom [ "^" signed ]
    atom    = number | "x" | constant | function "(" sum ")" | "(" sum ")"
"""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import Literal

from .curve import Curve, HeightAndSlope

Dual = tuple[float, float]  # a value and its slope
Fault = Literal["empty", "too_long", "unknown", "unexpected", "incomplete", "no_x"]

LONGEST = 200
_DEEPEST = 30

FUNCTIONS: dict[str, tuple[Callable[[float], float], Callable[[float], float]]] = {
    "sin": (math.sin, math.cos),
    "cos": (math.cos, lambda u: -math.sin(u)),
    "tan": (math.tan, lambda u: 1 + math.tan(u) ** 2),
    "tanh": (math.tanh, lambda u: 1 - math.tanh(u) ** 2),
    "exp": (math.exp, math.exp),
    "log": (math.log, lambda u: 1 / u),
    "ln": (math.log, lambda u: 1 / u),
    "sqrt": (math.sqrt, lambda u: 0.5 / math.sqrt(u)),
    "abs": (abs, lambda u: float((u > 0) - (u < 0))),
}
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_NAMES = "|".join(sorted([*FUNCTIONS, *_CONSTANTS, "x"], key=len, reverse=True))
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
_TOKEN = re.compile(rf"({_NUMBER}|{_NAMES}|[-+*/^()])|([a-z]+|\S)")
_SPELLINGS = {"**": "^", "−": "-", "×": "*", "·": "*", "÷": "/", "。": "."}
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")


class FormulaError(ValueError):
    """Text that is not a formula. `fault` says how, and `piece` is the text at fault."""

    def __init__(self, fault: Fault, piece: str = "") -> None:
        super().__init__(f"not a formula ({fault}): {piece!r}")
        self.fault, self.piece = fault, piece


def parse(text: str) -> Curve:
    """The function x → (f(x), f′(x)). Both are NaN where the formula has no finite value.

    >>> parse("x^2 + 2x")(3)
    (15.0, 8.0)
    """
    tokens = _tokens(text)
    reader = _Reader(tokens)
    tree = reader.sum()
    if reader.next:
        raise FormulaError("unexpected", reader.next)
    if "x" not in tokens:
        raise FormulaError("no_x")

    def curve(x: float) -> Dual:
        try:
            value, slope = tree(float(x))
        except ArithmeticError, ValueError:
            return math.nan, math.nan
        return (value, slope) if math.isfinite(value + slope) else (math.nan, math.nan)

    return Curve(curve)


def as_python(text: str) -> str:
    """A formula that `parse` accepts, as a NumPy expression built from known tokens only.

    >>> as_python("2x^2 + ln(x)")
    '2.0 * x ** 2.0 + np.log(x)'
    """
    parse(text)
    words = {"^": "**", "ln": "np.log", "π": "np.pi", "x": "x"}
    source, after_value = "", False
    for token in _tokens(text):
        if after_value and (token == "(" or token.isalpha()):
            source += " * "
        if token[0] in "0123456789.":
            source += repr(float(token)).replace("inf", "np.inf")
        elif token.isalpha():
            source += words.get(token, f"np.{token}")
        else:
            source += f" {words.get(token, token)} " if after_value and token != ")" else token
        after_value = token not in FUNCTIONS and token not in "+-*/^("
    return source


def _add(u: Dual, v: Dual) -> Dual:
    return u[0] + v[0], u[1] + v[1]


def _subtract(u: Dual, v: Dual) -> Dual:
    return u[0] - v[0], u[1] - v[1]


def _multiply(u: Dual, v: Dual) -> Dual:
    return u[0] * v[0], u[1] * v[0] + u[0] * v[1]


def _divide(u: Dual, v: Dual) -> Dual:
    ratio = u[0] / v[0]
    return ratio, (u[1] - ratio * v[1]) / v[0]


def _raise(u: Dual, v: Dual) -> Dual:
    value = math.pow(u[0], v[0])
    from_base = v[0] * math.pow(u[0], v[0] - 1) * u[1] if u[1] and v[0] else 0.0
    from_exponent = value * math.log(u[0]) * v[1] if v[1] else 0.0
    return value, from_base + from_exponent


def _join(
    operation: Callable[[Dual, Dual], Dual], left: HeightAndSlope, right: HeightAndSlope
) -> HeightAndSlope:
    return lambda x: operation(left(x), right(x))


def _apply(name: str, inner: HeightAndSlope) -> HeightAndSlope:
    function, derivative = FUNCTIONS[name]

    def chained(x: float) -> Dual:
        value, slope = inner(x)
        return function(value), derivative(value) * slope if slope else 0.0

    return chained


def _constant(value: float) -> HeightAndSlope:
    return lambda _: (value, 0.0)


def _tokens(text: str) -> list[str]:
    if len(text) > LONGEST:
        raise FormulaError("too_long")
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^(\g<0>)", text)).lower()
    text = re.sub(r"^\s*(f\s*\(\s*x\s*\)|y)\s*=", "", text)
    for spelling, plain in _SPELLINGS.items():
        text = text.replace(spelling, plain)
    tokens = []
    for known, unknown in _TOKEN.findall(text):
        if unknown:
            word = re.search(rf"[a-z]*{re.escape(unknown)}", text) if unknown.isalpha() else None
            raise FormulaError("unknown", word[0] if word else unknown)
        tokens.append(known)
    if not tokens:
        raise FormulaError("empty")
    return tokens


class _Reader:
    """One method for each line of the grammar."""

    def __init__(self, tokens: list[str]) -> None:
        self.left = tokens[::-1]
        self.depth = 0

    @property
    def next(self) -> str:
        return self.left[-1] if self.left else ""

    def take(self, wanted: str = "") -> str:
        if not self.left:
            raise FormulaError("incomplete")
        if wanted and self.next != wanted:
            raise FormulaError("unexpected", self.next)
        return self.left.pop()

    def sum(self) -> HeightAndSlope:
        tree = self.product()
        while self.next in ("+", "-"):
            tree = _join(_add if self.take() == "+" else _subtract, tree, self.product())
        return tree

    def product(self) -> HeightAndSlope:
        tree = self.signed()
        while True:
            if self.next in ("*", "/"):
                tree = _join(_multiply if self.take() == "*" else _divide, tree, self.signed())
            elif self.next == "(" or self.next.isalpha():
                tree = _join(_multiply, tree, self.power())
            else:
                return tree

    def signed(self) -> HeightAndSlope:
        negative = False
        while self.next in ("+", "-"):
            negative ^= self.take() == "-"
        tree = self.power()
        return _join(_subtract, _constant(0.0), tree) if negative else tree

    def power(self) -> HeightAndSlope:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise FormulaError("too_long")
        tree = self.atom()
        if self.next == "^":
            self.take()
            tree = _join(_raise, tree, self.signed())
        self.depth -= 1
        return tree

    def atom(self) -> HeightAndSlope:
        if self.next == "(":
            return self.bracketed()
        token = self.take()
        if token == "x":
            return lambda x: (x, 1.0)
        if token in FUNCTIONS:
            return _apply(token, self.bracketed())
        if token in _CONSTANTS:
            return _constant(_CONSTANTS[token])
        if token[0] in "0123456789.":
            return _constant(float(token))
        raise FormulaError("unexpected", token)

    def bracketed(self) -> HeightAndSlope:
        self.take("(")
        tree = self.sum()
        self.take(")")
        return tree
