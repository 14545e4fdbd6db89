"""A banner as a visitor reads it: its words, its numbers and its buttons."""

import os
import re
from copy import deepcopy

import pytest

from tests.course.showing import Visit

NUMBER = r"(−?[\d,]*\.?\d+(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)"
_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def seeds(usual):
    """`VERDICT_SEEDS=2000` searches for longer."""
    return pytest.mark.parametrize("seed", range(int(os.environ.get("VERDICT_SEEDS", usual))))


def said(visit):
    return "{heading} {text}".format(**visit.scene["verdict"])


def numbers(pattern, text):
    """What stands at each # of `pattern`; None if the text does not say it."""
    found = re.search(pattern.replace("#", NUMBER), text)
    return found and [float(each.translate(_PLAIN).replace("×10", "e")) for each in found.groups()]


def shown_as(value):
    """To the three digits that the shortest numbers on a page have."""
    return pytest.approx(value, rel=6e-3, abs=1e-8)


def buttons(visit):
    return {each["label"]: each for each in visit.scene["verdict"].get("actions", [])}


def pressed(link, button):
    """A new visit to `link`, after pressing one of its buttons."""
    visit = Visit(link).press(deepcopy(button))
    assert "notice" not in visit.scene
    return visit


def ticks(visit):
    """The values marked on the rate's slider, by their first word."""
    slider = next(each for each in visit.scene["controls"] if each["id"] == "rate")
    return {each["label"].split()[0]: each["value"] for each in slider.get("marks", [])}
