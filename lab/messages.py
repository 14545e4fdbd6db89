"""Things to tell the user, as locale keys with values. The wording is chosen when shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


class Message:
    """A key of the locale files, and the values for its placeholders."""

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = key, values

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.values})"


@dataclass(frozen=True)
class SettingName:
    """A setting in a message. It is shown as its control's label, or as the command's flag."""

    id: str


class Refusal(Exception):
    """Input that cannot be used. `blame` lists the settings likeliest to be at fault."""

    def __init__(self, why: str | Message, /, blame: tuple[str, ...] = (), **values: Any) -> None:
        self.message = why if isinstance(why, Message) else Message(f"refused.{why}", **values)
        self.blame = blame
        super().__init__(self.message)


def listing(items: Sequence[str], most: int = 30) -> tuple[str, ...]:
    """As many of `items` as a message has room for."""
    return tuple(items) if len(items) <= most else (*items[:most], "…")
