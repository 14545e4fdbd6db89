"""Everything on a page, as data for a host to draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lab.exports.code import source_of
from lab.settings import LANGUAGES, UPLOAD, write_all
from ui.events import Change, OpenExample
from ui.export.replay import replay_page
from ui.lesson import HOME, AnyLesson, Downloads, Form, Shown
from ui.scene import Action, Stage
from ui.session.files import FileForm, file_form
from ui.session.links import Query
from ui.session.visitor import Visitor
from ui.view import View
from ui.words import Text
from ui.words.markup import Html, tag

_REPLAY = "replay.html"


@dataclass(frozen=True)
class Surround:
    """The parts that most events leave as they are, from top to bottom. Any may be empty."""

    t: Text  # for the labels of the host's own widgets
    title: str
    present: bool
    heading: Html
    switches: Mapping[str, Action]
    file_form: FileForm | None
    contents: Mapping[str, str] = field(default_factory=dict)  # links by lesson, in Markdown
    prose: str = ""  # Markdown with TeX
    challenges: Mapping[str, Action] = field(default_factory=dict)
    code: Sequence[tuple[str, str]] = ()  # a file's path, and source from it
    downloads: Mapping[str, str] = field(default_factory=dict)  # the label of each file
    credit: str = ""  # Markdown
    takeaway: str = ""
    onward: Mapping[str, str] = field(default_factory=dict)  # the link to the next lesson


@dataclass(frozen=True)
class Page:
    """Its functions are slow, or seldom wanted. They change nothing, so any thread may call."""

    surround: Surround
    address: Query
    stage: Stage
    details: Callable[[], Html] = Html
    form: Form | None = None
    downloads: Downloads = field(default_factory=dict)


def surround(
    visitor: Visitor,
    lessons: Sequence[str],
    lesson: AnyLesson,
    view: View,
    shown: Shown[Any] | None,
    files: Sequence[str],
) -> Surround:
    t, present, home = view.t, view.settings.present, lesson.id == HOME
    other = next(language for language in LANGUAGES if language != t.language)
    lead = tag("p", t("home.lead")) if home and not present else ""
    presenting = t("page.leave_present" if present else "page.present")
    unsettled = not shown or (visitor.choosing_file and not present)
    wants_file = lesson.uploads or (view.settings.data == UPLOAD and unsettled)
    top = Surround(
        t,
        f"{t(f'{lesson.id}.name')} · Slopewalk",
        present,
        tag("div.sw-heading", tag("h1", t(f"{lesson.id}.question")), lead, lang=t.language),
        {
            "lang": Action(Text(other)("language"), Change(write_all({"lang": other}))),
            "present": Action(presenting, Change(write_all({"present": not present}))),
        },
        file_form(visitor, view) if wants_file else None,
    )
    if present:
        return top
    credit = lesson.credit(view)
    if home:
        others = (name for name in lessons if name != HOME)
        contents = {name: f"**{t(f'{name}.name')}**　{t(f'{name}.question')}" for name in others}
        return replace(top, contents=contents, credit=credit)

    following = lesson.leads_to or [*lessons, HOME][lessons.index(lesson.id) + 1]
    bare = replace(
        top,
        credit=credit,
        onward={following: t("page.next", question=t(f"{following}.question"))},
        challenges={
            each.id: Action(t(f"challenge.{each.id}.name"), OpenExample(each.id))
            for each in lesson.challenges
        },
    )
    if not shown or lesson.is_asking(view.settings):
        return bare
    return replace(
        bare,
        prose=t.get(f"prose.{lesson.id}"),
        code=[(f"{each.__module__.replace('.', '/')}.py", source_of(each)) for each in shown.code],
        downloads={name: t(f"download.{name.replace('.', '_')}") for name in files},
        takeaway=tag(
            "p.sw-takeaway", tag("strong", t("page.takeaway")), " ", t(f"{lesson.id}.takeaway")
        ),
    )


def downloads(lesson: AnyLesson, view: View, shown: Shown[Any]) -> Downloads:
    """The lesson's own files and, if it has any, a replay. They hold on to the view alone."""

    def make(name: str) -> bytes:
        return replay_page(lesson, view) if name == _REPLAY else lesson.show(view).downloads[name]()

    return {name: partial(make, name) for name in (*shown.downloads, _REPLAY) if shown.downloads}
