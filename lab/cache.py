"""Results that are kept for next time, within a budget of bytes.

Each table owns one cache. A bundled table's is shared by the whole class; an upload's belongs
to one visitor and goes when they do, so there is no key by which two could be confused.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from copy import copy
from dataclasses import is_dataclass
from functools import wraps
from typing import Any, Concatenate, Protocol

import numpy as np
from cachetools import LRUCache

_OVERHEAD = 2000  # bytes an entry costs besides its arrays
_FEWEST = 5  # a model is three entries: its terms, their split, and itself


class Cache:
    """The most recently used results that fit in `budget` bytes; of very large ones, a few.

    A model with many terms can outweigh its table, and is the dearest thing to make again.
    """

    def __init__(self, budget: int) -> None:
        self._entries: LRUCache[Hashable, Any] = LRUCache(
            budget, getsizeof=lambda value: min(_OVERHEAD + _size(value), budget // _FEWEST)
        )
        self._lock = threading.Lock()
        self._prefix: Hashable = ()

    def section(self, *key: Hashable) -> Cache:
        """A part of this cache, on the same budget, whose keys are its own."""
        part = copy(self)
        part._prefix = (self._prefix, *key)
        return part

    def get[T](self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            found: T | None = self._entries.get((self._prefix, key))
        if found is None:
            found = read_only(make())
            with self._lock:
                self._entries[self._prefix, key] = found
        return found


class _Owner(Protocol):
    @property
    def cache(self) -> Cache: ...


def cached[Owner: _Owner, **P, T](
    function: Callable[Concatenate[Owner, P], T],
) -> Callable[Concatenate[Owner, P], T]:
    """Keep results in the first argument's cache. The other arguments must be hashable."""

    @wraps(function)
    def look_up(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, args, *kwargs.items())
        return owner.cache.get(key, lambda: function(owner, *args, **kwargs))

    return look_up


def read_only[T](value: T) -> T:
    """`value`, with every array in it locked: no visitor may alter what others are shown."""
    for part in _parts(value):
        if isinstance(part, np.ndarray):
            part.setflags(write=False)
    return value


def _size(value: Any) -> int:
    return sum(len(part) if isinstance(part, bytes) else part.nbytes for part in _parts(value))


def _parts(value: Any) -> Iterator[np.ndarray | bytes]:
    if isinstance(value, np.ndarray | bytes):
        yield value
    elif isinstance(value, dict) or is_dataclass(value):
        yield from _parts(list((value if isinstance(value, dict) else vars(value)).values()))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _parts(each)
