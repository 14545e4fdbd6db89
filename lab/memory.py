"""Remember results, within a budget of bytes.

Each table owns one `Memory`. A bundled table's is shared by the whole class; an upload's
belongs to one visitor and goes when they do, so there is no key that could be confused.
"""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import numpy as np
from cachetools import LRUCache

_P = ParamSpec("_P")
_T = TypeVar("_T")
_OVERHEAD = 2000  # bytes an entry costs besides its arrays
_FEWEST = 5  # a model is three entries: its terms, their split, and itself


class Memory:
    """The most recently used results that fit in `budget` bytes; of very large ones, a few.

    A model with many terms can outweigh its table, and is the dearest thing to make again.
    """

    def __init__(self, budget: int) -> None:
        self._entries: LRUCache[Hashable, Any] = LRUCache(
            budget, getsizeof=lambda value: min(_OVERHEAD + _size(value), budget // _FEWEST)
        )
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._entries.get(key)

    def keep(self, key: Hashable, value: _T) -> _T:
        with self._lock:
            self._entries[key] = value
        return value


@dataclass(frozen=True)
class Shelf:
    """One owner's place in a memory: the memory, and the key that says whose entries they are."""

    memory: Memory
    key: Hashable = ()

    def under(self, *key: Hashable) -> "Shelf":
        return Shelf(self.memory, (self.key, *key))


class Owner(Protocol):
    @property
    def shelf(self) -> Shelf: ...


_O = TypeVar("_O", bound=Owner)


def remembered(
    function: Callable[Concatenate[_O, _P], _T],
) -> Callable[Concatenate[_O, _P], _T]:
    """Keep results on the first argument's shelf. The other arguments must be hashable."""

    @wraps(function)
    def recall(owner: _O, /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        key = (owner.shelf.key, function, args, tuple(kwargs.items()))
        found: _T | None = owner.shelf.memory.get(key)
        if found is None:
            return owner.shelf.memory.keep(key, function(owner, *args, **kwargs))
        return found

    return recall


def _size(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, bytes | str):
        return len(value)
    if isinstance(value, tuple | list):
        return sum(map(_size, value)) + 32 * len(value)
    if isinstance(value, dict):
        return _size(list(value.values()))
    return _size(vars(value)) if is_dataclass(value) and not isinstance(value, Shelf) else 0
