"""One mechanism for every stop: it trims the lesson's stage, and puts a card beside it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from lab.settings import write_all
from ui.events import Change, OpenStop
from ui.guide import EXPLORE, Stop, Words
from ui.lesson import AnyLesson, Shown
from ui.scene import Action, Banner, Markup, Panel, Row, Tone, without_gestures
from ui.scene.rich import Writer
from ui.scene.stage import Answer, Card, Reply, Stage
from ui.view import View

_STRIP = 0.4  # the height of a row of small pictures with no axes, beside one of charts
_BEFORE = "before."


def at_stop(
    lesson: AnyLesson, stop: Stop, view: View, shown: Shown[Any], stage: Stage, onward: str | None
) -> Stage:
    """`stage`, with only what the stop talks about. `onward` is the next lesson."""
    offered = {each.id: each for each in (*stage.controls, *stage.more)}
    answered = _is_answered(lesson, stop, view)
    suspense = stop.then is not None or stop.goal is not None
    asking = stop.then is not None and not answered
    facts = _Facts(lesson, stop, view, shown)
    if stop.goal and not stop.goal.is_met(facts):  # a slider's marks would give the answer away
        offered = {name: replace(each, marks=()) for name, each in offered.items()}
    verdict = stage.verdict if stop.verdict and not asking else None
    return replace(
        stage,
        rows=without_gestures(_rows(stop, shown), but=stop.handles),
        timeline=stage.timeline.up_to(stage.timeline.rest if stop.plays else 0),
        controls=[offered[name] for name in stop.controls if name in offered],
        more=(),
        verdict=verdict and _with_possible_actions(verdict, stop),
        meanwhile=stage.meanwhile if stop.plays else None,
        readouts=stage.readouts if stop.readouts else (),
        last_readouts=stage.last_readouts if stop.readouts and stop.plays else (),
        conceal=None if not suspense else "until_end" if answered else "until_key",
        card=_card(lesson, stop, view, facts, answered, onward),
    )


def _is_answered(lesson: AnyLesson, stop: Stop, view: View) -> bool:
    """Whether an option is chosen; or, where there is a goal, anything has been tried."""
    if stop.goal is None:
        return bool(stop.option(view.settings.guess))
    posed = {**lesson.usual, **stop.settings}
    return any(getattr(view.settings, name) != posed[name] for name in stop.free)


def _rows(stop: Stop, shown: Shown[Any]) -> list[Row]:
    own = {panel.id: panel for row in shown.scene.rows for panel in row.panels}

    def trimmed(panel: Panel) -> Panel:
        marks = [each for each in panel.marks if each.role.partition("/")[0] not in stop.hides]
        return replace(panel, marks=marks)

    rows = []
    for patterns in stop.panels:
        names = [n for each in patterns for n in own | {**shown.extras} if fnmatchcase(n, each)]
        if panels := [trimmed(own.get(name) or shown.extras[name]()) for name in names]:
            rows.append(Row(panels, _STRIP if all(each.ranges for each in panels) else 1))
    return rows or list(shown.scene.rows)


def _with_possible_actions(banner: Banner, stop: Stop) -> Banner:
    def possible(action: Action) -> bool:
        return isinstance(action.event, Change) and action.event.settings.keys() <= stop.free

    return replace(banner, actions=list(filter(possible, banner.actions)))


class _Facts(Mapping[str, Any]):
    """The run's own numbers, by name; and as `before.name`, those of the run as the stop set it."""

    def __init__(self, lesson: AnyLesson, stop: Stop, view: View, shown: Shown[Any]) -> None:
        self._now = {**vars(shown.settings), **shown.facts()}
        self._before = cache(
            lambda: lesson.show(view.but(**lesson.fresh | {**stop.settings})).facts()
        )

    def __getitem__(self, name: str) -> Any:
        if name.startswith(_BEFORE):
            return self._before()[name.removeprefix(_BEFORE)]
        return self._now[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._now)

    def __len__(self) -> int:
        return len(self._now)


def _card(
    lesson: AnyLesson, stop: Stop, view: View, facts: _Facts, answered: bool, onward: str | None
) -> Card:
    t, stops, guess = view.t, lesson.guide.stops, view.settings.guess
    position, following = stops.index(stop), lesson.guide.beside(stop, 1)

    def written(words: Words | None) -> Markup:
        writer = Writer(t)
        return writer.markup(writer.paragraphs(words[t.language], facts) if words else "")

    def said(tone: Tone, heading: str, words: Words) -> Reply:
        return Reply(tone, written({t.language: f"**{t(heading)}** {words[t.language]}"}))

    reply = None
    if (option := stop.option(guess)) and option.right:
        reply = said("good", "guide.right", option.reply)
    elif option:
        reply = said("wait", "guide.wrong", option.reply)
    elif stop.goal and answered and stop.goal.is_met(facts):
        reply = said("good", "guide.won", stop.goal.won)
    elif stop.goal and answered and stop.goal.lost:
        reply = said("wait", "guide.lost", stop.goal.lost)

    runs = stop.then is not None and not answered  # the first answer sets the run going
    answers = [
        Answer(
            written(each.answer),
            Action("", Change(write_all({"guess": each.id}), runs), each is option),
        )
        for each in stop.options
    ]
    return Card(
        t("guide.place", stop=position + 1, stops=len(stops)),
        [Action(each.title[t.language], OpenStop(each.id), each is stop) for each in stops],
        stop.title[t.language],
        written(stop.text),
        written(stop.ask),
        answers,
        reply,
        Reply("plain", written({t.language: t("guide.watch")})) if reply else None,
        Action(t("guide.back"), OpenStop(stops[position - 1].id)) if position else None,
        Action(
            t("guide.next" if following else "guide.explore"),
            OpenStop(following.id if following else EXPLORE),
        ),
        Action(t("guide.onward"), OpenStop(lesson=onward)) if onward and not following else None,
    )
