"""Whatever /curve says of a run is true, by a plain loop; and its buttons do what they say."""

import math
import random
import re
from itertools import pairwise
from urllib.parse import urlencode

import numpy as np
import pytest

from tests.course.reading_banners import buttons, numbers, pressed, said, seeds, shown_as, ticks
from tests.course.showing import Visit

TERMS = {  # as typed; the height; the slope
    "U^2": (lambda u: u**2, lambda u: 2 * u),
    "U^4": (lambda u: u**4, lambda u: 4 * u**3),
    "U^6": (lambda u: u**6, lambda u: 6 * u**5),
    "U^3": (lambda u: u**3, lambda u: 3 * u**2),
    "U": (lambda u: u, lambda u: 1),
    "cos(U)": (math.cos, lambda u: -math.sin(u)),
    "sin(3U)": (lambda u: math.sin(3 * u), lambda u: 3 * math.cos(3 * u)),
    "exp(U)": (math.exp, math.exp),
    "exp(-U^2)": (lambda u: math.exp(-(u**2)), lambda u: -2 * u * math.exp(-(u**2))),
    "abs(U)": (abs, lambda u: (u > 0) - (u < 0)),
    "U*log(U)": (lambda u: u * math.log(u), lambda u: math.log(u) + 1),
    "sqrt(U)": (math.sqrt, lambda u: 0.5 / math.sqrt(u)),
    "1/U": (lambda u: 1 / u, lambda u: -1 / u**2),
}


def link_to(formula, **settings):
    return "/curve?" + urlencode({"curve": "typed", "formula": formula, **settings})


class Formula:
    """A random sum of terms, which may lie far from zero."""

    def __init__(self, rng):
        self.shift = rng.choice([0, 0, 0, 3, -40, 2000, 10**6])
        names = rng.sample(sorted(TERMS), rng.randint(1, 3))
        self.terms = {name: rng.choice([1, 1, 1, 2, 0.1, 5, -1, -3]) for name in names}
        text = "+".join(f"{weight}*{name}" for name, weight in self.terms.items())
        self.text = text.replace("U", f"(x-{self.shift})")

    def _sum(self, x, which):
        try:
            return sum(w * TERMS[name][which](x - self.shift) for name, w in self.terms.items())
        except OverflowError:
            return math.inf
        except ValueError, ZeroDivisionError:
            return math.nan

    def height(self, x):
        return self._sum(x, 0)

    def slope(self, x):
        return self._sum(x, 1)

    def has(self, x):
        return abs(x) + abs(self.height(x)) < 1e100 and math.isfinite(self.slope(x))

    def loop(self, x, rate, steps, tol=0):
        path = [x]
        for _ in range(steps):
            x = x - rate * self.slope(x)
            if not self.has(x):
                break
            path.append(x)
            if abs(x - path[-2]) < tol:
                break
        return path

    def is_bottom(self, x):
        """The slope turns from down to up there, perhaps a hair from the end of the curve."""
        reaches = (max(h, 1e-13 * abs(x)) for h in (1e-11, 1e-8, 1e-6, 1e-4))
        return any(not self.slope(x - h) > 0 and self.slope(x + h) >= 0 for h in reaches)

    def falls_from(self, x, as_far_as):
        """Whether no valley lies between them."""
        way = -math.copysign(1, self.slope(x))
        for each in np.linspace(x, as_far_as, 300)[1:-1].tolist():
            if not self.has(each) or (
                "1/U" in self.terms and (each - self.shift) * (x - self.shift) < 0
            ):
                return True
            if self.slope(each) * way > 1e-9:
                return False
        return True


