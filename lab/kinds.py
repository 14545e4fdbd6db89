"""The kinds of value a setting can hold, and how each is written as text.

Links, flags and controls all speak text: a list of strings, as in `features=RM&features=AGE`.
"""

import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from lab.messages import Message, Refusal

LONGEST_TEXT = 300


def read_as(kind: "Kind", name: str, texts: list[str]) -> Any:
    """The value that `texts` spell; or a refusal that quotes them, and says what `name` wants."""
    try:
        return kind.read(texts)
    except Refusal as wanted:
        given = ", ".join(texts)
        shown = given if len(given) <= 40 else given[:40] + "…"
        raise Refusal("value", name=name, given=shown, wanted=wanted.message) from None


@dataclass(frozen=True)
class Number:
    """A number from `low` to `high`."""

    low: float
    high: float
    whole: bool = False

    def read(self, texts: list[str]) -> Any:
        text = unicodedata.normalize("NFKC", texts[-1]).replace("−", "-").strip()
        if self.whole and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
            text = text.replace(",", "")
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            key = "wanted.whole" if self.whole else "wanted.number"
            raise Refusal(Message(key, low=self.low, high=self.high))
        return int(value) if self.whole else value

    def write(self, value: float) -> list[str]:
        return [repr(float(value)).removesuffix(".0").replace("e+", "e")]


@dataclass(frozen=True)
class Numbers:
    """Between `fewest` and `most` numbers, separated by commas or spaces."""

    each: Number
    fewest: int
    most: int

    def read(self, texts: list[str]) -> Any:
        pieces = re.findall(r"[^\s,;，、]+", " ".join(texts))
        if not self.fewest <= len(pieces) <= self.most:
            raise Refusal(Message("wanted.numbers", fewest=self.fewest, most=self.most))
        return tuple(self.each.read([piece]) for piece in pieces)

    def write(self, values: tuple[float, ...]) -> list[str]:
        return [",".join(self.each.write(value)[0] for value in values)]


@dataclass(frozen=True)
class Choice:
    """One of a few stable ids."""

    options: tuple[str, ...]

    def read(self, texts: list[str]) -> Any:
        if texts[-1] not in self.options:
            raise Refusal(Message("wanted.choice", options=self.options))
        return texts[-1]

    def write(self, value: str) -> list[str]:
        return [value]


@dataclass(frozen=True)
class Flag:
    """On or off."""

    def read(self, texts: list[str]) -> Any:
        text = texts[-1].lower()
        if text not in ("0", "1", "false", "true"):
            raise Refusal(Message("wanted.choice", options=("0", "1")))
        return text in ("1", "true")

    def write(self, value: bool) -> list[str]:
        return [str(int(value))]


@dataclass(frozen=True)
class Text:
    """Free text, such as a column's name or a formula."""

    def read(self, texts: list[str]) -> Any:
        if len(texts[-1]) > LONGEST_TEXT:
            raise Refusal(Message("wanted.text", most=LONGEST_TEXT))
        return texts[-1]

    def write(self, value: str) -> list[str]:
        return [value]


@dataclass(frozen=True)
class Texts:
    """Up to `most` pieces of free text. A link repeats the parameter for each."""

    most: int

    def read(self, texts: list[str]) -> Any:
        if len(texts) > self.most:
            raise Refusal(Message("wanted.texts", most=self.most))
        return tuple(Text().read([text]) for text in texts if text)

    def write(self, values: tuple[str, ...]) -> list[str]:
        return list(values) or [""]


Kind = Number | Numbers | Choice | Flag | Text | Texts
