"""What Python sends to the player: figures that hold still, and marks that move over them.

Colours are named by role (`descent`, `exact`, `train/0.5`); `player/styles/palette.css`
paints them. `tests/player/scene_types.py` turns these classes into the JavaScript's types.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from core import Array
from ui.events import Changes, PlayerEvent
from ui.scene.editor import Editor

Span = tuple[float, float]
Side = Literal["left", "right"]
Tone = Literal["good", "wait", "bad", "plain"]


@dataclass(frozen=True)
class Series:
    """Numbers as (frames, width). With a `span` they travel in 16 bits: enough to draw with."""

    values: Array
    span: Span | None = None


def moving(values: ArrayLike, span: Span | None = None) -> Series:
    """One value, or one row of values, for each frame."""
    array = np.asarray(values, dtype=np.float64)
    return Series(array if array.ndim == 2 else array[:, None], span)


def still(values: ArrayLike, span: Span | None = None) -> Series:
    """Values that are the same in every frame."""
    return Series(np.asarray(values, dtype=np.float64).reshape(1, -1), span)


@dataclass(frozen=True)
class Mark:
    """Something drawn over a figure. `player/marks.js` says what each kind looks like."""

    kind: Literal[
        "point", "label", "caption", "trail", "route", "line", "patch", "dots", "bars", "sticks",
        "stems", "arrow",
    ]  # fmt: skip
    role: str
    x: Series
    y: Series
    z: Series | None = None
    label: str | None = None
    side: str | None = None  # of the label: above, below, left, right, or two of them
    at: float | None = None  # how far along a line its label sits
    lost: str | None = None  # what to say when it has left the frame
    shape: Literal["dot", "ring", "cross", "tick", "square"] | None = None
    size: float | None = None
    width: float | None = None
    dash: bool | None = None
    beads: bool | None = None
    jumps: bool | None = None  # it does not glide between frames
    answer: bool | None = None  # an instructor can hold it back
    raised: bool | None = None  # it holds still, but above the marks that move
    follows: str | None = None  # handles that carry it along while they are dragged
    lit: int | None = None  # it shows only while this row of a sheet is pointed at
    thickness: float | None = None
    sideways: bool | None = None
    to: Mark | None = None  # the line that sticks reach for, or the places that stems do
    squares: bool | None = None
    opacity: float | None = None


def upright(role: str, x: float, span: Span, **style: Any) -> Mark:
    """A vertical line at `x`."""
    return Mark("line", role, still([x, x]), still(span), **style)


@dataclass(frozen=True)
class Handles:
    """Points to drag. Their new places come back as a gesture with this `id`."""

    id: str
    role: str
    label: str
    points: Sequence[Sequence[float]]
    only: Literal["x", "y"] | None = None
    joined: bool | None = None  # the line through the two can be dragged too
    fewest: int | None = None  # they can be removed, down to this many


@dataclass(frozen=True)
class Click:
    """A click on a panel comes back as a gesture with this `id`."""

    id: str
    hint: str = ""  # beside the panel's title


@dataclass(frozen=True)
class Kept:
    """JSON that the player keeps by `key`, so that it is sent and drawn once."""

    key: str
    json: bytes


Figure = Kept  # of Plotly's


@dataclass(frozen=True)
class Key:
    """One entry of a panel's legend."""

    symbol: str
    role: str
    text: str


@dataclass(frozen=True)
class Live:
    """A number in a formula, which changes with the frame."""

    values: Series
    role: str | None = None
    bracket: bool | None = None  # round a negative value
    signed: bool | None = None  # with its sign as an operator: + 3 or − 3


@dataclass(frozen=True)
class Markup:
    """HTML from `rich.py`. An element with `data-live="3"` shows the number at that position."""

    html: str
    live: Sequence[Live] = ()


@dataclass(frozen=True)
class Remark:
    """Something that is true of a frame."""

    tone: Tone
    heading: str
    text: Sequence[str | Live] = ()


@dataclass(frozen=True)
class Remarks:
    """What is said until the ending is reached: in each frame, the one at position `which`."""

    options: Sequence[Remark]
    which: Series


