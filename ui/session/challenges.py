"""Predict, then run: the banners before and after the learner commits."""

from typing import Any

from lab.settings import write_all
from ui.events import Change, LeaveChallenge, OpenExample
from ui.lesson import Challenge, Shown
from ui.scene import Action, Banner, Entry
from ui.view import View


def prompt(view: View, challenge: Challenge[Any]) -> Banner:
    """The question; or, once the learner has committed, what they are waiting to see."""
    t, guess = view.t, view.settings.guess
    question = t(f"challenge.{challenge.id}.ask")
    if guess is not None:
        said = (
            t("challenge.said", answer=_answer(view, guess)) if guess in challenge.options else ""
        )
        return Banner("plain", t("challenge.running"), t.sentences(question, said), [_leave(view)])
    answers = [
        Action(_answer(view, option), Change(write_all({"guess": option}), True))
        for option in challenge.options
    ]
    heading = t("challenge.heading")
    return Banner("plain", heading, question, [*answers, _leave(view)], _entry(view, challenge))


def outcome(view: View, challenge: Challenge[Any], shown: Shown[Any]) -> Banner | None:
    """What the real run says about the learner's answer."""
    t, guess = view.t, view.settings.guess
    if guess is None:
        return None
    answer = challenge.judge(shown)
    why = t(f"challenge.{challenge.id}.why", **answer.values)
    if answer.key in ("won", guess):
        return Banner("good", t("challenge.right"), why, [_leave(view)])
    if answer.key == "lost":
        again = [] if challenge.entry else [Action(t("action.again"), OpenExample(challenge.id))]
        entry = _entry(view, challenge)
        return Banner("wait", t("challenge.not_yet"), why, [*again, _leave(view)], entry)
    heading = t("challenge.wrong", answer=_answer(view, answer.key))
    return Banner("wait", heading, why, [_leave(view)])


def _answer(view: View, option: str) -> str:
    return view.t.get(f"answer.{option}", option)  # a number needs no translation


def _entry(view: View, challenge: Challenge[Any]) -> Entry | None:
    if challenge.entry is None:
        return None
    return Entry(challenge.entry, view.t(f"setting.{challenge.entry}"), view.t("action.run"))


def _leave(view: View) -> Action:
    return Action(view.t("action.leave"), LeaveChallenge())
