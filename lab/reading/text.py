"""From bytes to lines of text."""

import re

import chardet

from lab.messages import Refusal
from lab.table import Origin

# Each further candidate costs more short Western headers than it gains of its own.
_LIKELY = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
_MARKUP = re.compile(r"(?is)(?=<|mime-version:).*?<(?:!doctype html|html|table|\?xml)[\s>]")


def decoded(data: bytes, chosen: str | None) -> tuple[str, Origin]:
    """The text, with plain line ends, and the encoding that gave it."""
    # The only accent may be on the last line.
    enough = chardet.DEFAULT_MAX_BYTES if data.isascii() else len(data)
    found = chosen or chardet.detect(data, include_encodings=_LIKELY, max_bytes=enough)["encoding"]
    if not found:
        raise Refusal("not_text")
    encoding = found.lower()
    try:
        text = data.decode(encoding).strip("\ufeff\x1a")
    except UnicodeError:
        raise Refusal("encoding", ("encoding",), encoding=encoding) from None
    if "\0" in text:
        raise Refusal("not_text", ("encoding",))
    if _MARKUP.match(text[:2000].lstrip()):
        raise Refusal("web_page")
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+"', text):
        raise Refusal("json")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    assumed = not chosen and not encoding.startswith(("ascii", "utf"))
    return text, Origin(encoding=encoding, assumed=assumed)