def check(formula, visit):
    """Hold each claim of the banner against the plain loop."""
    result, text = visit.curve, said(visit)
    start, rate, bottom = result.start, result.rate, result.bottom
    path = formula.loop(start, rate, result.steps, result.tol)
    if len(path) != len(result.run.x) or path[-1] != pytest.approx(result.end, abs=1e-9, rel=1e-13):
        path = result.run.x.tolist()  # chaos magnifies the last digit, so check step by step
        stepped = [x - rate * formula.slope(x) for x in path[:-1]]
        assert path[1:] == pytest.approx(stepped, rel=1e-6, abs=1e-6)
    end, steps = path[-1], len(path) - 1
    moves, onward = np.diff(path), formula.loop(end, rate, 400)
    stopped = steps and abs(moves[-1]) < result.tol

    if named := numbers("(?:minimum, x =|minimum lies at x =) #", text):
        assert named[0] == shown_as(bottom) and formula.is_bottom(bottom)
    if named := numbers(
        "(?:is at x =|stopped at x =|now at x =|rom x =|(?<!lies )[aA]t x =) #", text
    ):
        assert "deeper" in text or named[0] == shown_as(end)
    if "This valley’s minimum" in text and formula.slope(end) and abs(end - bottom) < 100:
        assert formula.falls_from(end, bottom)

    if text.startswith("Converged"):
        close = min(0.01, 0.01 * abs(start - bottom)) + 1e-8 + 8 * math.ulp(bottom)
        (arrival,) = numbers("in # step", text) or [0]
        assert all(abs(x - bottom) <= close for x in path[int(arrival) :])
        assert arrival == 0 or abs(path[int(arrival) - 1] - bottom) > 0.99 * close - 2e-8
        if not stopped:
            away = [abs(x - bottom) for x in onward]
            assert len(away) == 401 and (away[-1] < max(away[-3], 1e-6) or onward[-1] == onward[-2])
        if "another valley" in text:
            assert abs(result.outlook.valley.bottom - bottom) > 1e-3
        if "deeper valley" in text:
            assert formula.is_bottom(result.lowest)
            assert formula.height(result.lowest) < formula.height(bottom)
    elif "is not defined" in text:
        assert not formula.has(landing := end - rate * formula.slope(end))
        assert formula.height(landing) != math.inf or "U*log(U)" in formula.terms
    elif "overshoot more and more" in text:
        far = formula.loop(end, rate, 20_000)
        assert len(far) <= 20_000 or abs(far[-1] - far[-2]) > 1.01 * abs(far[1] - far[0])
    elif "no minimum ahead" in text:
        assert formula.falls_from(end, end - math.copysign(10, formula.slope(end)))
    elif "back and forth" in text:
        late = path[steps // 2 :]
        assert numbers("between x = # and #", text) == [shown_as(min(late)), shown_as(max(late))]
        later = np.diff(onward[:200])
        assert (later > 0).any() and (later < 0).any() and np.abs(later[-20:]).max() > 1e-9
    elif "a little less each time" in text:
        assert all(-1 < b / a < 0 for a, b in pairwise(moves[steps // 2 :]))
    elif "local maximum" in text:
        assert formula.slope(end) == 0 and formula.slope(end - 0.001) > 0 > formula.slope(
            end + 0.001
        )
    elif "is flat" in text:
        assert formula.slope(end) == pytest.approx(0, abs=1e-15)
    elif "lost in rounding" in text:
        assert onward[-1] == end
    elif "smaller than the tolerance" in text:
        assert stopped and numbers("Step #", text) == [steps]
    else:
        assert "still moving" in text and steps == result.steps and onward[1:2] != [end]


@seeds(150)
def test_each_verdict_is_true_and_each_button_converges(seed):
    rng = random.Random(seed)
    formula = Formula(rng)
    starts = [rng.choice([0, 1, round(rng.uniform(-5, 5), 2)]) for _ in range(9)] + [2]
    start = next(formula.shift + x for x in starts if formula.has(formula.shift + x))
    rate = rng.choice([0.5, 1, *[float(f"{10 ** rng.uniform(-3, 0.7):.2g}")] * 5])
    steps, tol = rng.choice([1, 3, 30, 300, 1000]), rng.choice([0, 1e-4, 1e-4, 0.01])
    link = link_to(formula.text, start=start, rate=rate, steps=steps, tol=tol)
    visit = Visit(link)
    check(formula, visit)

    for label, button in buttons(visit).items():
        after = pressed(link, button)
        check(formula, after)
        assert said(after).startswith("Converged"), label
        assert "safe" not in label or after.curve.rate < rate
        assert "larger" not in label or after.curve.rate > rate
        assert "best" not in label or " in 1 step" in said(after)
        assert "deeper" not in label or after.curve.bottom == pytest.approx(visit.curve.lowest)
        assert not label.startswith("Run") or numbers("Run #", label) == [after.curve.steps]

    marked, valley = ticks(visit), visit.curve.outlook.valley
    if "best" in marked:
        assert formula.loop(start, marked["best"], 50)[1:] == pytest.approx(
            [valley.bottom] * 50, abs=0.011
        )
    if "limit" in marked and start != valley.bottom:
        under = formula.loop(start, 0.97 * marked["limit"], 2000)
        away = np.abs(np.array(under) - valley.bottom)
        assert len(away) == 2001 and away[-1] < max(away[0], away[-3])


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (link_to("x^6+x^2"), "^Diverged.*the limit is 0.0013,"),
        (link_to("x^4+x^2", steps=20), "^Unfinished"),
        (link_to("x^x"), "^Off the curve.*lands at −2.109.*minimum lies at x = 0.3679"),
        (link_to("x*log(x)", rate=2), "^Off the curve.*minimum lies at x = 0.3679"),
        (link_to("(x-2000)^2", start=2001, rate=1), "^Oscillating.*1,999 and 2,001"),
        (link_to("(x-10000)^2", start=10001, rate=1.05), "^Diverged"),
        (link_to("(x-2000.5)^2", start=2001, steps=5), "x = 2,000.952 .* lies at x = 2,000.5\\."),
        (link_to("cos(x)", start=0), "^Stuck. x = 0 is a local maximum"),
        (link_to("cos(x)", start=0, tol=0), "^Stuck. x = 0 is a local maximum"),
        (link_to("abs(x)", rate=0.003), "^Oscillating.*a sharp corner"),
        (link_to("x^3-3x", start=-2), "^No minimum this way"),
        (link_to("exp(x^2)"), "^Diverged.*overshoot more and more"),
        ("/curve?start=-8.045&rate=1", "^Oscillating"),
        ("/curve?rate=0.995&steps=30", "^Unfinished.*a little less each time"),
        ("/curve?rate=1.1&steps=1", "^Diverged"),
        ("/curve?curve=valleys", "only a local minimum: a deeper valley lies at x = −2.115"),
    ],
)
def test_a_hard_case_is_named_and_has_a_way_out(link, expected):
    visit = Visit(link)
    assert re.search(expected, said(visit))
    ends = [said(pressed(link, button)) for button in buttons(visit).values()]
    assert ends and all(end.startswith("Converged") for end in ends)


@pytest.mark.parametrize("formula", ["x^2", "x^4", "x^100", "1-cos(x)", "sqrt(abs(x))"])
def test_a_bottom_at_zero_is_zero(formula):
    assert Visit(link_to(formula, start=1)).curve.bottom == 0


@pytest.mark.parametrize("formula", ["x", "exp(-x)", "1/x", "log(abs(x))", "x^2-1/x^2", "sqrt(x)"])
def test_a_pole_or_an_endless_slope_has_no_bottom(formula):
    assert Visit(link_to(formula, start=1, steps=2)).curve.bottom is None


def test_a_run_above_the_limit_that_converges_is_said_to_have_left_its_valley():
    visit = Visit("/curve?curve=valleys&rate=0.19")
    assert ticks(visit)["limit"] < 0.19
    assert re.match("Converged. It jumped into another valley.*x = −2.115", said(visit))


def test_the_ticks_are_for_the_start_and_hold_still_as_the_rate_changes():
    assert ticks(Visit("/curve")) == {"best": 0.5, "limit": 1}
    # From 4 the slope is 264: one step of 4 lands on 0, and one of 8 just as high beyond it.
    expected = pytest.approx({"best": 4 / 264, "limit": 8 / 264}, rel=1e-3)
    assert ticks(Visit(link_to("x^4+x^2"))) == expected
    assert ticks(Visit("/curve?curve=valleys")) == ticks(Visit("/curve?curve=valleys&rate=0.2"))
