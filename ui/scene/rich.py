r"""Words with formulas, terms of the glossary and live numbers in them, as `Markup`.

A template is plain text, but for:

    {name}, {n:step|steps}    a value, as in the locales; a `Live` one follows the frame
    $…$, $$…$$                TeX, where `\val{name}` is a number, `\factor{name}` one that is
                              bracketed if negative, and `\signed{name}` one with + or − before it
    [[term]], [[words|term]]  an entry of the glossary
    **bold**, `code`, and an empty line between paragraphs

Values are filled in last, so they are never read as any of these.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from ui.scene import Live, Markup, moving
from ui.words import Text
from ui.words.markup import Html, joined, tag

# One dollar opens a formula only by Pandoc's rule, so "$5 or $6" is text.
_PIECE = re.compile(
    r"\$\$(?P<display>.+?)\$\$"
    r"|\$(?P<inline>(?!\s)[^$]+(?<!\s))\$(?!\d)"
    r"|\[\[(?:(?P<shown>[^]|]+)\|)?(?P<term>[^]|]+)\]\]"
    r"|\*\*(?P<bold>.+?)\*\*"
    r"|`(?P<code>[^`]+)`"
    r"|\{(?P<name>[\w.]+)(?::(?P<choice>[^}]+))?\}",
    re.DOTALL,
)
_NUMBER = re.compile(r"\\(val|factor|signed)\{([\w.]+)\}")


class Writer:
    """Writes the pieces of one `Markup`, and collects the live numbers in them."""

    def __init__(self, t: Text) -> None:
        self.t = t
        self._live: list[Live] = []

    def markup(self, *pieces: str | Iterable[str]) -> Markup:
        return Markup(joined(*pieces), self._live)

    def number(self, live: Live) -> Html:
        return tag("span", data_live=self._position(live))

    def series(self, values: ArrayLike, role: str | None = None) -> Html:
        """A number that has one of `values` in each frame."""
        return self.number(Live(moving(values), role))

    def maths(self, tex: str, values: Mapping[str, Any] = {}, *, display: bool = False) -> Html:
        """The player typesets it, and puts live number 3 in the place of `\\text{@3}`."""

        def slot(found: re.Match[str]) -> str:
            kind, value = found[1], values[found[2]]
            live = value if isinstance(value, Live) else Live(moving([value]))
            if kind != "val":
                live = replace(live, bracket=kind == "factor", signed=kind == "signed")
            return rf"\text{{@{self._position(live)}}}"

        return tag(
            "span.sw-maths.sw-display" if display else "span.sw-maths", _NUMBER.sub(slot, tex)
        )

    def words(self, template: str, values: Mapping[str, Any] = {}) -> Html:
        pieces, done = [], 0
        for found in _PIECE.finditer(template):
            pieces += [template[done : found.start()], self._piece(found, values)]
            done = found.end()
        return joined(pieces, template[done:])

    def paragraphs(self, template: str, values: Mapping[str, Any] = {}) -> Html:
        parts = filter(None, map(str.strip, template.split("\n\n")))
        return joined(tag("p", self.words(each, values)) for each in parts)

    def _piece(self, found: re.Match[str], values: Mapping[str, Any]) -> str:
        if tex := found["display"] or found["inline"]:
            return self.maths(tex, values, display=bool(found["display"]))
        if term := found["term"]:
            shown = found["shown"] or term
            return tag("span.sw-term", shown, data_term=term.lower(), role="button", tabindex=0)
        if found["bold"]:
            return tag("strong", self.words(found["bold"], values))
        if found["code"]:
            return tag("code", found["code"])
        value = values[found["name"]]
        return (
            self.number(value) if isinstance(value, Live) else self.t.fill(value, found["choice"])
        )

    def _position(self, live: Live) -> int:
        self._live.append(live)
        return len(self._live) - 1


def line_of(t: Text, template: str, /, **values: Any) -> Markup:
    """One line, such as a read-out."""
    writer = Writer(t)
    return writer.markup(writer.words(template, values))
