"""What a user can say about how their file is read, and how much of a file is too much."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from lab.reading.gaps import plain
from lab.settings import READING, Settings

MOST_BYTES = 50 * 2**20
MOST_ROWS = 500_000

Progress = Callable[[float], object]  # called with the share that is done


@dataclass(frozen=True)
class Options:
    """The settings of the same names. None means "work it out"."""

    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    date_order: str | None = None
    types: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()

    @cached_property
    def gap_marks(self) -> frozenset[str]:
        """`missing`, as cells are compared with it."""
        return frozenset(map(plain, self.missing))


def options_of(settings: Settings) -> Options:
    return Options(*(getattr(settings, name) for name in READING))
