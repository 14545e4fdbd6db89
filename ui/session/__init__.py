"""One visitor's session: events in, a page out. Any host can carry it, and so can a test."""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from lab.messages import Refusal
from lab.reading.options import Progress
from lab.settings import with_entry
from ui import events
from ui.lesson import AnyLesson
from ui.session import arrival, files, links, memory
from ui.session.page import Page, downloads, next_lesson, surround
from ui.session.stage import stage_for, stage_without_picture
from ui.session.stops import at_stop
from ui.session.visitor import Visitor
from ui.words.markup import Html, tag

_MOST_RESENT = 1000  # events; the player sends again only those that it has had no answer to


class Session:
    def __init__(self, lessons: Sequence[AnyLesson], language: str = "en") -> None:
        self.lessons = {lesson.id: lesson for lesson in lessons}
        self.lesson = lessons[0]
        self.visitor = Visitor(language)
        self._id = secrets.token_hex(8)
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
                visitor.change(lesson, event.settings, share=not event.this_lesson)
                visitor.replays += bool(event.replay)
            case events.ChangeEntry() if event.setting in lesson.usual:
                entries = visitor.choices.of(lesson)[event.setting]
                visitor.change(lesson, {event.setting: with_entry(entries, event.key, event.text)})
            case events.Gesture():
                visitor.gesture(lesson, event.name, event.points)
            case events.OpenExample():
                visitor.open_example(lesson, event.name)
            case events.OpenStop():
                if event.lesson:
                    self.lesson = lesson = self.lessons[event.lesson]
                named = lesson.guide.stop(event.name)
                visitor.open_stop(
                    lesson, named if event.name else visitor.choices.last_stop(lesson)
                )
            case events.Turn():
                here = visitor.choices.stop(lesson)
                if here and (there := lesson.guide.beside(here, event.by)) is not here:
                    visitor.open_stop(lesson, there)
            case events.GoTo():
                self._go_to(event)
            case events.Restore():
                arrival.restore(visitor, self.lesson, event.memory)
            case events.ChooseFile():
                files.choose(visitor, lesson, event.upload, progress)
            case events.RemoveFile():
                files.remove(visitor, lesson)
            case events.ChangeReading():
                files.change_reading(visitor, lesson, event, progress)

    def _go_to(self, event: events.GoTo) -> None:
        visitor, left, self.lesson = self.visitor, self.lesson, self.lessons[event.lesson]
        visitor.move_on()
        visitor.choosing_file = False
        known = visitor.choices.knows(self.lesson)
        if event.link is not None and not (event.returning and known):
            arrival.open_link(visitor, self.lesson, event.link)
        elif not known:
            arrival.first_visit(visitor, self.lesson, left)

    def _page(self, happened: Sequence[events.Event], progress: Progress) -> Page:
        visitor, lesson = self.visitor, self.lesson
        live = bool(happened and happened[-1].live)
        try:
            view, shown = visitor.show(lesson, live=live, progress=progress)
            stage = stage_for(lesson, view, shown, visitor.notices, visitor.typos)
            if stop := visitor.choices.stop(lesson):
                stage = at_stop(lesson, stop, view, shown, stage, self._next_guide())
        except Refusal as refusal:
            view, shown = visitor.view(lesson), None
            stage = stage_without_picture(lesson, view, refusal.message)

        # Share changes nothing, and is answered each time: the first answer may have been lost.
        shares = [each for each in happened if isinstance(each, events.Share)]
        stage = replace(
            stage,
            serial=secrets.token_hex(8),
            session=self._id,
            memory=None if live else memory.written(visitor.choices),
            answered=self._seen[-1] if self._seen else None,
            replays=visitor.replays,
            share=links.sharing(view, shares[-1]) if shares else None,
        )
        made = downloads(lesson, view, shown) if shown else {}
        around = surround(visitor, list(self.lessons.values()), lesson, view, shown, list(made))
        page = Page(lesson.id, around, links.address(lesson, view.settings), stage)
        if not shown or view.settings.stop:
            return page

        def details() -> Html:
            return tag("div.sw-details", shown.details(), lang=view.t.language, data_run=stage.run)

        return replace(page, details=details, form=shown.form, downloads=made)

    def _next_guide(self) -> str | None:
        following = self.lessons[next_lesson(list(self.lessons.values()), self.lesson)]
        return following.id if following.guide.stops else None
