"""Heavy jobs queue, so that however many arrive, quick ones compete with only one or two."""

import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Literal, get_args

_HEAVY = 0.2
# Each kind has its own queue: a long run should not have to wait behind someone's large file.
Queue = Literal["fitting", "reading", "unpacking"]
_QUEUES = {queue: threading.Lock() for queue in get_args(Queue)}


def in_turn(share: float, queue: Queue = "fitting") -> AbstractContextManager[object]:
    """Wait for other heavy jobs, if this one is a large `share` of the most that is allowed."""
    return _QUEUES[queue] if share > _HEAVY else nullcontext()
