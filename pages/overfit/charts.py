"""Polynomial fits along a sweep of degrees or of λ: the curve, its errors, its coefficients."""

import math
from dataclasses import replace

import numpy as np

import core
from core import Array, Rows
from lab.model import Model, mean_fit
from lab.settings import write_all
from lab.sweeps import RIDGES, Sweep
from lab.terms import Source
from ui.charts import losses, points
from ui.charts.progress import first_true, following
from ui.scene import (
    Banner,
    Key,
    Mark,
    Panel,
    Remark,
    Remarks,
    Span,
    Timeline,
    Tone,
    moving,
    still,
    upright,
)
from ui.scene.controls import action
from ui.scene.figures import Spec, axis, figure, labelled, padded, panel
from ui.view import View
from ui.words.numbers import number, raised

_SECONDS = 10
_TONES: dict[str, Tone] = {"over": "bad", "mild": "wait", "under": "wait", "fair": "good"}
_NO_RIDGE = math.log10(RIDGES[0]) - 0.7  # where λ = 0 sits on a log axis


def timeline(view: View, fits: Sweep) -> Timeline:
    frames = np.arange(len(fits.values))
    times = still(frames * _SECONDS / max(len(frames) - 1, 10))
    label = view.t(f"player.{view.settings.sweep}")
    names = list(map(number, fits.values))
    choices = [write_all({view.settings.sweep: value}) for value in fits.values.tolist()]
    return Timeline(still(frames), times, label, names, fits.chosen, choices)


def curve_panel(view: View, model: Model, fits: Sweep) -> Panel:
    sample, (x_title, y_title) = points.drawn(model), points.axis_titles(view, model)
    across, up = points.spans(model)[0], padded(model.terms.y, 0.3)
    xs = np.linspace(*across, 160)
    heights = fits.linear.predict(Source("x", (), fits.linear.coef.shape[1]).expand(xs))
    train, test = ((still(part.X[:, 0]), still(part.y)) for part in (sample.train, sample.test))
    few = len(sample.train.y) <= 60
    marks = [
        Mark("dots", "test/0.45", *test, size=sample.size, shape="ring", width=1),
        Mark("line", "exact", still(xs), moving(heights), width=3),
        Mark("dots", "train" if few else "train/0.6", *train, size=4.5 if few else 2.6, raised=few),
    ]
    axes = figure([], axis(x_title, across), axis(y_title, up))
    return replace(points.data_panel(view, model, "chart.polynomial", axes, marks), weight=1.35)


def error_panel(view: View, fits: Sweep, picked: float | None) -> Panel:
    t, curves = view.t, {"train": fits.train_rmse, "test": fits.test_rmse}
    usual = float(fits.train_rmse.max()) or 1.0
    worst = usual if fits.test_rmse is None else float(fits.test_rmse.max())
    low = max(core.round_to(0.7 * float(fits.train_rmse.min()) or usual, 1), 1e-3 * usual)
    up = (low, core.round_to(min(1.5 * max(worst, usual), 300 * usual), 1, up=True))
    marks = []
    for role, errors in curves.items():
        if errors is not None:
            test, places = role == "test", _places(view, fits.values)
            trail, point = losses.loss_marks(role, places, errors, t(role), dash=test)
            route = replace(trail, kind="route", role=f"{role}/0.3", width=1.5, answer=True)
            named = replace(point, label=t(role), side="above" if test else "below")
            marks += [route, trail, named]
    if picked and view.settings.sweep == "ridge":
        at, label = math.log10(picked), t("mark.picked", ridge=picked)
        marks.append(upright("good", at, up, dash=True, width=1.5, label=label, answer=True))
    backdrop = figure([], _sweep_axis(view, fits), axis("RMSE", up, log=True))
    return panel(view, "errors", backdrop, marks)


