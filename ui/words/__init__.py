"""Every word the visitor reads, in their language.

A locale entry is plain text with `{placeholders}`; `{n:step|steps}` picks by whether n is 1.
Entries that go through `ui/scene/rich.py` may also hold formulas and terms of the glossary.
On a page with no server, an entry under `offline` stands in for the one with the same key.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from lab.messages import Message, SettingName
from ui.words.numbers import number

_FOLDER = Path(__file__).parent / "locales"


@dataclass(frozen=True)
class Text:
    """Call it with a key and values: `t("verdict.at_limit", rate=2)`."""

    language: str = "en"
    offline: bool = False  # for a page with no server behind it
    flags: bool = False  # for the command line, where a setting is known by its flag

    def __call__(self, key: str, /, **values: Any) -> str:
        return "".join(self.around(key, {}, **values))

    def around[T](self, key: str, kept: Mapping[str, T], /, **values: Any) -> list[str | T]:
        """The words in pieces, around those values that are `kept` as they are."""
        pieces: list[str | T] = []
        for fixed, name, choice, _ in _pieces(self.language, self._chosen(key)):
            pieces.append(fixed)
            if name is not None:
                pieces.append(kept[name] if name in kept else self.fill(values[name], choice))
        return pieces

    def say(self, message: Message) -> str:
        return self(message.key, **message.values)

    def get(self, key: str, otherwise: str = "") -> str:
        """An entry exactly as it is written, if there is one."""
        return catalogue(self.language).get(self._chosen(key), otherwise)

    def sentences(self, *parts: str) -> str:
        return self.get("between.sentences").join(filter(None, parts))

    def _chosen(self, key: str) -> str:
        replaced = self.offline and key in section(self.language, "offline")
        return f"offline.{key}" if replaced else key

    def fill(self, value: Any, choice: str | None = None) -> str:
        """A value as it reads in a sentence."""
        if choice:
            return choice.split("|")[0 if value == 1 else 1]
        match value:
            case str():
                return value
            case None:
                return self("not_defined")
            case Message():
                return self.say(value)
            case SettingName(id=name) if self.flags:
                return "--" + name.replace("_", "-")
            case SettingName(id=name):  # one with no control can only have come from a link
                return self.get(f"setting.{name}", name)
            case tuple() | list():
                return self.get("between.items").join(map(self.fill, value))
            case int() if abs(value) < 10**10:
                return f"{value:,}".replace("-", "−")
        return number(value)


@cache
def catalogue(language: str) -> dict[str, str]:
    """A language's files together, by dotted key."""

    def flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
        for name, value in table.items():
            if isinstance(value, dict):
                yield from flattened(value, f"{prefix}{name}.")
            else:
                yield prefix + name, value

    files = (tomllib.loads(path.read_text("utf-8")) for path in (_FOLDER / language).glob("*.toml"))
    return dict(entry for file in files for entry in flattened(file, ""))


@cache
def section(language: str, name: str) -> dict[str, str]:
    entries = catalogue(language).items()
    return {
        key.removeprefix(f"{name}."): text for key, text in entries if key.startswith(f"{name}.")
    }


@cache
def _pieces(language: str, key: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(catalogue(language)[key]))
