"""Runs a learner's assignments, step after step, by walking their syntax tree."""

import ast
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from core import Array
from lab.writing import operations
from lab.writing.operations import LARGEST_WHOLE, Operation, count
from lab.writing.source import Fault, Place, Program

BLANK = "___"
MOST_WORK = 100_000_000  # numbers worked through in one run: about a fifth of a second
_NODE_WORK = 1000  # what walking one node of the tree costs, in the same unit
_MOST_MADE = 8_000_000  # numbers made in one step, which bounds the memory in use
_SMALL_ARRAY = 10_000  # an array may hold this many numbers, or four for each row
_LONGEST_LIST = 12
_FAR = 1e140  # a run ends once θ is beyond this: its loss could not be computed
_SHOWN = 4  # numbers kept of each value
_APART = ("theta0", "theta1")
_USUAL_NAMES = {
    **dict.fromkeys(("alpha", "α", "lr", "learning_rate", "eta"), "rate"),
    **dict.fromkeys(("m", "N", "n_samples"), "n"),
    **dict.fromkeys(("θ", "weights"), "theta"),
    **dict.fromkeys(("b", "bias", "θ0", "theta_0"), "theta[0]"),
    **dict.fromkeys(("w", "weight", "θ1", "theta_1"), "theta[1]"),
    "Y": "y",
}
_NUMPY_ERRORS = (ArithmeticError, AttributeError, IndexError, TypeError, ValueError)


@dataclass(frozen=True)
class Value:
    """What a name held once a line had run."""

    name: str
    shape: tuple[int, ...]
    first: tuple[float, ...]

    @staticmethod
    def of(name: str, value: Any) -> Value:
        array = np.asarray(value)
        return Value(name, array.shape, tuple(map(float, array.flat[:_SHOWN])))


