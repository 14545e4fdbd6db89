"""Heavy jobs take turns, so that however many arrive, quick ones compete with only one or two."""

import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

_HEAVY = 0.2
# Reading has its own queue: a long run should not have to wait behind someone's large file.
_QUEUES = {"fitting": threading.Lock(), "reading": threading.Lock()}


def in_turn(
    share: float, queue: Literal["fitting", "reading"] = "fitting"
) -> AbstractContextManager[object]:
    """Wait for other heavy jobs, if this one is a large `share` of the most that is allowed."""
    return _QUEUES[queue] if share > _HEAVY else nullcontext()
