"""The valleys of a curve, found without descent: where a bottom is, and which rates reach it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from .curve import FAR, HeightAndSlope

_PLACES = 12  # a bottom is known to so many decimals
_CLOSE = 0.01
_TRIAL = 40  # steps; enough to tell a bounce that dies down from one that does not


@dataclass(frozen=True)
class Valley:
    """`limit` is the rate above which steps near the bottom overshoot it by more each time."""

    curve: HeightAndSlope
    bottom: float
    limit: float  # 2/f″; zero at a kink, where every rate bounces

    @property
    def rounding(self) -> float:
        """A distance that cannot be told from none."""
        return 10.0**-_PLACES + 8 * math.ulp(self.bottom)

    @cached_property
    def rims(self) -> tuple[float, float]:
        """Where its walls stop rising: at a hilltop, a pole or the end of the curve."""

        def upside_down(x: float) -> tuple[float, float]:
            height, slope = self.curve(x)
            return -height, -slope

        aside = nearby(self.bottom)  # at the bottom itself, the slope may be noise
        left, right = (_fall(upside_down, self.bottom + way * aside, way)[0] for way in (-1, 1))
        return left, right

    def close(self, start: float) -> float:
        """How near counts as there: within 0.01, and within 1% of the way from `start`."""
        return _CLOSE * min(abs(start - self.bottom), 1) + self.rounding

    def holds(self, x: float, rate: float, close: float) -> bool:
        """Whether descent at `x` is there to stay. Bouncing across the bottom is not."""
        if abs(x - self.bottom) > close:
            return False
        step = rate * self.curve(x)[1]
        settles = rate < self.limit or x - step == x
        return settles and abs(x - step - self.bottom) <= close

    def steps_needed(self, start: float, rate: float, most: int, tol: float = 0) -> int | None:
        """The steps from `start` to the bottom, by trial; None if `most` or `tol` stops it."""
        close, before = self.close(start), start
        for step, x in enumerate(islice(_steps(self.curve, start, rate), most), 1):
            if self.holds(x, rate, close):
                return step
            if abs(x - before) < tol or x == before:
                break
            before = x
        return None

    def one_step_rate(self, start: float) -> float | None:
        """The rate whose first step lands on the bottom, if descent would then stay."""
        slope = self.curve(start)[1]
        if not slope or abs(start - self.bottom) <= self.rounding:
            return None
        rate = float(f"{(start - self.bottom) / slope:.6g}")
        steady = 0 < rate < (self.limit or math.inf)  # on a kink, only an exact landing stays
        return rate if steady and self.steps_needed(start, rate, 1) else None

    def limit_from(self, start: float) -> float | None:
        """The rate above which descent from `start` stops closing in on this bottom.

        On a parabola that is `limit`. Where the walls are steeper further out, it is less.
        """
        slope, way = self.curve(start)[1], start - self.bottom
        if not self.limit or abs(way) <= self.rounding:
            return self.limit if 0 < self.limit < math.inf else None
        if slope * way <= 0:
            return None
        safe = min(way / slope, self.limit / 2)
        for _ in range(_TRIAL):
            if self._closes_in(start, safe):
                break
            safe /= 2
        else:
            return None
        for _ in range(_TRIAL):
            bolder = min(1.5 * safe, 0.99 * self.limit)
            if bolder == safe:
                return self.limit
            if not self._closes_in(start, bolder):
                return _boundary(lambda rate: self._closes_in(start, rate), safe, bolder, 12)[0]
            safe = bolder
        return None

    def _closes_in(self, start: float, rate: float) -> bool:
        close, away = self.close(start), [abs(start - self.bottom)]
        for x in islice(_steps(self.curve, start, rate), _TRIAL):
            away.append(abs(x - self.bottom))
            if away[-1] <= close:
                return True
            if not self.rims[0] < x < self.rims[1]:
                return False
            if self.curve(x)[1] == 0:  # the floor is level
                return True
        return len(away) > _TRIAL and max(away[-4:]) < (1 - 1e-6) * max(away[-8:-4])


def valley_at(curve: HeightAndSlope, x: float) -> Valley | None:
    """The valley that `x` lies in, if it lies in one."""
    bottom = valley_below(curve, x)
    return None if bottom is None else Valley(curve, bottom, _limit(curve, bottom))


def valley_below(curve: HeightAndSlope, x: float) -> float | None:
    """The bottom of the valley that `x` lies in; None if the curve falls without end, or ends.

    >>> valley_below(lambda x: (x * x, 2 * x), 4)
    0.0
    """
    height, slope = curve(x)
    if slope:
        return _downhill(curve, x, -math.copysign(1, slope))
    # Level ground is a hilltop, a ledge or the bottom itself: look both ways.
    found = [each for way in (1, -1) if (each := _downhill(curve, x, way)) is not None]
    lower = [each for each in found if abs(each - x) > 1e-4 and curve(each)[0] < height]
    return lower[0] if lower else x if len(found) == 2 else None


def nearby(x: float) -> float:
    """A short distance from `x`, though long enough that rounding does not swamp the slope."""
    return max(1e-5, 1e4 * math.ulp(x))


def edge_between(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """The last x from `inside` for which something `holds`."""
    return _boundary(holds, inside, outside, 400)[0]


def _downhill(curve: HeightAndSlope, start: float, way: float) -> float | None:
    end, turns = _fall(curve, start, way)
    return _tidied(curve, start, end) if turns else None


def _fall(curve: HeightAndSlope, start: float, way: float) -> tuple[float, bool]:
    """Stride this `way` until the curve stops falling, then bisect. Does it turn up there?"""
    near, stride = start, max(1e-9, 4 * math.ulp(start))
    ceiling = curve(start)[0]

    def falls(x: float) -> bool:  # a height that has risen gives away a valley strode over
        height, slope = curve(x)
        return slope * way <= 0 and height <= ceiling + 1e-9 * (1 + abs(ceiling))

    while abs(near) + abs(ceiling) < FAR:
        far = near + way * stride
        if not falls(far):
            last, beyond = _boundary(falls, near, far, 100)
            slope = curve(beyond)[1]
            if math.isnan(slope) or _is_pole(curve, last, way):
                return last, False
            if slope * way > 0:
                return last, True
        near, ceiling = far, curve(far)[0]
        stride *= 1.05 if 1e-3 < stride < 10 else 2  # with most care at the scale of a chart
    return near, False


def _is_pole(curve: HeightAndSlope, x: float, way: float) -> bool:
    """Each tenfold approach to a bottom gains less than the last. To a pole it does not."""
    nearest = max(1e-11, 100 * math.ulp(x))
    (far, gentle), (middle, _), (near, steep) = (curve(x - way * nearest * k) for k in (100, 10, 1))
    return abs(steep) > 2 * abs(gentle) > 0 and middle - near > 0.9 * (far - middle) > 0


def _tidied(curve: HeightAndSlope, start: float, bottom: float) -> float:
    """The middle of a level floor, without the digits that only bisection put there."""
    if curve(bottom)[1] == 0 != curve(start)[1]:
        bottom = (bottom + _boundary(lambda x: curve(x)[1] == 0, bottom, start, 100)[0]) / 2
    tidy = round(bottom, _PLACES) + 0.0
    return bottom if math.isnan(curve(tidy)[0]) else tidy


def _limit(curve: HeightAndSlope, bottom: float) -> float:
    def bend(h: float) -> float:  # f″
        left, right = bottom - h, bottom + h
        return (curve(right)[1] - curve(left)[1]) / (right - left)

    h = nearby(bottom)
    while math.isnan(bend(10 * h)) and h > max(
        1e-12, 1e3 * math.ulp(bottom)
    ):  # the curve ends nearby
        h /= 100
    near, far = bend(h), bend(10 * h)
    if math.isnan(near) or near > max(1.05 * far, 1e-6):  # at a kink, f″ grows as h shrinks
        return 0.0
    return float(f"{2 / near:.6g}") if near > max(far / 2, 1 / FAR) else math.inf


def _steps(curve: HeightAndSlope, x: float, rate: float) -> Iterator[float]:
    """Where descent goes, with nothing recorded: a trial must cost less than the run."""
    slope = curve(x)[1]
    while True:
        x -= rate * slope
        height, slope = curve(x)
        if not abs(x) + abs(height) < FAR:
            return
        yield x


def _boundary(
    holds: Callable[[float], bool], inside: float, outside: float, halvings: int
) -> tuple[float, float]:
    for _ in range(halvings):
        middle = (inside + outside) / 2
        if middle in (inside, outside):
            break
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside, outside
