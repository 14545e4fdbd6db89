"""Controls, made from the table of settings."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core import suggest_rate
from core.scaling import learn_scaling
from lab.defaults import line_features, targets
from lab.experiment import Result, worked_out
from lab.kinds import Choice, Flag
from lab.model import Model
from lab.settings import BUNDLED, DEFAULTS, KINDS, MOST_DEGREE, NOISY_LINE, UPLOAD, write, write_all
from lab.table import Column
from ui.events import Change
from ui.scene import Action, Control, Tick, Track, Within
from ui.view import View
from ui.words.numbers import apart

_LONGEST_TYPED = 9  # a number with more characters came from a drag, and is shown rounded
_TRACKS = {
    "test_size": Track(0, 0.95, 0.05),
    "ridge": Track(1e-7, 1e4, 0.1, log=True, zero=True),
    "degree": Track(1, MOST_DEGREE, 1),
    "folds": Track(2, 20, 1),
    "momentum": Track(0, 0.99, 0.01),
    "batch": Track(1, 512, 0.05, log=True, whole=True),
    "true_slope": Track(-10, 10, 0.5),
    "true_intercept": Track(-50, 50, 1),
    "noise": Track(0, 20, 0.5),
}


def control(view: View, name: str, *, track: Track | None = None) -> Control:
    """The control that suits the setting's kind, showing its value in `view`."""
    t, kind, value = view.t, KINDS[name], getattr(view.settings, name)
    label, text = t(f"setting.{name}"), "" if value is None else ", ".join(write(name, value))
    if isinstance(kind, Choice | Flag):
        ids = kind.options if isinstance(kind, Choice) else ("1", "0")
        options = [(each, t(f"option.{name}.{each}")) for each in ids]
        if value is None:
            options.insert(0, ("", t("option.auto")))
        return Control("segments" if len(ids) < 4 else "menu", name, label, text, options)
    if track := track or _TRACKS.get(name):
        return Control("slider", name, label, text, track=track)
    text = text.replace(",", ", ") if isinstance(value, tuple) else text
    hint = "0, 0, …" if name == "start" else t("option.auto") if DEFAULTS[name] is None else None
    return Control("text", name, label, text, hint=hint)


def controls(view: View, *wanted: str | Control) -> list[Control]:
    """The controls for each setting that is named, among any that are ready made."""
    found = []
    for each in wanted:
        if isinstance(each, Control):
            found.append(each)
        else:
            found += _SPECIAL[each](view) if each in _SPECIAL else [control(view, each)]
    return found


def boxes(view: View, setting: str, **numbers: float) -> list[Control]:
    """A box for each of a setting's numbers. Typing in one leaves every digit of the others."""
    texts, found = write(setting, tuple(numbers.values()))[0].split(","), []
    for i, (name, value) in enumerate(numbers.items()):
        within = Within(setting, ",".join([*texts[:i], ""]), ",".join(["", *texts[i + 1 :]]))
        shown = texts[i] if len(texts[i]) <= _LONGEST_TYPED else f"{float(f'{value:.4g}'):.12g}"
        found.append(Control("text", name, view.t(f"setting.{name}"), shown, within=within))
    return found


def charts(view: View, *others: str) -> Control:
    """A lesson's usual charts, or those `others` that it has."""
    every = control(view, "charts")
    options = [each for each in every.options if each[0] in ("usual", *others)]
    return replace(every, options=options, value=every.value if every.value in others else "usual")


def action(view: View, key: str, /, quoting: Any = None, **changes: Any) -> Action:
    """A button, worded by `action.<key>`, that changes settings."""
    return Action(view.t(f"action.{key}", value=quoting), Change(write_all(changes)))


def button(view: View, key: str, /, id: str = "", quoting: Any = None, **changes: Any) -> Control:
    """The same, among the controls."""
    return Control(
        "button", id or key, "", view.t(f"action.{key}", value=quoting), also=write_all(changes)
    )


