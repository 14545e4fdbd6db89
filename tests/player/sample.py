"""Write a stage as `pack` sends it, for `payload.test.js` to read."""

import sys

import numpy as np

from lab.settings import Settings
from ui.scene import Figure, Mark, Panel, Row, Scene, Timeline, moving, still
from ui.scene.payload import pack, stage_of
from ui.view import View
from ui.words import Text

exact = moving([[1.5, -2], [1e300, 0.1], [np.nan, 7]])
coarse = still([0, 2.5, 10, -9, 25, np.nan], span=(0, 10))
figures = Figure("new", '{"title": "面积"}'.encode()), Figure("known", b"{}")
panels = [Panel("p", "θ", "", each, [Mark("dots", "train", exact, coarse)]) for each in figures]
scene = Scene([Row(panels)], Timeline(still([0, 1, 5]), still([0, 1, 2]), "Step"))

if __name__ == "__main__":
    sys.stdout.buffer.write(pack(stage_of("test", View(Settings(), Text()), scene), ["known"]))