class Interpreter:
    """One run. As in Python, names keep their values from each step to the next."""

    def __init__(self, program: Program, X: Array, y: Array, theta: Array, rate: float) -> None:
        self.program, self._rows = program, len(y)
        # Copies, since `-=` writes into an array.
        self.names: dict[str, Any] = {"X": X.copy(), "x": X[:, 1].copy(), "y": y.copy()}
        self.names |= {"n": len(y), "theta": theta.copy(), "rate": float(rate)}
        self.path = [theta]
        self.values: list[Value] = []  # line by line, in the first step
        self.table: Place | None = None  # where a column and a row first made an n × n table
        self._apart = False  # whether it relies on being given theta0 and theta1
        self._work = self._made = 0

    def run(self, steps: int) -> Array:
        """θ at the start and after each step, up to one that is out of range. Or a `Fault`."""
        with np.errstate(all="ignore"):
            for step in range(steps):
                self.names |= {"step": step, "steps": steps}
                self._step()
                if not np.abs(self.path[-1]).max() < _FAR:
                    break
                if step == 0 and self._work * steps > MOST_WORK:
                    raise Fault("too_slow")
        return np.array(self.path)

    def _step(self) -> None:
        self._made, before = 0, self.path[-1]
        if self._apart:
            self.names.update(zip(_APART, before, strict=True))
        for statement in self.program.statements:
            try:
                self._execute(statement)
            except (Fault, *_NUMPY_ERRORS) as error:
                raise self._placed(error, statement) from None
        theta = self._as_theta(self.names["theta"])
        if self._apart and (theta == before).all():
            theta = self._as_theta([self.names[name] for name in _APART])
            self.names["theta"] = theta.copy()
        self.path.append(theta)

    def _as_theta(self, value: Any) -> Array:
        """Two numbers will do in any form: a list, a column, or a pair of tiny arrays."""
        parts = value if isinstance(value, list | tuple) else [value]
        try:
            if count(value) == 2:
                return np.concatenate([np.ravel(each) for each in parts], dtype=np.float64)
        except ValueError:
            pass
        raise Fault("theta", count=count(value))

    def _execute(self, statement: ast.Assign | ast.AugAssign) -> None:
        if isinstance(statement, ast.Assign):
            targets, value = statement.targets, self._evaluate(statement.value)
        else:
            targets, sides = [statement.target], (statement.target, statement.value)
            value = self._checked(self._combine(statement, *map(self._evaluate, sides)))
        for target in targets:
            self._assign(target, value)

    def _assign(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(id=name) if BLANK in name:
                raise Fault("blank", self.program.source.place_of(target))
            case ast.Name(id=name) if name != "np" and name not in operations.BUILT_IN:
                self.names[name] = value
            case ast.Name(id=name):
                raise Fault("taken", self.program.source.place_of(target), code=name)
            case ast.Tuple(elts=targets) | ast.List(elts=targets):
                given = len(value) if isinstance(value, list | tuple) or np.ndim(value) else 1
                if given != len(targets):
                    raise Fault("unpack", names=len(targets), count=given)
                for each, part in zip(targets, list(value), strict=True):
                    self._assign(each, part)
                return
            case ast.Subscript(value=owner, slice=where):
                whole, index = self._evaluate(owner), self._index(where)
                if isinstance(whole, list) and (isinstance(index, slice) or np.ndim(value)):
                    raise Fault("list")  # it could grow, or come to hold itself
                self._spend(0, count(whole))
                whole[index] = value
            case _:
                raise self._outside(target)
        if len(self.path) == 1 and not isinstance(value, list | tuple):
            self.values.append(Value.of(ast.unparse(target), value))

    def _evaluate(self, node: ast.expr) -> Any:
        self._work += _NODE_WORK
        try:
            return self._checked(self._value_of(node))
        except (Fault, *_NUMPY_ERRORS) as error:
            raise self._placed(error, node) from None

    def _value_of(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(id=name):
                return self.names[name] if name in self.names else self._missing(name)
            case ast.BinOp(left=left, right=right):
                return self._combine(node, self._evaluate(left), self._evaluate(right))
            case ast.Constant(value=value) if type(value) in (int, float):
                return value
            case ast.Subscript(value=owner, slice=where):
                return self._evaluate(owner)[self._index(where)]
            case ast.Call():
                return self._call(node)
            case ast.UnaryOp(op=sign, operand=operand) if type(sign) in operations.SIGNS:
                return self._apply(operations.SIGNS[type(sign)], [self._evaluate(operand)])
            case ast.Attribute(value=owner, attr=name) if name in operations.ATTRIBUTES:
                return self._apply(operations.ATTRIBUTES[name], [self._evaluate(owner)])
            case ast.Attribute(attr=name) if name in operations.METHODS | operations.NUMPY:
                raise Fault("uncalled", code=name)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                listed = self._listed(items)
                return listed if isinstance(node, ast.List) else tuple(listed)
        raise self._outside(node)

    def _missing(self, name: str) -> Any:
        if BLANK in name or not name.strip("_"):
            raise Fault("blank")
        if name in _APART:
            self._apart = True
            self.names = dict(zip(_APART, self.path[-1], strict=True)) | self.names
            return self.names[name]
        if name in operations.BUILT_IN:
            raise Fault("uncalled", code=name)
        if meant := _USUAL_NAMES.get(name) or _closest(name, self.names.keys() - {"step", "steps"}):
            raise Fault("misspelt", code=name, meant=meant)
        raise Fault("name", code=name)

    def _combine(self, node: ast.BinOp | ast.AugAssign, left: Any, right: Any) -> Any:
        if type(node.op) not in operations.OPERATORS:
            raise self._outside(node)
        in_place = isinstance(node, ast.AugAssign)
        # Python would join or repeat a list, which nobody means here.
        for one, other in ((left, right), (right, left)):
            if isinstance(one, list | tuple) and not (isinstance(other, np.ndarray) and other.ndim):
                raise Fault("list")
        if in_place and isinstance(left, list | tuple) and not isinstance(node.op, ast.Sub):
            raise Fault("list")
        operation = operations.OPERATORS[type(node.op)][in_place]
        return self._apply(operation, [left, right], node=node)

    def _call(self, node: ast.Call) -> Any:
        owners = []
        match node.func:
            case ast.Attribute(value=ast.Name(id="np"), attr=name):
                known, prefix = operations.NUMPY, "np."
            case ast.Attribute(value=owner, attr=name):
                known, prefix, owners = operations.METHODS, ".", [self._evaluate(owner)]
            case ast.Name(id=name) if BLANK in name:
                raise Fault("blank", self.program.source.place_of(node.func))
            case ast.Name(id=name) if name in operations.BUILT_IN or name not in self.names:
                known, prefix = operations.BUILT_IN, ""
            case other:  # such as rate(gradient), for a product
                self._evaluate(other)
                raise Fault("times", code=f"{self.program.source.quote(other)} * (…)")
        if name not in known:
            place = self.program.source.place_of(node.func)
            if name in operations.NUMPY:
                raise Fault("misspelt", place, code=prefix + name, meant=f"np.{name}(…)")
            if meant := _closest(name, known):
                raise Fault("misspelt", place, code=prefix + name, meant=prefix + meant)
            raise Fault("outside", place, code=prefix + name)

        operation, arguments = known[name], [*owners, *map(self._evaluate, node.args)]
        if not 0 < len(arguments) <= operation.most_arguments:
            raise Fault("arguments", code=prefix + name)
        named = {}
        for each in node.keywords:
            if each.arg is None or each.arg not in operation.keywords:
                raise Fault("outside", code=f"{each.arg}=" if each.arg else "**")
            plain = each.value.value if isinstance(each.value, ast.Constant) else 0
            named[each.arg] = plain if isinstance(plain, bool) else self._index(each.value)
        return self._apply(operation, arguments, named, node)

    def _apply(
        self,
        operation: Operation,
        arguments: list[Any],
        named: dict[str, Any] | None = None,
        node: ast.stmt | ast.expr | None = None,
    ) -> Any:
        if node and not self.table and operation.pairs and self._makes_table(arguments):
            self.table = self.program.source.place_of(node)
        size, work = operation.cost(*arguments)
        self._spend(size, work)
        return operation.function(*arguments, **named or {})

    def _makes_table(self, arguments: list[Any]) -> bool:
        shapes = {getattr(each, "shape", ()) for each in arguments}
        return shapes in ({(self._rows, 1), (self._rows,)}, {(self._rows, 1), (1, self._rows)})

    def _listed(self, items: list[ast.expr]) -> list[Any]:
        listed = list(map(self._evaluate, items))
        inner = [part for each in listed if isinstance(each, list | tuple) for part in each]
        if len(listed) > _LONGEST_LIST or any(isinstance(each, list | tuple) for each in inner):
            raise Fault("long_list", most=_LONGEST_LIST)
        self._spend(count(listed), count(listed))
        return listed

    def _index(self, node: ast.expr | None) -> Any:
        """Whole numbers, slices and None. An array of positions could make a larger array."""
        match node:
            case None | ast.Constant(value=None):
                return None
            case ast.Attribute(value=ast.Name(id="np"), attr="newaxis"):
                return None
            case ast.Slice():
                return slice(*map(self._index, (node.lower, node.upper, node.step)))
            case ast.Tuple(elts=parts) if not any(isinstance(each, ast.Tuple) for each in parts):
                return tuple(map(self._index, parts))
        return operator.index(self._evaluate(node))

    def _spend(self, size: int, work: int) -> None:
        most = max(_SMALL_ARRAY, 4 * self._rows)
        if size > most:
            raise Fault("too_large", most=most)
        self._made, self._work = self._made + size, self._work + max(work, 0)
        if self._made > _MOST_MADE or self._work > MOST_WORK:
            raise Fault("too_slow")

    def _checked(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            # With no numbers in it, an array could have a side of any length.
            if value.ndim > 2 or not value.size:
                raise Fault("odd_shape", shape=str(value.shape))
        elif isinstance(value, complex):
            raise ValueError
        elif isinstance(value, int) and abs(value) > LARGEST_WHOLE:
            raise OverflowError
        return value

    def _outside(self, node: ast.stmt | ast.expr) -> Fault:
        source = self.program.source
        return Fault("outside", source.place_of(node), code=source.quote(node))

    def _placed(self, error: Exception, node: ast.stmt | ast.expr) -> Fault:
        """The innermost node that an error passes through is its place."""
        source = self.program.source
        if isinstance(error, Fault):
            error.place = error.place or source.place_of(node)
            return error
        whys = {ZeroDivisionError: "zero", OverflowError: "huge", IndexError: "index"}
        return Fault(whys.get(type(error), "numpy"), source.place_of(node), code=source.quote(node))


def _closest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name[:40], list(known), 1, 0.7)), None)