def rate_slider(
    view: View, limit: float | None, best: float | None, reach: float, best_means: str = ""
) -> Control:
    """A log-scale rate. Its track goes a little past `reach`, which must not depend on the rate."""
    top = math.ceil(math.log10(reach) + 0.35)
    marks, (best_text, limit_text) = [], apart(best or 0, limit or 0)
    if best is not None:
        label = view.t("mark.best", rate=best_text)
        marks.append(Tick(float(f"{best:.6g}"), label, "left", "good", best_means))
    if limit is not None:
        label = view.t("mark.limit", rate=limit_text)
        marks.append(Tick(float(f"{limit:.12g}"), label, "right", "bad"))
    track = Track(10.0 ** (top - 4), 10.0**top, 0.02, log=True)
    return replace(control(view, "rate", track=track), marks=marks)


def descent_rate(view: View, result: Result) -> Control:
    """The rate of a run. Moving it changes nothing else that was chosen to suit the old rate."""
    plan, limit = result.plan, result.limit
    reach = limit or 30 * worked_out(result.model, suggest_rate, plan.method)
    held: dict[str, Any] = {"steps": plan.steps}
    if plan.method_id == "momentum":
        held |= {"method": plan.method_id, "momentum": view.settings.momentum}
    slider = rate_slider(view, limit, result.best, reach, view.t("mark.best_means"))
    return replace(slider, also=write_all(held))


def scaling(view: View, model: Model) -> Control:
    """A start that the visitor chose stays the same line, written in the other units."""
    toggle, start, problem = control(view, "scale"), view.settings.start, model.problem
    if start is None:
        return toggle
    other = learn_scaling(
        problem.summary, standardise=not model.standardise, intercept=model.intercept
    )
    theta = other.to_theta(problem.scaling.to_model(np.array(start)))
    return replace(toggle, also={"start": [",".join(f"{each:.12g}" for each in theta)]})


def data_menu(view: View, offered: Sequence[str] = BUNDLED) -> Control:
    names = dict.fromkeys([*offered, view.settings.data])
    options = [(name, view.t(f"option.data.{name}")) for name in names if name != UPLOAD]
    if view.upload or UPLOAD in names:
        options.append((UPLOAD, view.upload.name if view.upload else view.t("upload.absent")))
    return Control("menu", "data", view.t("setting.data"), view.settings.data, options)


def many_feature_controls(view: View) -> list[Control]:
    """The data that have many; Boston's column B; and what another lesson may have changed."""
    found, settings = [data_menu(view, ("boston", "diabetes", "penguins"))], view.settings
    if view.table.bundled == "boston" and settings.target != "B":
        chosen = settings.features or ()
        toggled = tuple(name for name in chosen if name != "B") if "B" in chosen else (*chosen, "B")
        found.append(button(view, "drop_b" if "B" in chosen else "keep_b", "b", features=toggled))
    if settings.ridge:
        found.append(button(view, "no_ridge", quoting=settings.ridge, ridge=0.0))
    if not settings.intercept:
        found.append(button(view, "intercept", "restore_intercept", intercept=True))
    return found


def _method(view: View) -> list[Control]:
    """A new method takes a rate and steps that suit it, and may need a setting of its own."""
    afresh = write_all(dict.fromkeys(("rate", "steps", "momentum")))
    needs = {"minibatch": ["batch"], "momentum": ["momentum"]}.get(view.settings.method or "", [])
    return controls(view, replace(control(view, "method"), also=afresh), *needs)


def _noisy_line(view: View) -> list[Control]:
    redraw = button(view, "redraw", draw=(view.settings.draw + 1) % 2**32)
    return controls(view, *NOISY_LINE[:-1], redraw) if view.settings.data == "noisy_line" else []


def _features(view: View) -> list[Control]:
    usable = [
        each for each in view.table.columns if each is not view.target and each.type != "text"
    ]
    return [replace(_columns(view, "features", usable), kind="chips")]


def _columns(view: View, name: str, columns: Iterable[Column]) -> Control:
    options = [(view.table.reference(column), column.name) for column in columns]
    return Control("menu", name, view.t(f"setting.{name}"), getattr(view.settings, name), options)


_SPECIAL: dict[str, Callable[[View], list[Control]]] = {
    "data": lambda view: [data_menu(view)],
    "target": lambda view: [_columns(view, "target", targets(view.table))],
    "feature": lambda view: [_columns(view, "feature", line_features(view.table, view.target))],
    "features": _features,
    "method": _method,
    "noisy_line": _noisy_line,  # its four settings, while it is the data
}
