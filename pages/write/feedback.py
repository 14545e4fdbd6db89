"""What is said of a learner's code: why it cannot run, what its mistake is, or that it is right."""

from dataclasses import replace
from typing import Any

from lab.settings import write_all
from lab.writing.attempt import Attempt
from lab.writing.mistakes import Diagnosis
from lab.writing.source import Fault
from ui.events import Change
from ui.scene import Tone
from ui.scene.editor import Feedback
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import Html, joined, tag
from ui.words.numbers import apart


def on(view: View, tried: Attempt) -> Feedback:
    if isinstance(tried.outcome, Fault):
        return on_fault(view, tried, tried.outcome)
    if tried.outcome.mistakes:
        return _on_mistake(view, tried, tried.outcome)
    return _on_right_code(view, tried, tried.outcome)


def on_fault(view: View, tried: Attempt, fault: Fault) -> Feedback:
    values = {
        name: tag("code", each) if isinstance(each, str) else each
        for name, each in fault.message.values.items()
    }
    heading = view.t("write.cannot_run")
    if fault.place:
        *above, line = tried.text[: fault.place[0]].split("\n")
        key = "write.line" if fault.why == "blank" else "write.column"
        heading = view.t(key, line=len(above) + 1, column=len(line) + 1)
    words = Writer(view.t).words(view.t.get(fault.message.key), values)
    html = joined(tag("strong", heading), " ", words)
    return Feedback("plain" if fault.why == "blank" else "bad", html, fault.place)


def said(view: View, tone: Tone, *keys: str, **values: Any) -> Feedback:
    """These entries of the `write` table, one after another."""
    template = view.t.sentences(*(view.t.get(f"write.{key}") for key in keys))
    return Feedback(tone, Html(Writer(view.t).words(template, values)))


def respelling(tried: Attempt) -> list[str]:
    return ["also.respelled"] if tried.respelled else []


def _on_mistake(view: View, tried: Attempt, diagnosis: Diagnosis) -> Feedback:
    first, *others = diagnosis.mistakes
    keys = [f"mistake.{first}"]
    if others:
        keys.append("also.more")
    elif tried.same_path:
        keys.append("also.hidden")
    which = view.t(f"write.parameters.{''.join(map(str, diagnosis.parameters))}")
    rows, factor = len(tried.correct.model.train.y), diagnosis.factor
    side = str(rows)  # a comma in it would spoil a shape
    feedback = said(view, "wait", *keys, which=which, factor=factor, rows=side, times=factor * rows)
    return replace(feedback, marked=tried.place)


def _on_right_code(view: View, tried: Attempt, diagnosis: Diagnosis) -> Feedback:
    run, notes = tried.run, respelling(tried)
    if diagnosis.factor == 2:
        notes.insert(0, "also.doubled")
    if tried.too_fast:
        rate, limit = apart(run.rate, tried.limit, fewest=4)
        feedback = said(view, "wait", "too_fast", *notes, rate=rate, limit=limit)
        safer = Change(write_all({"rate": tried.safe_rate}), replay=True)
        return replace(feedback, button=view.t("action.safe_rate"), event=safer)
    floor = tried.correct.model.problem.floor
    losses = {"first": run.loss[0], "last": run.loss[-1], "minimum": floor}
    return said(view, "good", "right", *notes, steps=run.steps, **losses)
