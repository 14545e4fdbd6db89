"""The palette, in the oldest browsers that we support and to colour-blind readers."""

import re
from itertools import combinations

import pytest
from coloraide import Color

from tests.driving import ROOT

PALETTE = ROOT / "ui/player/styles/palette.css"


def colours(family, theme):
    lines = re.findall(rf"--sw-{family}\d: .*", PALETTE.read_text("utf-8"))
    return [Color(re.search(rf"--sw-{theme}, (#\w+)", line)[1]) for line in lines]


def test_no_colour_rests_on_light_dark():
    """Before Chrome 123, Firefox 120 and Safari 17.5, such a colour is black."""
    sources = [path for kind in ("css", "js", "py") for path in ROOT.glob(f"ui/**/*.{kind}")]
    assert PALETTE in sources
    assert [path.name for path in sources if "light-dark(" in path.read_text("utf-8")] == []


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("family", ["scale-", "partial"])
@pytest.mark.parametrize("blindness", ["protan", "deutan", "tritan"])
def test_colours_of_a_family_stay_apart_for_colour_blind_readers(blindness, family, theme):
    seen = [each.filter(blindness).clip() for each in colours(family, theme)]
    assert min(a.delta_e(b, method="2000") for a, b in combinations(seen, 2)) > 9


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_ordered_scale_grows_lighter_all_the_way(theme):
    lightness = [each.luminance() for each in colours("scale-", theme)]
    assert len(lightness) == 7 and lightness == sorted(lightness)
