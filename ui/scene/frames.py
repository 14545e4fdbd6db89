"""Which steps of a run get a frame, and when each is shown."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core import Rows
from lab.cache import read_only
from ui.scene import Timeline, still
from ui.view import View

_SECONDS = 10
_LINGER = 4  # the first four steps get as long as the next eight, then the next sixteen, …
_NEARBY = 12  # steps sent on each side of one that is asked for
_OFFLINE = 4  # a page with no server to ask for a missing step gets this many times the frames


@dataclass(frozen=True)
class Frames:
    steps: Rows
    timeline: Timeline

    def of(self, taken: int) -> Rows:
        """The steps of a run that ended after `taken`, and then stays where it is."""
        return np.minimum(self.steps, taken)


def frames_for(view: View, steps: int, most: int) -> Frames:
    """About `most` frames, among them the step that the visitor asked for."""
    kept = _thinned(steps, most * (_OFFLINE if view.offline else 1))
    if (focus := view.settings.step) is not None and len(kept) <= steps:
        kept = np.union1d(kept, np.arange(focus - _NEARBY, focus + _NEARBY + 1).clip(0, steps))
    pace = np.log1p(kept / _LINGER)
    times = pace * min(_SECONDS, 1.2 * steps) / (pace[-1] or 1)
    return Frames(kept, Timeline(still(kept), still(times), view.t("player.step")))


def timeless(view: View) -> Timeline:
    """For a scene in which nothing plays."""
    return frames_for(view, 0, 1).timeline


@lru_cache(maxsize=64)
def _thinned(steps: int, most: int) -> Rows:
    """Every early step, then growing gaps. Each gap is odd: an even one would hide a zigzag."""
    if steps <= most:
        return read_only(np.arange(steps + 1))
    dense = most // 3
    gaps = np.diff(np.geomspace(dense, steps, most - dense))
    later = dense + np.cumsum(2 * np.round((gaps - 1) / 2).clip(0).astype(np.intp) + 1)
    return read_only(np.concatenate([np.arange(dense + 1), later[later < steps], [steps]]))