@dataclass(frozen=True)
class Panel:
    """One chart. With `ranges` instead of a figure it is bare: marks on a plain ground.

    With a `sheet` or an `editor`, it shows that and no chart.
    """

    id: str
    title: str
    summary: str  # what it shows, for those who cannot see it
    figure: Figure | None
    marks: Sequence[Mark]
    ranges: tuple[Span, Span] | None = None
    handles: Sequence[Handles] = ()
    keys: Sequence[Key] = ()
    badge: Remark | None = None  # at the ending; only its heading is shown
    meanwhile: Remarks | None = None  # in its place until then
    role: str | None = None
    weight: float = 1
    click: Click | None = None
    instead: Panel | None = None  # shown where there is no WebGL
    sheet: Markup | None = None
    editor: Editor | None = None


@dataclass(frozen=True)
class Row:
    panels: Sequence[Panel]
    weight: float = 1


def without_gestures(rows: Sequence[Row], but: Collection[str] = ()) -> list[Row]:
    """With only these handles to drag, or this click to make."""

    def stripped(panel: Panel) -> Panel:
        handles = [each for each in panel.handles if each.id in but]
        instead = panel.instead and stripped(panel.instead)
        click = panel.click if panel.click and panel.click.id in but else None
        return replace(panel, handles=handles, click=click, instead=instead)

    return [Row(list(map(stripped, row.panels)), row.weight) for row in rows]


@dataclass(frozen=True)
class Timeline:
    """The step that each frame shows, and the second at which it is reached."""

    steps: Series
    times: Series
    label: str
    names: Sequence[str] | None = None  # shown instead of step numbers
    rest: int | None = None  # the ending, if not the last frame; the first playing stops there
    choices: Sequence[Changes] | None = None  # the settings that stopping on each frame means

    def up_to(self, frame: int | None) -> Timeline:
        """Without the frames after `frame`, which becomes its ending."""
        kept = slice(None if frame is None else frame + 1)
        steps, times = (still(each.values[0, kept]) for each in (self.steps, self.times))
        return replace(self, steps=steps, times=times, rest=self.rest and frame)


@dataclass(frozen=True)
class Action:
    """A button, and the event that it sends."""

    label: str
    event: PlayerEvent
    pressed: bool | None = None


@dataclass(frozen=True)
class Banner:
    """What happened and why, with buttons for what to do about it."""

    tone: Tone
    heading: str
    text: str
    actions: Sequence[Action] = ()


@dataclass(frozen=True)
class Tick:
    """A value of note on a slider."""

    value: float
    label: str
    side: Side
    tone: Tone
    hint: str = ""


@dataclass(frozen=True)
class Track:
    """The range of a slider. On a `log` track, `step` is in powers of ten."""

    low: float
    high: float
    step: float
    log: bool = False
    whole: bool = False
    zero: bool = False  # its left end means zero


@dataclass(frozen=True)
class Within:
    """A box holds one number of `setting`: its text is sent between those `before` and `after`."""

    setting: str
    before: str
    after: str


@dataclass(frozen=True)
class Control:
    """An input for setting `id`. Using it also sends `also`."""

    kind: Literal["slider", "segments", "menu", "chips", "text", "button"]
    id: str
    label: str
    value: str | Sequence[str] = ""
    options: Sequence[tuple[str, str]] = ()
    hint: str | None = None  # what an empty box means
    track: Track | None = None
    marks: Sequence[Tick] = ()
    also: Changes = field(default_factory=dict)
    refused: str | None = None  # text that could not be used, shown in its box instead of `value`
    within: Within | None = None  # then `id` is only its name


@dataclass(frozen=True)
class Scene:
    """What a lesson shows. `more` holds the controls that fold away."""

    rows: Sequence[Row]
    timeline: Timeline
    controls: Sequence[Control] = ()
    more: Sequence[Control] = ()
    verdict: Banner | None = None  # at the ending
    meanwhile: Remarks | None = None  # in its place until then
    readouts: Sequence[Markup] = ()
    last_readouts: Sequence[Markup] = ()  # instead, in the last frame, where no step is to come
