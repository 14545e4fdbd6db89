"""What a session puts around a lesson's scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ui.scene import Action, Banner, Kept, Markup, Scene, Tone


@dataclass(frozen=True)
class Answer:
    """A button that answers the card's question."""

    label: Markup
    action: Action


@dataclass(frozen=True)
class Reply:
    tone: Tone
    content: Markup


@dataclass(frozen=True)
class Card:
    """What stands beside the stage at a stop of a guide."""

    place: str  # such as "Stop 2 of 6"
    stops: Sequence[Action]
    title: str
    text: Markup
    ask: Markup
    answers: Sequence[Answer]
    reply: Reply | None
    pending: Reply | None  # in the reply's place while the stage holds its answers back
    back: Action | None
    next: Action
    onward: Action | None  # to the next lesson


@dataclass(frozen=True)
class Sharing:
    """What the Share button shows."""

    address: str
    lines: Sequence[str]
    code: str | None  # a QR code, as the address of an image


@dataclass(frozen=True, kw_only=True)
class Stage(Scene):
    """A scene, with all else that the player is told."""

    page: str
    run: str  # the same for two stages if they show the same run, which then plays on undisturbed
    at: int | None  # the step to pause on
    live: bool
    present: bool
    language: str
    words: Mapping[str, str]
    glossary: Kept
    presets: Sequence[Action] = ()
    link: str | None = None
    notice: Banner | None = None
    card: Card | None = None
    conceal: Literal["until_end", "until_key"] | None = None
    share: Sharing | None = None
    serial: str = ""  # different for each stage
    session: str = ""  # different for each session
    memory: str | None = None  # for the tab to keep, and to hand to its next session
    answered: str | None = None  # the id of the last event that has been taken
    replays: int = 0  # it rises when the run should start again, even if it is the same one
    again: bool = False  # the host wants one more request at once
