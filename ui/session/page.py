"""Everything on a page, as data for a host to draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import quote

from lab.exports.code import source_of
from lab.settings import LANGUAGES, UPLOAD, write_all
from ui.events import Change, OpenStop
from ui.export.replay import replay_page
from ui.guide import EXPLORE
from ui.lesson import HOME, AnyLesson, Downloads, Form, Shown
from ui.scene import Action
from ui.scene.stage import Stage
from ui.session.files import FileForm, file_form
from ui.session.links import Query
from ui.session.visitor import Visitor
from ui.view import View
from ui.words import Text
from ui.words.markup import Html, tag

_REPLAY = "replay.html"
# As an address of its own, so that nothing is fetched from elsewhere to draw it.
MARK = "data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="none">'
    '<path d="M3 4Q16 50 29 4" stroke="#3d7be0" stroke-width="4"/>'
    '<circle cx="9" cy="18" r="6" fill="#d95c0f"/></svg>'
)


@dataclass(frozen=True)
class Surround:
    """The parts that most events leave as they are, from top to bottom. Any may be empty."""

    t: Text  # for the labels of the host's own widgets
    title: str
    present: bool
    heading: Html
    switches: Mapping[str, Action]
    file_form: FileForm | None
    start: Action | None = None  # the front door's button
    contents: Mapping[str, str] = field(default_factory=dict)  # links by lesson, in Markdown
    code: Sequence[tuple[str, str]] = ()  # a file's path, and source from it
    downloads: Mapping[str, str] = field(default_factory=dict)  # the label of each file
    credit: str = ""
    takeaway: str = ""
    onward: Mapping[str, str] = field(default_factory=dict)  # the link to the next lesson


@dataclass(frozen=True)
class Page:
    """Its functions are slow, or seldom wanted. They change nothing, so any thread may call."""

    lesson: str  # which an event may have changed
    surround: Surround
    address: Query
    stage: Stage
    details: Callable[[], Html] = Html
    form: Form | None = None
    downloads: Downloads = field(default_factory=dict)


def surround(
    visitor: Visitor,
    lessons: Sequence[AnyLesson],
    lesson: AnyLesson,
    view: View,
    shown: Shown[Any] | None,
    files: Sequence[str],
) -> Surround:
    t, present = view.t, view.settings.present
    unsettled = not shown or (visitor.choosing_file and not present)
    wants_file = lesson.uploads or (view.settings.data == UPLOAD and unsettled)
    top = Surround(
        t,
        "Slopewalk" if lesson.id == HOME else f"{t(f'{lesson.id}.name')} · Slopewalk",
        present,
        _heading(lessons, lesson, view),
        _switches(lesson, view),
        file_form(visitor, view) if wants_file else None,
    )
    if present:
        return top
    credit = tag("p.sw-credit", lesson.credit(view))
    if lesson.id == HOME:
        names = menu(lessons, t)
        contents = {id: f"**{names[id]}**\n{t(f'{id}.question')}" for id in names if id != HOME}
        first = next(each for each in lessons if each.guide.opens)
        start = Action(t("home.start"), OpenStop(first.guide.stops[0].id, first.id))
        return replace(top, start=start, contents=contents, credit=credit)

    following = next_lesson(lessons, lesson)
    onward = {following: t("page.next", question=t(f"{following}.question"))}
    bare = replace(top, credit=credit, onward=onward)
    if not shown or view.settings.stop:
        return bare
    return replace(
        bare,
        code=[(f"{each.__module__.replace('.', '/')}.py", source_of(each)) for each in shown.code],
        downloads={name: t(f"download.{name.replace('.', '_')}") for name in files},
        takeaway=lesson.takeaway(t),
    )


def next_lesson(lessons: Sequence[AnyLesson], lesson: AnyLesson) -> str:
    ids = [each.id for each in lessons]
    return lesson.leads_to or [*ids, HOME][ids.index(lesson.id) + 1]


def menu(lessons: Sequence[AnyLesson], t: Text) -> dict[str, str]:
    """Each page's name, after its number if it is one of the course."""
    numbers = _numbers(lessons)
    return {
        each.id: f"{numbers.get(each.id, '')} {t(f'{each.id}.name')}".strip() for each in lessons
    }


def _numbers(lessons: Sequence[AnyLesson]) -> dict[str, int]:
    course = (each.id for each in lessons if each.id != HOME and not each.uploads)
    return {id: number for number, id in enumerate(course, 1)}


def _heading(lessons: Sequence[AnyLesson], lesson: AnyLesson, view: View) -> Html:
    t, numbers = view.t, _numbers(lessons)
    question = t(f"{lesson.id}.question")
    if lesson.id == HOME and not view.settings.present:
        front = tag("h1", tag("img", src=MARK, alt=""), "Slopewalk"), tag("p", t("home.lead"))
        return tag("div.sw-heading.sw-front", front, lang=t.language)
    place = Html()
    if number := numbers.get(lesson.id):
        name = t(f"{lesson.id}.name")
        place = tag(
            "span.sw-place", t("guide.lesson", number=number, count=len(numbers), name=name)
        )
    return tag("div.sw-heading", tag("h1", question), place, lang=t.language)


def _switches(lesson: AnyLesson, view: View) -> dict[str, Action]:
    t, present, switches = view.t, view.settings.present, {}
    if view.settings.stop:
        switches["mode"] = Action(t("guide.explore"), OpenStop(EXPLORE))
    elif lesson.guide.stops:
        label = t("guide.open" if lesson.guide.opens else "guide.questions")
        switches["mode"] = Action(label, OpenStop())
    other = next(language for language in LANGUAGES if language != t.language)
    presenting = t("page.leave_present" if present else "page.present")
    return switches | {
        "lang": Action(Text(other)("language"), Change(write_all({"lang": other}))),
        "present": Action(presenting, Change(write_all({"present": not present}))),
    }


def downloads(lesson: AnyLesson, view: View, shown: Shown[Any]) -> Downloads:
    """The lesson's own files and, if it has any, a replay. They hold on to the view alone."""

    def make(name: str) -> bytes:
        return replay_page(lesson, view) if name == _REPLAY else lesson.show(view).downloads[name]()

    return {name: partial(make, name) for name in (*shown.downloads, _REPLAY) if shown.downloads}
