"""The editor: as Explore shows it, and with less given away for the guide's stops."""

from collections.abc import Mapping
from dataclasses import replace

from lab.settings import LONGEST_CODE
from lab.writing import examples
from lab.writing.attempt import Attempt
from lab.writing.interpreter import BLANK
from lab.writing.source import Fault
from pages.write import feedback, tables
from ui.scene import Panel
from ui.scene.editor import Editor, Feedback, Help
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import Html, tag

_LOOP = "for step in range(steps):"


def of_loop(view: View, tried: Attempt) -> Panel:
    settings = view.settings
    holding = settings.present and settings.hold and not settings.stop
    if holding and not isinstance(tried.outcome, Fault):
        return _withholding(view, "editor", tried, "held")
    hint = Writer(view.t).paragraphs(view.t.get("write.hint"))
    return _panel(view, "editor", tried, feedback.on(view, tried), _helps(view, tried, hint))


def of_puzzle(view: View, tried: Attempt) -> Panel:
    """One of our own bugs is named only when the learner asks for a hint."""
    if tried.text not in examples.BUGS.values():
        return replace(of_loop(view, tried), id="puzzle")
    return _withholding(view, "puzzle", tried, "puzzle")


def of_lines(view: View, tried: Attempt) -> Panel:
    """A few lines that are not yet a loop, and so are not judged as one."""
    if isinstance(tried.outcome, Fault) or tried.place:
        said = feedback.on(view, tried)
    else:
        said = feedback.said(view, "plain", "ran", *feedback.respelling(tried))
    helps = {"names": tables.names(view, tried, matrix=False)}
    return _panel(view, "scratch", tried, said, helps, opening=None)


def to_read(view: View, tried: Attempt) -> Panel:
    """Code that cannot be changed. The stop's question is about it, so nothing is given away."""
    said = feedback.said(view, "plain", "read")
    return _panel(view, "listing", tried, said, _facts(view, tried), fixed=True)


def _withholding(view: View, id: str, tried: Attempt, instead: str) -> Panel:
    """What would be said of the code waits under Hint."""
    helps = _helps(view, tried, tag("p", Html(feedback.on(view, tried).html)))
    return _panel(view, id, tried, feedback.said(view, "plain", instead), helps)


def _helps(view: View, tried: Attempt, hint: Html) -> dict[str, Html]:
    return {**_facts(view, tried), "hint": hint, "solution": tag("pre", examples.SOLUTION)}


def _facts(view: View, tried: Attempt) -> dict[str, Html]:
    return {"names": tables.names(view, tried), "values": tables.values(view, tried)}


def _panel(
    view: View,
    id: str,
    tried: Attempt,
    said: Feedback,
    helps: Mapping[str, Html],
    opening: str | None = _LOOP,
    fixed: bool = False,
) -> Panel:
    t, fixed = view.t, fixed or view.offline
    too_long = feedback.on_fault(view, tried, Fault("too_long", most=LONGEST_CODE)).html
    words = {"run": t("action.run"), "undo": t("write.undo"), "too_long": too_long}
    tabs = [Help(t(f"write.tab.{name}"), html) for name, html in helps.items()]
    place = view.settings.stop or ""
    editor = Editor(
        "code", tried.text, place, LONGEST_CODE, BLANK, said, tabs, words, opening, fixed
    )
    title = t("write.the_code" if fixed else "setting.code")
    return Panel(id, title, title, None, (), weight=2.6, editor=editor)
