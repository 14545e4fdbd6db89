"""From typed text to a list of assignments, each of which knows its place in that text."""

import ast
import keyword
import re
from dataclasses import dataclass
from typing import Any

from lab.kinds import PLAIN
from lab.messages import Message
from lab.settings import LONGEST_CODE

Place = tuple[int, int]  # from one character of the typed text up to another

_MOST_BRACKETS = 12
_DEEPEST = 40  # of the syntax tree
_LONGEST_QUOTE = 30
_TYPED_FOR = PLAIN | str.maketrans("×÷【】–—\t\xa0\u3000\u200b", "*/[]--    ")
_IMPORT = re.compile(r"import +numpy +as +np")
_LOOP = re.compile(r"for +\w+ +in +range *\( *steps *\) *:")
_TOKEN = re.compile(r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<name>\w+)|\S")
_SIGNS = frozenset("+-*/@=.,:;\\()[]")
_CLOSES = {")": "(", "]": "["}


class Fault(Exception):
    """Why the code cannot run, worded by `write.fault.<why>`, and where."""

    def __init__(self, why: str, place: Place | None = None, /, **values: Any) -> None:
        quoted = {
            name: f"{each[:_LONGEST_QUOTE]}…"
            if isinstance(each, str) and len(each) > _LONGEST_QUOTE
            else each
            for name, each in values.items()
        }
        self.why, self.place, self.message = why, place, Message(f"write.fault.{why}", **quoted)
        super().__init__(self.message)


@dataclass(frozen=True)
class Source:
    """`plain` is the typed `text` as Python spells it."""

    text: str
    plain: str
    origins: list[int]  # for each character of `plain`, and its end: the position in `text`
    respelled: bool  # whether real Python would have refused some sign, or read it otherwise

    def place(self, start: int, end: int) -> Place:
        """Of these characters of `plain`."""
        last = len(self.plain)
        return self.origins[min(start, last)], self.origins[min(max(end - 1, start), last)] + 1

    def place_of(self, node: ast.stmt | ast.expr) -> Place:
        def position(line: int, utf8_column: int) -> int:
            start = self.start_of(line)
            return start + len(self.plain[start:].encode()[:utf8_column].decode(errors="ignore"))

        end = position(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self.place(position(node.lineno, node.col_offset), end)

    def start_of(self, line: int) -> int:
        return sum(len(each) + 1 for each in self.plain.split("\n")[: line - 1])

    def quote(self, node: ast.stmt | ast.expr) -> str:
        return self.text[slice(*self.place_of(node))]


@dataclass(frozen=True)
class Program:
    source: Source
    statements: list[ast.Assign | ast.AugAssign]


def read(text: str) -> Program:
    """Raises a `Fault` for text that is not a list of assignments."""
    if len(text) > LONGEST_CODE:
        raise Fault("too_long", most=LONGEST_CODE)
    source = _as_python(text)
    _check_tokens(source)
    try:
        body = ast.parse(source.plain).body
    except SyntaxError as error:
        start = source.start_of(error.lineno or 1) + max((error.offset or 1) - 1, 0)
        if not source.plain[start : start + 1].strip():  # the line ends too soon
            start = max(len(source.plain[:start].rstrip()) - 1, 0)
        raise Fault("syntax", source.place(start, start + 1)) from None
    except RecursionError, MemoryError:  # the parser's two ways to say that it is too deep
        raise Fault("too_deep") from None

    statements = []
    for statement in body:
        if not isinstance(statement, ast.Assign | ast.AugAssign):
            raise Fault("not_assignment", source.place_of(statement), code=source.quote(statement))
        if _depth(statement) > _DEEPEST:
            raise Fault("too_deep", source.place_of(statement))
        statements.append(statement)
    if not statements:
        raise Fault("empty")
    return Program(source, statements)


def _as_python(text: str) -> Source:
    """Without comments, indentation, or a pasted import or `for` line; and with ** for ^."""
    pieces: list[str] = []
    origins: list[int] = []
    lines: list[Place] = []
    respelled, loop_indent, start = False, None, 0
    for typed in text.split("\n"):
        line = typed.translate(_TYPED_FOR).partition("#")[0].rstrip()
        code = line.lstrip()
        indent, place = len(line) - len(code), (start + len(line) - len(code), start + len(line))
        if _IMPORT.fullmatch(code):
            code = ""
        elif loop_indent is None and _LOOP.fullmatch(code):
            if lines:
                raise Fault("outside_loop", lines[0])
            code, loop_indent = "", indent
        elif code:
            if loop_indent is not None and indent <= loop_indent:
                raise Fault("outside_loop", place)
            lines.append(place)
        for position, sign in enumerate(code, place[0]):
            piece = "**" if sign == "^" else sign
            respelled |= piece != text[position] and text[position] != "\t"
            pieces.append(piece)
            origins += [position] * len(piece)
        start += len(typed) + 1
        pieces.append("\n")
        origins.append(start - 1)
    return Source(text, "".join(pieces[:-1]), origins, respelled)


def _check_tokens(source: Source) -> None:
    """What can be said more plainly than the parser would, and what it should never be given."""
    opened: list[re.Match[str]] = []
    for found in _TOKEN.finditer(source.plain):
        token, place = found[0], source.place(*found.span())
        if found["number"] and token.isascii():
            if re.match(r"[\w(]", source.plain[found.end() :]):
                raise Fault("times", place, code=f"{token} * x")
        elif token in ("for", "while"):
            raise Fault("loop", place, code=token)
        elif keyword.iskeyword(token) and token not in ("None", "True", "False"):
            raise Fault("outside", place, code=token)
        elif token in ("(", "["):
            opened.append(found)
            if len(opened) > _MOST_BRACKETS:
                raise Fault("too_deep", place)
        elif token in _CLOSES:
            if not opened or opened.pop()[0] != _CLOSES[token]:
                raise Fault("unopened", place, code=token)
        elif token not in _SIGNS and not token.isidentifier():
            raise Fault("outside", place, code=token if token.isprintable() else ascii(token))
    if opened:
        raise Fault("unclosed", source.place(*opened[-1].span()), code=opened[-1][0])


def _depth(tree: ast.AST) -> int:
    level, depth = [tree], 0
    while level:
        level, depth = [child for node in level for child in ast.iter_child_nodes(node)], depth + 1
    return depth
