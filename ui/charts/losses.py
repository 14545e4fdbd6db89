"""Loss against step, and the numbers of each step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import core
from core import Array, Problem
from ui.scene import Live, Mark, Markup, Panel, Span, moving, still
from ui.scene.figures import Spec, axis, figure, labelled, panel
from ui.scene.rich import line_of
from ui.view import View
from ui.words.numbers import number


@dataclass(frozen=True)
class StepAxis:
    """Steps from 0 to `last`. `stretched` gives each tenfold the same room, for runs whose
    paces differ a thousandfold; unlike a plain log axis, it has a place for step 0."""

    last: int
    stretched: bool = False

    def place(self, steps: ArrayLike) -> Array:
        values = np.asarray(steps, dtype=np.float64)
        return np.log10(1 + values) if self.stretched else values

    @property
    def span(self) -> Span:
        end = float(self.place(max(self.last, 1)))
        return -0.02 * end, 1.03 * end

    def spec(self, view: View) -> Spec:
        if not self.stretched:
            return axis(view.t("axis.step"), self.span, dtick=1 if self.last < 8 else None)
        ticks = [0, *(10**power for power in range(len(str(self.last))))]
        labels = labelled(self.place(ticks), [f"{tick:,}" for tick in ticks])
        return axis(view.t("axis.step_stretched"), self.span, **labels)


def loss_panel(
    view: View, problem: Problem, start_loss: float, steps: StepAxis, curves: Sequence[Mark]
) -> Panel:
    """A frame for the start and the least loss. A diverging run leaves it, and flattens nothing."""
    t, floor, log = view.t, problem.floor, view.settings.axis == "log"
    highest = max(float(problem.loss(np.zeros(problem.size))), 1.2 * floor) or start_loss or 1.0
    while highest < start_loss / 1.001:  # by doubling, so the frame seldom moves under a drag
        highest *= 2
    top = core.round_to(1.12 * highest, 2, up=True)
    bottom = max(0.6 * floor, 1e-12 * top) if log else -0.03 * top
    backdrop = figure([], steps.spec(view), axis(t("axis.loss"), (bottom, top), log=log))
    least = Mark(
        "line", "exact", still(steps.span), still([floor, floor]), dash=True, width=1.5,
        label=t("mark.least", loss=number(floor)), side="above", answer=True,
        at=0.93 if steps.stretched else 0.75,
    )  # fmt: skip
    return panel(view, "loss", backdrop, [least, *curves], start=start_loss, floor=floor)


def loss_marks(
    role: str, places: Array, losses: Array, lost: str | None = None, *, dash: bool | None = None
) -> list[Mark]:
    x, y = moving(places), moving(losses)
    return [
        Mark("trail", role, x, y, width=2.5, dash=dash),
        Mark("point", role, x, y, size=5, lost=lost, shape="ring" if dash else "dot"),
    ]


def update_readout(
    view: View, rule: str, before: Array, rate: float, slope: Array, after: Array
) -> Markup:
    """A step as a sum, with each frame's numbers, after the TeX of its `rule`."""
    return line_of(
        view.t, rf"${rule} \val{{before}} - \val{{rate}} \times \factor{{slope}} = \val{{after}}$",
        before=Live(moving(before)), rate=rate, slope=Live(moving(slope)),
        after=Live(moving(after), "descent"),
    )  # fmt: skip


def value_readout(view: View, name: str, values: ArrayLike, role: str | None = None) -> Markup:
    """The TeX of a `name`, and its value in each frame."""
    return line_of(view.t, rf"${name} = \val{{value}}$", value=Live(moving(values), role))


def rmse_readouts(view: View, train: Array, test: Array | None) -> list[Markup]:
    """The RMSE at each frame, on the training rows and on any test rows."""
    return [
        line_of(view.t, view.t(f"readout.{part}_rmse") + "{rmse}", rmse=Live(moving(rmse), part))
        for part, rmse in (("train", train), ("test", test))
        if rmse is not None
    ]
