"""The boxes for a line's numbers, and pictures that follow the step."""

import numpy as np


def test_weight_and_bias_can_be_typed_at_a_stop(new_tab):
    tab = new_tab("/by-hand?stop=line")
    tab.type("weight", "6")
    tab.type("bias", "-4.5")
    x, y = tab.player("board.panels.get('data').spec.handles[0].points[0]")
    assert y == -4.5 + 6 * x
    tab.type("weight", "six")
    assert tab.text(".sw-notice").startswith("“six” cannot be used for “Weight")
    boxes = [tab.page.input_value(f"[data-control={name}] input") for name in ("weight", "bias")]
    assert boxes == ["six", "-4.5"]


def test_the_plane_moves_without_a_3d_scene(new_tab):
    tab = new_tab("/features?features=RM&features=LSTAT&step=0")
    before = tab.pixels("[data-panel=plane]")
    tab.go_to(20)
    assert np.mean(np.abs(tab.pixels("[data-panel=plane]") - before).sum(axis=2) > 20) > 0.05
    assert not tab.page.locator(".gl-container canvas").count()
