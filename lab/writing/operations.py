"""All that a learner's code can do. NumPy does each; this says beforehand what it will cost."""

import ast
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lab.writing.source import Fault

Cost = tuple[int, int]  # the most numbers that the result can hold, and how many are worked through

LARGEST_WHOLE = 2**53  # Python's whole numbers would otherwise grow without end
_POWER_WORK = 20  # a power takes about as long as this many sums


@dataclass(frozen=True)
class Operation:
    function: Callable[..., Any]
    cost: Callable[..., Cost]
    most_arguments: int = 1  # further ones would be NumPy's `out` or `dtype`
    keywords: Sequence[str] = ()

    @property
    def pairs(self) -> bool:
        """Whether it works number by number on two arrays, and stretches them to one shape."""
        return self.cost is _paired


def count(value: Any) -> int:
    """How many numbers it holds."""
    if isinstance(value, list | tuple):
        return sum(map(count, value))
    return value.size if isinstance(value, np.ndarray) else 1


def _shape(value: Any) -> tuple[int, ...]:
    return () if isinstance(value, int | float) else np.shape(value)


def _mismatch(why: str, left: Any, right: Any) -> Fault:
    return Fault(why, left=str(_shape(left)), right=str(_shape(right)))


def _same(value: Any, *_: Any) -> Cost:
    return count(value), count(value)


def _free(*_: Any) -> Cost:
    return 1, 1


def _paired(left: Any, right: Any) -> Cost:
    shapes = _shape(left), _shape(right)
    if shapes[0] == shapes[1] or not all(shapes):
        size = max(map(math.prod, shapes))
        return size, size
    try:
        size = math.prod(np.broadcast_shapes(*shapes))
    except ValueError:
        raise _mismatch("shapes", left, right) from None
    return size, size


def _raised(base: Any, exponent: Any) -> Cost:
    whole = isinstance(base, int) and isinstance(exponent, int)
    if whole and abs(base) > 1 and exponent * math.log2(abs(base)) > math.log2(LARGEST_WHOLE):
        raise OverflowError
    size, work = _paired(base, exponent)
    return size, work if isinstance(exponent, int) and exponent == 2 else _POWER_WORK * work


def _product(left: Any, right: Any) -> Cost:
    first, second = _shape(left), _shape(right)
    if not first or not second or first[-1] != second[0] or max(len(first), len(second)) > 2:
        raise _mismatch("product", left, right)
    size = math.prod(first[:-1] + second[1:])
    return size, size * second[0]


def _dotted(left: Any, right: Any) -> Cost:
    """Unlike @, `dot` takes a plain number too."""
    return (_product if _shape(left) and _shape(right) else _paired)(left, right)


def _filled(shape: Any) -> Cost:
    sides = shape if isinstance(shape, list | tuple) else [shape]
    size = math.prod(map(operator.index, sides))
    return size, size


def _added_up(values: Any) -> Cost:
    """The arrays in a list are stretched to one shape, as by +."""
    if not isinstance(values, list | tuple):
        return _same(values)
    size = math.prod(np.broadcast_shapes(*map(_shape, values)))
    return size, size * len(values)


def _stacked(columns: Any) -> Cost:
    if not isinstance(columns, list | tuple):  # NumPy would go through an array's rows one by one
        raise TypeError
    return _same(columns)


def _builtin_sum(values: Any) -> Any:
    """The same as Python's, without its loop."""
    return values.sum(axis=0) if isinstance(values, np.ndarray) and len(values) else sum(values)


def _method(name: str) -> Callable[..., Any]:
    return lambda owner, *arguments, **named: getattr(owner, name)(*arguments, **named)


_ALONG = ("axis", "keepdims")

# For each sign: the operation, and the same in place, as in -=.
OPERATORS: dict[type[ast.operator], tuple[Operation, Operation]] = {
    sign: (Operation(plain, cost, 2), Operation(in_place, cost, 2))
    for sign, plain, in_place, cost in (
        (ast.Add, operator.add, operator.iadd, _paired),
        (ast.Sub, operator.sub, operator.isub, _paired),
        (ast.Mult, operator.mul, operator.imul, _paired),
        (ast.Div, operator.truediv, operator.itruediv, _paired),
        (ast.Pow, operator.pow, operator.ipow, _raised),
        (ast.MatMult, operator.matmul, operator.imatmul, _product),
    )
}
SIGNS: dict[type[ast.unaryop], Operation] = {
    ast.USub: Operation(operator.neg, _same),
    ast.UAdd: Operation(operator.pos, _same),
}
ATTRIBUTES = {name: Operation(operator.attrgetter(name), _free) for name in ("T", "shape", "size")}
METHODS = {
    **{name: Operation(_method(name), _same, 2, _ALONG) for name in ("sum", "mean")},
    **{
        name: Operation(_method(name), _same)
        for name in ("copy", "flatten", "ravel", "squeeze", "transpose", "item")
    },
    "dot": Operation(_method("dot"), _dotted, 2),
    "reshape": Operation(_method("reshape"), _same, 3),
}
NUMPY = {
    **{
        name: Operation(getattr(np, name), _same, 2, _ALONG)
        for name in ("sum", "mean", "average")
    },
    **{
        name: Operation(getattr(np, name), _same)
        for name in (
            "array", "copy", "abs", "absolute", "square", "sqrt", "sign", "transpose", "ravel",
            "squeeze", "zeros_like", "ones_like",
        )
    },
    **{
        name: Operation(getattr(np, name), _paired, 2)
        for name in ("add", "subtract", "multiply", "divide")
    },
    "column_stack": Operation(np.column_stack, _stacked),
    "power": Operation(np.power, _raised, 2),
    "dot": Operation(np.dot, _dotted, 2),
    "matmul": Operation(np.matmul, _product, 2),
    "reshape": Operation(np.reshape, _same, 2),
    "zeros": Operation(np.zeros, _filled),
    "ones": Operation(np.ones, _filled),
}  # fmt: skip
BUILT_IN = {
    "sum": Operation(_builtin_sum, _added_up),
    "abs": Operation(abs, _same),
    "len": Operation(len, _free),
    "float": Operation(float, _free),
}
