"""The kinds of value a setting can hold, and how each is written as text.

Links, flags and controls all speak text: a list of strings, as in `features=RM&features=AGE`.
"""

import math
import re
from dataclasses import dataclass
from typing import Any

from lab.messages import Message, Refusal, SettingName

LONGEST_TEXT = 300
_LONGEST_QUOTE = 40
_TINY = 1e-9  # a lower bound under this is only there to keep zero out
# What a Chinese keyboard types. NFKC would miss 。, and would read 10² as 102.
PLAIN = {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～") + 1)}
PLAIN |= str.maketrans("。｡、−–", "..,--")


def read_as(kind: Kind, name: str | SettingName, texts: list[str]) -> Any:
    """The value that `texts` spell; or a refusal that quotes them, and says what `name` wants."""
    try:
        return kind.read(texts)
    except Refusal as wanted:
        given = _shortened(", ".join(texts))
        raise Refusal("value", name=name, given=given, wanted=wanted.message) from None


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


@dataclass(frozen=True)
class Number:
    """A number from `low` to `high`."""

    low: float
    high: float
    whole: bool = False

    def read(self, texts: list[str]) -> Any:
        text = texts[-1].translate(PLAIN).strip()
        if self.whole and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
            text = text.replace(",", "")
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise Refusal(self._wanted(value))
        return int(value) if self.whole else value

    def _wanted(self, refused: float) -> Message:
        """A bound is named only if it was broken: most are there to keep the arithmetic finite."""
        number = Message("wanted.whole" if self.whole else "wanted.number")
        if 0 < self.low < _TINY and not refused > 0:
            return Message("wanted.positive")
        if refused < self.low:
            return Message("wanted.at_least", number=number, low=self.low)
        if refused > self.high:
            return Message("wanted.at_most", number=number, high=self.high)
        return number

    def write(self, value: float) -> list[str]:
        return [repr(float(value)).removesuffix(".0").replace("e+", "e")]


@dataclass(frozen=True)
class Numbers:
    """Between `fewest` and `most` numbers, separated by commas or spaces."""

    each: Number
    fewest: int
    most: int

    def read(self, texts: list[str]) -> Any:
        pieces = re.findall(r"[^\s,;]+", " ".join(texts).translate(PLAIN))
        if len(pieces) < self.fewest:
            raise Refusal(Message("wanted.more_numbers", fewest=self.fewest))
        if len(pieces) > self.most:
            raise Refusal(Message("wanted.fewer_numbers", most=self.most, count=len(pieces)))
        return tuple(map(self._read_one, pieces))

    def _read_one(self, piece: str) -> Any:
        try:
            return self.each.read([piece])
        except Refusal as wanted:
            why = Message("wanted.each", piece=_shortened(piece), wanted=wanted.message)
            raise Refusal(why) from None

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
        text = texts[-1].translate(PLAIN).lower()
        if text not in ("0", "1", "false", "true"):
            raise Refusal(Message("wanted.choice", options=("0", "1")))
        return text in ("1", "true")

    def write(self, value: bool) -> list[str]:
        return [str(int(value))]


@dataclass(frozen=True)
class Text:
    """Free text, such as a column's name or a formula."""

    longest: int = LONGEST_TEXT

    def read(self, texts: list[str]) -> Any:
        if len(texts[-1]) > self.longest:
            raise Refusal(Message("wanted.text", most=self.longest))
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
