"""A first look at a table: which columns go with the target."""

from dataclasses import replace

import numpy as np

from lab.defaults import feature_of, line_features
from lab.table import Column, correlations
from ui.charts.points import MOST_DRAWN, thinned_key
from ui.lesson import Values
from ui.scene import Click, Mark, Panel, still
from ui.scene.figures import axis, bar_axes, figure, padded, panel, thinned
from ui.view import View

_MOST_BARS = 14


def with_feature(view: View) -> View:
    """With the feature of the one-feature lessons settled, if any column can be one."""
    if not line_features(view.table, view.target):
        return view.but(feature=None)
    return view.but(feature=view.table.reference(feature_of(view.table, view.settings)))


def panels(view: View) -> list[Panel]:
    if view.settings.feature is None:
        return []
    x, y = view.table.column(view.settings.feature), view.target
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
    found = correlations(view.table, view.target.name).items()
    return dict(sorted(found, key=lambda pair: -abs(pair[1]))[:_MOST_BARS])


def _correlation_panel(view: View, x: Column, y: Column) -> Panel:
    t, ranked = view.t, _ranked(view)
    values, rows = np.array(list(ranked.values())), np.arange(len(ranked))
    chosen = np.array([name == x.name for name in ranked], dtype=bool)
    marks = [
        Mark("bars", role, still(values[which]), still(rows[which]), thickness=0.66, sideways=True)
        for role, which in (("land/0.6", ~chosen), ("train", chosen))
    ]
    axes = bar_axes(t("axis.correlation"), (-1, 1), list(ranked), 4)
    drawn = panel(view, "correlations", axes, marks, name=y.name, names=tuple(ranked)[:3])
    return replace(drawn, click=Click("pick", t("click.pick")))


def _scatter_panel(view: View, x: Column, y: Column) -> Panel:
    t, both = view.t, np.flatnonzero(~np.isnan(x.values) & ~np.isnan(y.values))
    rows = both[thinned(len(both), MOST_DRAWN)]
    size = 4 if len(rows) < 100 else 2.5
    dots = Mark("dots", "train/0.6", still(x.values[rows]), still(y.values[rows]), size=size)
    spans = (padded(np.clip(each.span or 0, -1e150, 1e150)) for each in (x, y))
    axes = figure([], *map(axis, (view.titled(x.name), view.titled(y.name)), spans, strict=True))
    title = t("chart.pair", x=x.name, y=y.name)
    summary = t("summary.data", x=x.name, y=y.name, rows=len(both))
    return Panel("data", title, summary, axes, [dots], keys=thinned_key(view, len(rows), len(both)))
