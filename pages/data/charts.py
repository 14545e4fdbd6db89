"""A first look at a table: which columns go with the target."""

import numpy as np

from lab.defaults import feature_of, line_features
from lab.table import Column, correlations
from ui.charts.points import MOST_DRAWN, thinned_key
from ui.lesson import Values
from ui.scene import Mark, Panel, still
from ui.scene.figures import axis, figure, labelled, padded, thinned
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
    if y.type != "number" or not y.span or x.doubt or y.doubt:  # there is something to settle first
        return []
    return [_correlation_panel(view, x, y), _scatter_panel(view, x, y)]


def feature_at(view: View, height: float) -> Values:
    """The feature whose bar was clicked."""
    names = list(_ranked(view))
    if not 0 <= round(height) < len(names):
        return {}
    return {"feature": view.table.reference(view.table.column(names[round(height)]))}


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
    keys = thinned_key(view, len(rows), len(both))
    summary = t("summary.data", x=x.name, y=y.name, rows=len(both))
    return Panel(
        "data", t("chart.pair", x=x.name, y=y.name), summary, figure([], *axes), [dots], keys=keys
    )
