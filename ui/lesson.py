"""What a lesson is. A file in `pages/` fills one of these in; `ui/page.py` does the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lab.curves import CurveResult
from lab.experiment import Result
from lab.messages import Message
from lab.model import Model
from lab.settings import DEFAULTS, NOISY_LINE, READING, Settings
from ui.markup import Html
from ui.scene import Changes, Scene
from ui.view import View

Values = Mapping[str, Any]  # some settings, by name
Points = Sequence[Sequence[float]]

Change = Callable[[Changes], None]

HOME = "home"
# Groups of settings, for a lesson to list.
EVERYWHERE = ("step", "challenge", "guess", "present", "controls", "hold", "lang")
DATA = ("data", "target", *NOISY_LINE, *READING)
SPLIT = ("test_size", "seed")
DESCENT = ("scale", "method", "batch", "momentum", "rate", "steps", "tol", "start")


@dataclass(frozen=True)
class Shown:
    """A lesson, worked out for one view."""

    scene: Scene
    settings: Settings  # with every "choose for me" settled, for a link that cannot drift
    details: Callable[[], Html] = Html  # below the stage; called once the stage is on its way
    model: Model | None = None
    runs: Sequence[Result] = ()
    curve: CurveResult | None = None
    code: Sequence[Callable[..., Any]] = ()  # the functions of `core` that are at work


@dataclass(frozen=True)
class Challenge:
    """Predict, then run. The learner sees `setup` and commits; `then` is applied and runs.

    They commit by choosing one of `options`, or by typing a value for setting `entry`.
    `judge` reads the real run, and returns the right option (or "won" or "lost") as its key,
    with the numbers that the explanation quotes.
    """

    id: str
    setup: Values
    judge: Callable[[Shown], Message]
    options: tuple[str, ...] = ()
    then: Values = field(default_factory=dict)
    entry: str | None = None


@dataclass(frozen=True)
class Lesson:
    id: str  # its path, and its section of the locale files
    reads: tuple[str, ...]  # the settings that it uses; it never sees the others
    show: Callable[[View], Shown]
    defaults: Values = field(default_factory=dict)
    presets: Mapping[str, Values] = field(default_factory=dict)
    challenges: tuple[Challenge, ...] = ()
    gesture: Callable[[View, str, Points], Values] | None = None  # a drag or click, as settings
    below: Callable[[View, Shown, Change], None] | None = None  # Streamlit widgets of its own
    uploads: bool = False  # whether it offers to take a file

    @cached_property
    def usual(self) -> dict[str, Any]:
        """Each setting that it reads, at its default."""
        names = (*self.reads, *EVERYWHERE)
        return {name: self.defaults.get(name, DEFAULTS[name]) for name in names}

    def challenge(self, settings: Settings) -> Challenge | None:
        return next((each for each in self.challenges if each.id == settings.challenge), None)
