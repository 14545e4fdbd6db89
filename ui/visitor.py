"""One visitor: their choices, their file, and what to tell them when something cannot be done."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from lab.messages import Message, Refusal
from lab.settings import DISPLAY, OUTDATES, READING, UPLOAD, Settings, read, write_all
from lab.sources import Upload
from ui.choices import Choices
from ui.lesson import Lesson, Points, Shown, Values
from ui.links import Query, read_link
from ui.scene import Changes
from ui.text import Text
from ui.view import View

# An example sets everything about the run, and nothing about who is watching or their file.
_KEPT_BY_EXAMPLES = frozenset({"lang", "present", "controls", "hold", "more_metrics", *READING})


@dataclass
class Visitor:
    language: str = "en"  # the browser's; the `lang` setting overrides it
    choices: Choices = field(default_factory=Choices)
    upload: Upload | None = None
    notices: list[Message] = field(default_factory=list)
    replays: int = 0  # raised when the run should start again, even if it is the same one
    _before: dict[str, Any] = field(default_factory=dict)  # what the last change replaced
    _interrupted: dict[str, Values] = field(default_factory=dict)  # by a challenge, in each lesson

    def view(self, lesson: Lesson, **manner: Any) -> View:
        return self._view(self.choices, lesson, **manner)

    def show(self, lesson: Lesson, **manner: Any) -> tuple[View, Shown]:
        """The lesson, after setting aside whichever choices it refuses, with a notice for each.

        Raises the refusal if no choice is to blame, as with a file that the lesson cannot use.
        """
        before, self._before = self._before, {}
        choices, notices = self.choices, []
        while True:
            view = self._view(choices, lesson, **manner)
            try:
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

    def change(self, lesson: Lesson, changes: Changes) -> None:
        """Take settings from a control. One that cannot be read leaves the others standing."""
        self.notices = []
        for example in changes.get("open", ()):
            self.open_example(lesson, example)
        if "leave" in changes:  # a challenge, for the run that it interrupted
            earlier = self._interrupted.pop(lesson.id, {})
            self.choices.set(lesson, {**earlier, "challenge": None, "guess": None}, share=False)
        values = self._read(lesson, changes)
        challenge = lesson.challenge(self.view(lesson).settings)
        if challenge and challenge.entry in values:
            values["guess"] = challenge.entry
        now = self.choices.of(lesson)
        changed = [name for name in values if values[name] != now[name]]
        outdated = {each for name in changed for each in OUTDATES.get(name, ())} | {"step"}
        self._before = {name: now[name] for name in changed if name not in DISPLAY}
        for name in outdated - values.keys():
            self.choices.reset(lesson, name)
        self.choices.set(lesson, values, share=not challenge or values.keys() <= DISPLAY)

    def gesture(self, lesson: Lesson, name: str, points: Points) -> None:
        """Take a drag or a click on a chart."""
        if lesson.gesture:
            self.change(lesson, write_all(lesson.gesture(self.view(lesson), name, points)))

    def open_example(self, lesson: Lesson, name: str) -> None:
        """A preset or a challenge. Other lessons stay as they were."""
        setups = {each.id: {**each.setup, "challenge": each.id} for each in lesson.challenges}
        values = {**lesson.presets, **setups}[name]
        fresh = {key: each for key, each in lesson.usual.items() if key not in _KEPT_BY_EXAMPLES}
        now = self.choices.of(lesson)
        if name in setups and not now["challenge"]:
            self._interrupted[lesson.id] = {key: now[key] for key in fresh}
        elif now.get("data") == UPLOAD:
            self.notices.append(Message("page.example_data"))
        self.choices.set(lesson, {**fresh, **values}, share=False)
        self._before = {}
        self.replays += 1

    def open_link(self, lesson: Lesson, query: Query) -> None:
        """A link says everything: what it leaves out is at its default."""
        given, self.notices = read_link(lesson, query)
        values = self._read(lesson, given)
        self._before = {}
        self.choices.set(lesson, {name: values[name] for name in values.keys() & {"data"}})
        for name in sorted(lesson.usual.keys() - values.keys(), key=lambda name: name != "data"):
            self.choices.reset(lesson, name)
        challenge = next((c for c in lesson.challenges if c.id == values.get("challenge")), None)
        if challenge:  # `?challenge=…` alone is enough
            self.open_example(lesson, challenge.id)
            self.choices.set(lesson, challenge.then if values.get("guess") else {}, share=False)
        self.choices.set(lesson, values)

    def take(self, lesson: Lesson, upload: Upload, reading: Values) -> None:
        """Make a file this visitor's data. A link that was waiting for one keeps its settings."""
        if self.upload:
            self.choices.forget(UPLOAD)
        self.upload, self.notices, self._before = upload, [], {}
        self.choices.set(lesson, {"data": UPLOAD, **reading})

    def _read(self, lesson: Lesson, changes: Mapping[str, list[str]]) -> dict[str, Any]:
        values = {}
        for name in [name for name in changes if name in lesson.usual]:
            try:
                values[name] = read(name, changes[name])
            except Refusal as refusal:
                self.notices.append(refusal.message)
        return values

    def _view(self, choices: Choices, lesson: Lesson, **manner: Any) -> View:
        settings = Settings(**choices.of(lesson))
        return View(settings, Text(settings.lang or self.language), self.upload, **manner)


def _set_aside(choices: Choices, lesson: Lesson, refusal: Refusal, before: dict[str, Any]) -> bool:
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
