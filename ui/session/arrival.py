"""Arriving at a lesson by a link, which says everything: what it leaves out is at its default."""

from contextlib import suppress

from lab.messages import Message, Refusal
from lab.settings import DISPLAY, UPLOAD, Settings
from ui.events import Changes
from ui.guide import EXPLORE
from ui.lesson import WATCHING, AnyLesson, Values
from ui.session.links import baseline, linked, opens_guide, read_link
from ui.session.memory import recalled
from ui.session.visitor import Latest, Visitor


def open_link(visitor: Visitor, lesson: AnyLesson, query: Changes) -> None:
    visitor.move_on()
    given, visitor.notices = read_link(lesson, query)
    if opens_guide(lesson, given) and not visitor.notices:
        given["stop"] = [lesson.guide.stops[0].id]
    values = visitor.read(lesson, given)
    _open(visitor, lesson, values)
    _name_the_row(visitor, lesson)
    visitor.latest, visitor.typos = Latest(values.keys()), {}


def first_visit(visitor: Visitor, lesson: AnyLesson, coming_from: AnyLesson) -> None:
    """By the menu. It opens the guide, unless they have come to see data of their choosing."""
    with_data = coming_from.uploads or visitor.view(lesson).settings.data == UPLOAD
    if lesson.guide.opens and not with_data:
        visitor.choices.open_stop(lesson, lesson.guide.stops[0])


def restore(visitor: Visitor, lesson: AnyLesson, memory: str) -> None:
    """Take back the choices of the tab's earlier session. The page on show stays as it is."""
    if earlier := recalled(memory):
        now, visitor.choices = visitor.choices.of(lesson), earlier
        usual = baseline(lesson, Settings(**now))
        _open(visitor, lesson, {name: now[name] for name in now if now[name] != usual[name]})


def _open(visitor: Visitor, lesson: AnyLesson, values: Values) -> None:
    """Only what differs from the lesson as it stands is a new choice, so a reload makes none."""
    choices = visitor.choices
    if _open_stop(visitor, lesson, values):
        names = [name for name in lesson.usual if name in WATCHING & DISPLAY]
    else:
        names = [*linked(lesson, values.get("data", lesson.usual.get("data"))), *values]
    for name in sorted(set(names) - {"stop", "guess"}, key=lambda name: name != "data"):
        wanted = values.get(name, lesson.usual[name])
        if wanted == choices.of(lesson)[name]:
            continue
        if wanted == lesson.usual[name]:  # which may not be another lesson's default
            choices.reset(lesson, name)
        else:
            choices.set(lesson, {name: wanted})


def _open_stop(visitor: Visitor, lesson: AnyLesson, values: Values) -> bool:
    """`?stop=…` is enough. With other settings than its words speak of, it is an ordinary run."""
    name = values.get("stop")
    stop = lesson.guide.stop(name)
    visitor.choices.open_stop(lesson, stop, kept=())
    if not stop:
        if name not in (None, EXPLORE):
            visitor.notices.append(Message("guide.no_such_stop", name=str(name)[:40]))
        return False
    free = (DISPLAY | stop.free) - WATCHING
    visitor.choices.set(lesson, {name: values[name] for name in values.keys() & free})
    view = visitor.view(lesson)
    posed: list[Settings] = [view.settings]
    fixed = values.keys() - free - WATCHING
    if any(getattr(view.settings, name) != values[name] for name in fixed):
        with suppress(Refusal):
            posed.append(lesson.show(view).settings)  # as Share spells them out
    if all(any(getattr(each, name) == values[name] for each in posed) for name in fixed):
        return True
    visitor.choices.open_stop(lesson, None)
    visitor.notices.append(Message("guide.other_settings"))
    return False


def _name_the_row(visitor: Visitor, lesson: AnyLesson) -> None:
    """A link may give the new row as bare values, in the order of its features."""
    view = visitor.view(lesson)
    if (row := view.settings.row) and not any("=" in each for each in row):
        named: tuple[str, ...] = ()
        with suppress(Refusal):
            features = view.on_all_features().settings.features or ()
            if len(features) == len(row):
                named = tuple(map("{}={}".format, features, row, strict=True))
        visitor.choices.set(lesson, {"row": named})
