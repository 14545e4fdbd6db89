"""Controls, made from the table of settings."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from lab.defaults import line_features, targets
from lab.experiment import Result, suggested_rate
from lab.kinds import Choice, Flag
from lab.settings import BUNDLED, DEFAULTS, KINDS, MOST_DEGREE, NOISY_LINE, UPLOAD, write, write_all
from lab.table import Column
from ui.events import Change
from ui.scene import Action, Control, Tick, Track
from ui.view import View
from ui.words.numbers import number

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
    hint = (
        None if DEFAULTS[name] is not None else "0, 0, …" if name == "start" else t("option.auto")
    )
    return Control("text", name, label, text, hint=hint)


def controls(view: View, *names: str) -> list[Control]:
    return [control(view, name) for name in names]


def action(view: View, key: str, /, quoting: Any = None, **changes: Any) -> Action:
    """A button, worded by `action.<key>`, that changes settings."""
    return Action(view.t(f"action.{key}", value=quoting), Change(write_all(changes), replay=True))


def button(view: View, key: str, /, id: str = "", quoting: Any = None, **changes: Any) -> Control:
    """The same, among the controls."""
    return Control(
        "button", id or key, "", view.t(f"action.{key}", value=quoting), also=write_all(changes)
    )


def rate_slider(view: View, limit: float | None, best: float | None, reach: float) -> Control:
    """A log-scale rate. Its track goes a little past `reach`, which must not depend on the rate."""
    top = math.ceil(math.log10(reach) + 0.35)
    marks = []
    if best is not None:
        label = view.t("mark.best", rate=number(best, digits=3))
        marks.append(Tick(float(f"{best:.6g}"), label, "left", "good"))
    if limit is not None:
        label = view.t("mark.limit", rate=number(limit, digits=3))
        marks.append(Tick(float(f"{limit:.12g}"), label, "right", "bad"))
    track = Track(10.0 ** (top - 4), 10.0**top, 0.02, log=True)
    return replace(control(view, "rate", track=track), marks=marks)


def descent_rate(view: View, result: Result) -> Control:
    """The rate of a run. Moving it changes nothing else that was chosen to suit the old rate."""
    plan, limit = result.plan, result.limit
    reach = limit or 30 * suggested_rate(result.model, plan.method)
    held: dict[str, Any] = {"steps": plan.steps}
    if plan.method_id == "momentum":
        held |= {"method": plan.method_id, "momentum": view.settings.momentum}
    return replace(rate_slider(view, limit, result.best, reach), also=write_all(held))


def method_controls(view: View) -> list[Control]:
    """The method, which takes a rate and steps that suit it, and the setting that it needs."""
    method = replace(
        control(view, "method"), also=write_all(dict.fromkeys(("rate", "steps", "momentum")))
    )
    needs = {"minibatch": ["batch"], "momentum": ["momentum"]}.get(view.settings.method or "", [])
    return [method, *controls(view, *needs)]


def data_menu(view: View, offered: Sequence[str] = BUNDLED) -> Control:
    names = dict.fromkeys([*offered, view.settings.data])
    options = [(name, view.t(f"option.data.{name}")) for name in names if name != UPLOAD]
    if view.upload:
        options.append((UPLOAD, view.upload.name))
    return Control("menu", "data", view.t("setting.data"), view.settings.data, options)


def target_menu(view: View) -> Control:
    return _column_menu(view, "target", targets(view.table))


def feature_menu(view: View) -> Control:
    target = view.table.column(view.settings.target or "")
    return _column_menu(view, "feature", line_features(view.table, target))


def feature_chips(view: View) -> Control:
    table = view.table
    target = table.column(view.settings.target or "")
    usable = [column for column in table.columns if column is not target and column.type != "text"]
    chosen = view.settings.features or ()
    return Control("chips", "features", view.t("setting.features"), chosen, _options(view, usable))


def without_b(view: View) -> list[Control]:
    """One click to leave out Boston's column B, or to put it back."""
    if view.table.bundled != "boston" or view.settings.target == "B":
        return []
    chosen = view.settings.features or ()
    if "B" in chosen:
        return [
            button(view, "drop_b", id="b", features=tuple(name for name in chosen if name != "B"))
        ]
    return [button(view, "keep_b", id="b", features=(*chosen, "B"))]


def unusual_model(view: View) -> list[Control]:
    """Settings that may have come from another lesson, and would otherwise be folded away."""
    buttons = []
    if ridge := view.settings.ridge:
        buttons.append(button(view, "no_ridge", quoting=ridge, ridge=0.0))
    if not view.settings.intercept:
        buttons.append(button(view, "intercept", id="restore_intercept", intercept=True))
    return buttons


def noisy_line_controls(view: View) -> list[Control]:
    if view.settings.data != "noisy_line":
        return []
    return [
        *controls(view, *NOISY_LINE[:-1]),
        button(view, "redraw", draw=(view.settings.draw + 1) % 2**32),
    ]


def _column_menu(view: View, name: str, columns: Iterable[Column]) -> Control:
    label = view.t(f"setting.{name}")
    return Control("menu", name, label, getattr(view.settings, name), _options(view, columns))


def _options(view: View, columns: Iterable[Column]) -> list[tuple[str, str]]:
    return [(view.table.reference(column), column.name) for column in columns]