def path_panel(view: View, fits: Sweep) -> Panel:
    """Standardised coefficients, on a scale that gives each tenfold the same room, either sign."""
    t, x = view.t, moving(_places(view, fits.values))
    largest = float(np.abs(fits.weights).max()) or 1.0
    unit = 10.0 ** math.floor(math.log10(float(np.abs(fits.weights).max(axis=1).min()) or largest))
    heights = np.arcsinh(fits.weights / unit)
    decades = max(math.ceil(math.log10(largest / unit)), 1)
    sizes = unit * 10.0 ** np.arange(decades, 0, -math.ceil(decades / 3))
    ticks = np.concatenate([-sizes, [0], sizes])
    reach = 1.08 * float(np.arcsinh(sizes[0] / unit))
    labels = labelled(np.arcsinh(ticks / unit), map(number, ticks))
    marks, last = [], max(heights.shape[1] - 1, 1)
    for power, column in enumerate(heights.T):
        role, y = f"scale:{100 * power // last}", moving(column)
        marks += [Mark("trail", role, x, y, width=1.8), Mark("point", role, x, y, size=3)]
    keys = [Key("━", "scale:0", "x"), Key("━", "scale:100", f"x{raised(heights.shape[1])}")]
    axes = figure([], _sweep_axis(view, fits), axis(t("axis.weight"), (-reach, reach), **labels))
    return replace(panel(view, "paths", axes, marks), keys=keys[: heights.shape[1]])


def verdict_on(view: View, model: Model, fits: Sweep, picked: float | None) -> Banner:
    t, settings = view.t, view.settings
    if fits.test_rmse is None:
        return Banner("wait", t("evaluate.no_test"), t("evaluate.no_test_why"))
    kind = list(_TONES)[_kinds(model, fits.train_rmse, fits.test_rmse)[fits.chosen]]
    errors = {"train": fits.train_rmse[fits.chosen], "test": fits.test_rmse[fits.chosen]}
    text = t(_why(kind), **_facts(model), **errors, **vars(settings))
    actions = []
    if kind != "fair" and picked and _test_rmse(model, picked) < 0.99 * errors["test"]:
        actions.append(action(view, "picked_ridge", picked, ridge=picked))
    return Banner(_TONES[kind], t(f"overfit.{kind}"), text, actions)


def remarks(view: View, model: Model, fits: Sweep) -> Remarks | None:
    """The same verdict on each of the other frames."""
    if fits.test_rmse is None:
        return None
    t, values = view.t, vars(view.settings) | _facts(model)
    live = following(
        train=fits.train_rmse, test=fits.test_rmse, **{view.settings.sweep: fits.values}
    )
    options = [
        Remark(tone, t(f"overfit.{kind}"), t.around(_why(kind), live, **values))
        for kind, tone in _TONES.items()
    ]
    return Remarks(options, moving(_kinds(model, fits.train_rmse, fits.test_rmse)))


def _kinds(model: Model, train: Array, test: Array) -> Rows:
    """For each fit, the position of its kind in `_TONES`."""
    beyond, guessing = test - 1e-9 * np.abs(model.terms.y).max(), _facts(model)["guessing"]
    return first_true([beyond > 3 * train, beyond > 1.5 * train, beyond > 0.9 * guessing])


def _test_rmse(model: Model, ridge: float) -> float:
    """On so few rows, the λ that cross-validation picks can do more harm than good."""
    _, test = model.rmse(core.solve(model.problem.summary, ridge=ridge))
    return math.inf if test is None else float(test)


def _facts(model: Model) -> dict[str, float]:
    baseline = mean_fit(model).test
    return {"rows": len(model.train.y), "guessing": baseline.rmse if baseline else math.inf}


def _why(kind: str) -> str:
    return "overfit.over_why" if kind == "mild" else f"overfit.{kind}_why"


def _places(view: View, values: Array) -> Array:
    if view.settings.sweep == "degree":
        return values
    return np.log10(np.maximum(values, 10**_NO_RIDGE))


def _sweep_axis(view: View, fits: Sweep) -> Spec:
    span: Span = padded(_places(view, fits.values), 0.04)
    if view.settings.sweep == "degree":
        return axis(view.t("setting.degree"), span, dtick=1)
    ticks = np.array([0, 1e-4, 1e-2, 1, 100])
    return axis(view.t("setting.ridge"), span, **labelled(_places(view, ticks), map(number, ticks)))
