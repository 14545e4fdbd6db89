"""ARFF, the format of Weka and OpenML: a list of attributes above comma-separated rows."""

import re

from lab.messages import Refusal

_OPENING = re.compile(r"(?i)(?:\s|%.*)*+@relation\b")
_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*+@attribute[ \t]++({_QUOTED}|[^\s{{]++)[ \t]*+(\{{)?")
_CELL_OR_COMMENT = re.compile(rf"(?m)(?:^|(?<=,))[ \t]*+({_QUOTED})|^[ \t]*+%.*")


def is_arff(text: str) -> bool:
    return bool(_OPENING.match(text))


def arff_as_csv(text: str) -> tuple[str, frozenset[str]]:
    """CSV with each row on the line where it was, and the attributes that list their values."""
    data = re.search(r"(?im)^[ \t]*+@data\b.*", text)
    if not data:
        raise Refusal("no_rows")
    head, rows = text[: data.start()], text[data.end() :]
    if re.search(r"(?m)^[ \t]*+\{", rows):
        raise Refusal("sparse_arff")
    attributes = {_unquoted(name): bool(listed) for name, listed in _ATTRIBUTE.findall(head)}
    if re.search("['\"%]", rows):
        rows = _CELL_OR_COMMENT.sub(lambda cell: _as_cell(_unquoted(cell[1] or "")), rows)
    header = "\n" * head.count("\n") + ",".join(map(_as_cell, attributes))
    return header + rows, frozenset(name for name in attributes if attributes[name])


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word.startswith(("'", '"')) else word


def _as_cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if text else ""
