"""A first look at a table: which columns go with the target, and whether it is ready to fit."""

import numpy as np

from lab.messages import Refusal
from lab.table import Column, correlations
from lab.terms import build_terms, feature_of, line_features
from ui.controls import action
from ui.lesson import Values
from ui.scene import Action, Banner, Key, Mark, Panel, still
from ui.scenes.figures import axis, figure, labelled, padded, thinned
from ui.scenes.points import MOST_DRAWN
from ui.view import View

_MOST_BARS = 14


def with_feature(view: View) -> View:
    """With the feature of the one-feature lessons settled, if any column can be one."""
    table = view.table
    if not line_features(table, table.column(view.settings.target or "")):
        return view.but(feature=None)
    return view.but(feature=table.reference(feature_of(table, view.settings)))


def panels(view: View) -> list[Panel]:
    if view.settings.feature is None:
        return []
    x, y = (view.table.column(each or "") for each in (view.settings.feature, view.settings.target))
    return [_correlation_panel(view, x, y), _scatter_panel(view, x, y)]


def feature_at(view: View, height: float) -> Values:
    """The feature whose bar was clicked."""
    names = list(_ranked(view))
    if not 0 <= round(height) < len(names):
        return {}
    return {"feature": view.table.reference(view.table.column(names[round(height)]))}


def readiness(view: View) -> Banner:
    t, table = view.t, view.table
    target, *features = (
        table.column(each or "") for each in (view.settings.target, *(view.settings.features or ()))
    )
    try:
        terms = build_terms(table, target.name, tuple(each.name for each in features), 1)
    except Refusal as refusal:
        return Banner("bad", t("data.not_ready"), t.say(refusal.message), _remedies(view, refusal))
    text = t(
        "data.ready_text",
        rows=len(terms.y),
        read=table.rows,
        terms=len(terms.names),
        target=target.name,
    )
    return Banner("good", t("data.ready"), text)


def _remedies(view: View, refusal: Refusal) -> list[Action]:
    match refusal.message.key:
        case "refused.decimal":
            return [action(view, f"decimal_{mark}", decimal=mark) for mark in ("point", "comma")]
        case "refused.date_order":
            return [action(view, order, date_order=order) for order in ("dmy", "mdy")]
        case "refused.units":
            column = view.table.reference(view.table.column(refusal.message.values["name"]))
            return [
                action(view, f"as_{kind}", types=(*view.settings.types, f"{column}={kind}"))
                for kind in ("text", "number")
            ]
    return []


def _ranked(view: View) -> dict[str, float]:
    target = view.table.column(view.settings.target or "")
    found = correlations(view.table, target.name).items()
    return dict(sorted(found, key=lambda pair: -abs(pair[1]))[:_MOST_BARS])


def _correlation_panel(view: View, x: Column, y: Column) -> Panel:
    t, ranked = view.t, _ranked(view)
    values, rows = np.array(list(ranked.values())), np.arange(len(ranked))
    chosen = np.array([name == x.name for name in ranked], dtype=bool)
    marks = [
        Mark("bars", role, still(values[which]), still(rows[which]), thickness=0.66, sideways=True)
        for role, which in (("land/0.6", ~chosen), ("train", chosen))
    ]
    backdrop = figure(
        [],
        axis(t("axis.correlation"), (-1, 1), zeroline=True, zerolinecolor="@ink/0.4"),
        axis("", (max(len(rows), 4) - 0.4, -0.6), showgrid=False, **labelled(rows, list(ranked))),
        dragmode=False,
    )
    summary = t("summary.correlations", name=y.name, names=tuple(ranked)[:3])
    return Panel(
        "correlations", t("chart.correlations", name=y.name), summary, backdrop, marks, click="pick"
    )


def _scatter_panel(view: View, x: Column, y: Column) -> Panel:
    t, both = view.t, np.flatnonzero(~np.isnan(x.values) & ~np.isnan(y.values))
    rows = both[thinned(len(both), MOST_DRAWN)]
    dots = Mark(
        "dots",
        "train/0.6",
        still(x.values[rows]),
        still(y.values[rows]),
        size=4 if len(rows) < 100 else 2.5,
    )
    axes = (
        axis(view.titled(each.name), padded(np.clip(each.span or 0, -1e150, 1e150)))
        for each in (x, y)
    )
    keys = [Key("", "muted", t("chart.thinned", shown=len(rows), rows=len(both)))] * (
        len(rows) < len(both)
    )
    summary = t("summary.data", x=x.name, y=y.name, rows=len(both))
    return Panel(
        "data", t("chart.pair", x=x.name, y=y.name), summary, figure([], *axes), [dots], keys=keys
    )
