"""Heavy jobs take turns, so that however many arrive, quick ones compete with only one."""

import threading
from contextlib import AbstractContextManager, nullcontext

_HEAVY = 0.2
_turn = threading.Lock()


def in_turn(share: float) -> AbstractContextManager[object]:
    """Wait for other heavy jobs, if this one is a large `share` of the most that is allowed."""
    return _turn if share > _HEAVY else nullcontext()
