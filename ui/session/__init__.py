"""One visitor's session: events in, a page out. Any host can carry it, and so can a test."""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from lab.messages import Refusal
from lab.reading.options import Progress
from ui import events
from ui.lesson import AnyLesson
from ui.session import files, links
from ui.session.page import Page, downloads, surround
from ui.session.stage import stage_for
from ui.session.visitor import Visitor
from ui.words.markup import Html, message_box, tag

_MOST_RESENT = 1000  # events; the player sends again only those that it has had no answer to


class Session:
    def __init__(self, lessons: Sequence[AnyLesson], language: str = "en") -> None:
        self.lessons = {lesson.id: lesson for lesson in lessons}
        self.lesson = lessons[0]
        self.visitor = Visitor(language)
        self._seen: deque[str] = deque(maxlen=_MOST_RESENT)

    def handle(self, *happened: events.Event, progress: Progress = lambda _: None) -> Page:
        """The page after these events. `progress` is told how the reading of a file is going."""
        for event in happened:
            if event.id not in self._seen:
                self._apply(event, progress)
                if event.id:
                    self._seen.append(event.id)
        return self._page(happened, progress)

    def _apply(self, event: events.Event, progress: Progress) -> None:
        visitor, lesson = self.visitor, self.lessons[event.made_in or self.lesson.id]
        match event:
            case events.Change():
                visitor.change(lesson, event.settings)
                visitor.replays += bool(event.replay)
            case events.Gesture():
                visitor.gesture(lesson, event.name, event.points)
            case events.OpenExample():
                visitor.open_example(lesson, event.name)
            case events.LeaveChallenge():
                visitor.leave_challenge(lesson)
            case events.GoTo():
                self.lesson = self.lessons[event.lesson]
                visitor.notices, visitor.choosing_file = [], False
                if event.link is not None:
                    visitor.open_link(self.lesson, event.link)
            case events.ChooseFile():
                files.choose(visitor, lesson, event.upload, progress)
            case events.ChangeReading():
                files.change_reading(visitor, lesson, event, progress)

    def _page(self, happened: Sequence[events.Event], progress: Progress) -> Page:
        visitor, lesson, lessons = self.visitor, self.lesson, list(self.lessons)
        live = bool(happened and happened[-1].live)
        try:
            view, shown = visitor.show(lesson, live=live, progress=progress)
        except Refusal as refusal:
            view = visitor.view(lesson)
            why = message_box(view.t.say(refusal.message), "bad")
            around = surround(visitor, lessons, lesson, view, None)
            return Page(around, links.address(lesson, view.settings), why)

        stage = stage_for(lesson, view, shown, visitor.notices)
        # Share changes nothing, and is answered each time: the first answer may have been lost.
        shares = [each for each in happened if isinstance(each, events.Share)]
        stage = replace(
            stage,
            serial=secrets.token_hex(8),
            answered=self._seen[-1] if self._seen else None,
            replays=visitor.replays,
            share=links.sharing(view, shares[-1]) if shares else None,
        )
        undecided = lesson.challenge(view.settings.challenge) and view.settings.guess is None
        details = Html if undecided else shown.details
        return Page(
            surround(visitor, lessons, lesson, view, shown),
            links.address(lesson, view.settings),
            stage,
            lambda: tag("div.sw-details", details(), lang=view.t.language),
            shown.form,
            downloads(lesson, view, shown),
        )
