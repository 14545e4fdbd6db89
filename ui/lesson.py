"""What a lesson is. Each one in `pages/` fills in a `Lesson`, and `ui/session` does the rest."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lab.settings import DEFAULTS, NOISY_LINE, READING, Settings
from ui.events import Points
from ui.guide import Guide
from ui.guide import Values as Values
from ui.scene import Control, Panel, Scene
from ui.scene.rich import Writer
from ui.view import View
from ui.words import Text
from ui.words.markup import Html, tag

Downloads = Mapping[str, Callable[[], bytes]]  # what makes each file, by its name

HOME = "home"
# Groups of settings, for a lesson to list.
EVERYWHERE = ("step", "stop", "guess", "present", "controls", "hold", "lang")
# An example sets everything about the run, and nothing about who is watching or their file.
WATCHING = frozenset({"lang", "present", "controls", "hold", "more_metrics", *READING})
DATA = ("data", "target", *NOISY_LINE, *READING)
SPLIT = ("test_size", "seed")
DESCENT = ("scale", "method", "batch", "momentum", "rate", "steps", "tol", "start")


@dataclass(frozen=True)
class Form:
    """Fields that fold away below the tables. Each is one `id=text` entry of `setting`."""

    heading: str
    setting: str
    content: Callable[[], tuple[Sequence[Control], Html]]  # the fields, and what follows from them


@dataclass(frozen=True)
class Shown[T]:
    """A lesson, worked out for one view."""

    scene: Scene
    settings: Settings  # with every "choose for me" settled, for a link that cannot drift
    result: T  # whatever the lesson worked out
    details: Callable[[], str | Iterable[str]] = Html  # made once the stage is on its way
    code: Sequence[Callable[..., Any]] = ()  # the functions and classes of `core` that are at work
    downloads: Downloads = field(default_factory=dict)
    form: Form | None = None
    facts: Callable[[], Values] = dict  # the run's numbers by name, for a guide's words to quote
    extras: Mapping[str, Callable[[], Panel]] = field(default_factory=dict)  # panels for a guide


@dataclass(frozen=True)
class Lesson[T]:
    id: str  # its path, and its section of the locale files
    reads: tuple[str, ...]  # the settings that it uses; it never sees the others
    show: Callable[[View], Shown[T]]
    defaults: Values = field(default_factory=dict)
    presets: Mapping[str, Values] = field(default_factory=dict)
    guide: Guide = field(default_factory=Guide)
    gesture: Callable[[View, str, Points], Values] | None = None  # a drag or click, as settings
    uploads: bool = False  # whether it offers to take a file
    leads_to: str | None = None  # the lesson to offer at its foot, if not the next in the menu

    @cached_property
    def usual(self) -> dict[str, Any]:
        """Each setting that it reads, at its default."""
        names = (*self.reads, *EVERYWHERE)
        return {name: self.defaults.get(name, DEFAULTS[name]) for name in names}

    @cached_property
    def fresh(self) -> dict[str, Any]:
        """What a preset or a stop starts from."""
        return {name: each for name, each in self.usual.items() if name not in WATCHING}

    def takeaway(self, t: Text) -> Html:
        words = Writer(t).words(t.get(f"{self.id}.takeaway"))
        return tag("p.sw-takeaway", tag("strong", t("page.takeaway")), " ", words)

    def credit(self, view: View) -> str:
        """A note on the data that it shows, if they need one."""
        on_boston = view.settings.data == "boston" and (self.id == HOME or "data" in self.usual)
        return view.t("about.boston") if on_boston else ""


AnyLesson = Lesson[Any]
