"""One visitor: their choices, their file, and what to tell them when something cannot be done."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lab.messages import Message, Refusal
from lab.reading.options import Options, Progress, options_of
from lab.settings import DISPLAY, OUTDATES, UPLOAD, Settings, read, write, write_all
from lab.sources import Upload
from ui.events import Changes, Points
from ui.guide import Stop
from ui.lesson import AnyLesson, Shown, Values
from ui.session.choices import Choices
from ui.view import View
from ui.words import Text


@dataclass(frozen=True)
class Rejected:
    """A file that could not be read with these options. Others may yet do."""

    upload: Upload
    options: Options
    why: Message


@dataclass(frozen=True)
class Typo:
    """Text that could not be used. It stays in its box until that is touched again."""

    text: str
    why: Message


@dataclass(frozen=True)
class Latest:
    """The settings that were given last, which the lesson has yet to accept."""

    names: Collection[str] = ()
    undone: Choices | None = None  # the choices without them; a link has none to go back to


@dataclass
class Visitor:
    language: str = "en"  # the browser's; the `lang` setting overrides it
    choices: Choices = field(default_factory=Choices)
    upload: Upload | None = None
    rejected: Rejected | None = None
    choosing_file: bool = False  # they gave one in this lesson, and may want to give another
    notices: list[Message] = field(default_factory=list)
    typos: dict[str, Typo] = field(default_factory=dict)
    replays: int = 0  # raised when the run should start again, even if it is the same one
    latest: Latest = Latest()

    def view(self, lesson: AnyLesson) -> View:
        return self._view(self.choices, lesson, live=False)

    def show(self, lesson: AnyLesson, live: bool, progress: Progress) -> tuple[View, Shown[Any]]:
        """The lesson, after setting aside whichever choices it refuses, with a notice for each.

        Raises the refusal if no choice is to blame, as with a file that the lesson cannot use.
        """
        latest, self.latest = self.latest, Latest()
        choices, notices, typos = self.choices, [], {}
        while True:
            view = self._view(choices, lesson, live)
            try:
                if view.upload and view.settings.data == UPLOAD:
                    view.upload.table(options_of(view.settings), progress)
                shown = lesson.show(view)
            except Refusal as refusal:
                if not (name := _blamed(lesson, view.settings, refusal, latest)):
                    raise
                notices.append(refusal.message)
                choices = Choices(choices.places)  # if nothing helps, nothing has been lost
                if name not in latest.names:  # other lessons may well have a use for it
                    choices.set(lesson, {name: lesson.usual[name]}, share=False)
                    continue
                if latest.undone:
                    text = ", ".join(write(name, getattr(view.settings, name)))
                    typos[name] = Typo(text, refusal.message)
                    choices, latest = latest.undone, Latest()
                else:
                    choices.reset(lesson, name)
                    latest = Latest(set(latest.names) - {name})
            else:
                self.choices = choices
                self.notices += notices
                self.typos |= typos
                return view, shown

    def change(self, lesson: AnyLesson, changes: Changes, *, share: bool = True) -> None:
        """Take settings from a control. One that cannot be read leaves the others standing."""
        if changes.keys() != {"step"}:
            self.notices, self.latest = [], Latest()
        self.typos = {name: typo for name, typo in self.typos.items() if name not in changes}
        values, now = self.read(lesson, changes), self.choices.of(lesson)
        stop = self.choices.stop(lesson)  # whose words must stay true
        allowed = stop.free | DISPLAY if stop else values.keys() - {"stop", "guess"}
        values = {name: values[name] for name in values.keys() & allowed}
        changed = [name for name in values if values[name] != now[name]]
        if run_changes := [name for name in changed if name not in DISPLAY]:
            self.latest = Latest(run_changes, Choices(self.choices.places))
        if "target" in changed:
            self._swap_target(lesson, values["target"])
        outdated = {each for name in changed for each in OUTDATES.get(name, ())} | {"step"}
        for name in outdated - values.keys():
            self.choices.reset(lesson, name)
            self.typos.pop(name, None)
        self.choices.set(lesson, values, share=share)

    def gesture(self, lesson: AnyLesson, name: str, points: Points) -> None:
        """Take a drag or a click on a chart."""
        if lesson.gesture:
            with suppress(Refusal):  # it was made on a picture that these settings cannot give
                changes = write_all(lesson.gesture(self.view(lesson), name, points))
                self.change(lesson, changes)
                for setting in changes:  # nobody typed it
                    self.typos.pop(setting, None)

    def open_example(self, lesson: AnyLesson, name: str) -> None:
        self.open_stop(lesson, None)
        on_upload = self.choices.of(lesson).get("data") == UPLOAD
        if name in lesson.presets:
            self.choices.set(lesson, {**lesson.fresh, **lesson.presets[name]}, share=False)
            if on_upload:
                self.notices.append(Message("page.example_data"))

    def open_stop(self, lesson: AnyLesson, stop: Stop | None) -> None:
        """With None, Explore, as it was left."""
        self.move_on()
        self.replays += 1
        self.choices.open_stop(lesson, stop)

    def move_on(self) -> None:
        """Be done with what was said about the last thing that they did."""
        self.notices, self.typos, self.latest = [], {}, Latest()

    def read(self, lesson: AnyLesson, changes: Changes) -> dict[str, Any]:
        """The values of those that can be read, and a notice for each of the others."""
        values = {}
        for name in [name for name in changes if name in lesson.usual]:
            try:
                values[name] = read(name, changes[name])
            except Refusal as refusal:
                self.notices.append(refusal.message)
                self.typos[name] = Typo(", ".join(changes[name]), refusal.message)
        return values

    def _swap_target(self, lesson: AnyLesson, new: str | None) -> None:
        """If the new target was a feature, the old one takes its place; the others stay."""
        with suppress(Refusal):
            view = self.view(lesson)
            old, now = (view.table.reference(each.target) for each in (view, view.but(target=new)))
            self.choices.replace_feature(lesson, now, old)

    def _view(self, choices: Choices, lesson: AnyLesson, live: bool) -> View:
        settings = Settings(**choices.of(lesson))
        return View(settings, Text(settings.lang or self.language), self.upload, live)


def _blamed(lesson: AnyLesson, settings: Settings, refusal: Refusal, latest: Latest) -> str | None:
    """The likeliest cause of a refusal, among the settings that can be taken back."""
    now: Values = vars(settings)
    for name in (*refusal.blame, *(latest.names if latest.undone else ())):
        if latest.undone and name in latest.names:
            return name
        # Their own file is never swapped for other data behind their back.
        if name in lesson.usual and now[name] not in (lesson.usual[name], UPLOAD):
            return name
    return None
