"""One visitor: their choices, their file, and what to tell them when something cannot be done."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from lab.messages import Message, Refusal
from lab.reading.options import Options, Progress, options_of
from lab.settings import DISPLAY, OUTDATES, READING, UPLOAD, Settings, read, write_all
from lab.sources import Upload
from ui.events import Changes, Points
from ui.lesson import AnyLesson, Shown, Values
from ui.session.choices import Choices
from ui.session.links import read_link
from ui.view import View
from ui.words import Text

# An example sets everything about the run, and nothing about who is watching or their file.
_KEPT_BY_EXAMPLES = frozenset({"lang", "present", "controls", "hold", "more_metrics", *READING})


@dataclass(frozen=True)
class Rejected:
    """A file that could not be read with these options. Others may yet do."""

    upload: Upload
    options: Options
    why: Message


@dataclass
class Visitor:
    language: str = "en"  # the browser's; the `lang` setting overrides it
    choices: Choices = field(default_factory=Choices)
    upload: Upload | None = None
    rejected: Rejected | None = None
    choosing_file: bool = False  # they gave one in this lesson, and may want to give another
    notices: list[Message] = field(default_factory=list)
    replays: int = 0  # raised when the run should start again, even if it is the same one
    _before: dict[str, Any] = field(default_factory=dict)  # what the last change replaced
    _interrupted: dict[str, Values] = field(default_factory=dict)  # by a challenge, in each lesson

    def view(self, lesson: AnyLesson) -> View:
        return self._view(self.choices, lesson, live=False)

    def show(self, lesson: AnyLesson, live: bool, progress: Progress) -> tuple[View, Shown[Any]]:
        """The lesson, after setting aside whichever choices it refuses, with a notice for each.

        Raises the refusal if no choice is to blame, as with a file that the lesson cannot use.
        """
        before, self._before = self._before, {}
        choices, notices = self.choices, []
        while True:
            view = self._view(choices, lesson, live)
            try:
                if view.upload and view.settings.data == UPLOAD:
                    view.upload.table(options_of(view.settings), progress)
                shown = lesson.show(view)
            except Refusal as refusal:
                choices = deepcopy(choices)  # if nothing helps, nothing has been lost
                if not _set_aside(choices, lesson, refusal, before):
                    raise
                notices.append(refusal.message)
            else:
                self.choices = choices
                self.notices += notices
                return view, shown

    def change(self, lesson: AnyLesson, changes: Changes) -> None:
        """Take settings from a control. One that cannot be read leaves the others standing."""
        self.notices = []
        values, now = self._read(lesson, changes), self.choices.of(lesson)
        challenge = lesson.challenge(now["challenge"])
        if challenge and challenge.entry in values:
            values["guess"] = challenge.entry
        changed = [name for name in values if values[name] != now[name]]
        outdated = {each for name in changed for each in OUTDATES.get(name, ())} | {"step"}
        self._before = {name: now[name] for name in changed if name not in DISPLAY}
        for name in outdated - values.keys():
            self.choices.reset(lesson, name)
        self.choices.set(lesson, values, share=not challenge or values.keys() <= DISPLAY)

    def gesture(self, lesson: AnyLesson, name: str, points: Points) -> None:
        """Take a drag or a click on a chart."""
        if lesson.gesture:
            with suppress(Refusal):  # it was made on a picture that these settings cannot give
                self.change(lesson, write_all(lesson.gesture(self.view(lesson), name, points)))

    def open_example(self, lesson: AnyLesson, name: str) -> None:
        """A preset or a challenge. Other lessons stay as they were."""
        challenge, now = lesson.challenge(name), self.choices.of(lesson)
        values = {**challenge.setup, "challenge": name} if challenge else lesson.presets[name]
        fresh = {key: each for key, each in lesson.usual.items() if key not in _KEPT_BY_EXAMPLES}
        self._start_over(lesson, {**fresh, **values})
        if challenge and not now["challenge"]:
            self._interrupted[lesson.id] = {key: now[key] for key in fresh}
        elif now.get("data") == UPLOAD:
            self.notices.append(Message("page.example_data"))

    def leave_challenge(self, lesson: AnyLesson) -> None:
        earlier = self._interrupted.pop(lesson.id, {})
        self._start_over(lesson, {**earlier, "challenge": None, "guess": None, "step": None})

    def open_link(self, lesson: AnyLesson, query: Changes) -> None:
        """A link says everything: what it leaves out is at its default."""
        given, self.notices = read_link(lesson, query)
        values = self._read(lesson, given)
        self._before = {}
        self.choices.set(lesson, {name: values[name] for name in values.keys() & {"data"}})
        for name in sorted(lesson.usual.keys() - values.keys(), key=lambda name: name != "data"):
            self.choices.reset(lesson, name)
        if challenge := lesson.challenge(values.get("challenge")):  # `?challenge=…` is enough
            notices = self.notices
            self.open_example(lesson, challenge.id)
            self.choices.set(lesson, challenge.then if values.get("guess") else {}, share=False)
            self.notices = notices
        self.choices.set(lesson, values)

    def take(self, lesson: AnyLesson, upload: Upload, reading: Values) -> None:
        """Make a file this visitor's data. A link that was waiting for one keeps its settings."""
        if self.upload:
            self.choices.forget(UPLOAD)
        self.upload, self.rejected, self.notices, self._before = upload, None, [], {}
        self.choices.set(lesson, {"data": UPLOAD, **reading})

    def _start_over(self, lesson: AnyLesson, values: Values) -> None:
        self.choices.set(lesson, values, share=False)
        self.notices, self._before = [], {}
        self.replays += 1

    def _read(self, lesson: AnyLesson, changes: Changes) -> dict[str, Any]:
        values = {}
        for name in [name for name in changes if name in lesson.usual]:
            try:
                values[name] = read(name, changes[name])
            except Refusal as refusal:
                self.notices.append(refusal.message)
        return values

    def _view(self, choices: Choices, lesson: AnyLesson, live: bool) -> View:
        settings = Settings(**choices.of(lesson))
        return View(settings, Text(settings.lang or self.language), self.upload, live)


def _set_aside(
    choices: Choices, lesson: AnyLesson, refusal: Refusal, before: dict[str, Any]
) -> bool:
    """Undo the likeliest cause: back to what it was `before` the last change, or to its default."""
    now = choices.of(lesson)
    for name in (*refusal.blame, *before):
        if name in before:
            choices.set(lesson, {name: before.pop(name)})
            return True
        # Their own file is never swapped for other data behind their back.
        if name in now and now[name] != lesson.usual[name] and now[name] != UPLOAD:
            choices.reset(lesson, name)
            return True
    return False
