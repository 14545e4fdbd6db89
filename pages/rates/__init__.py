"""Learning rates, or methods, side by side: the same start and one clock."""

from dataclasses import replace
from functools import partial

from core import Momentum
from lab.experiment import Result, descent_code, race
from lab.model import require_bowl
from pages.rates import charts, standings
from pages.rates.table import standings_table
from ui import facts
from ui.charts.directions import directions_panel
from ui.events import Points
from ui.export import downloads
from ui.lesson import DATA, DESCENT, SPLIT, Lesson, Shown, Values
from ui.scene import Key, Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.tables import data_notes
from ui.view import View


def show(asked: View) -> Shown[list[Result]]:
    one, by_rate = asked.settings.use == "one", asked.settings.race == "rates"
    view = asked.on_one_feature() if one else asked.on_all_features()
    results = race(view.table, view.settings)
    lanes, first, model = standings.lanes(view, results), results[0], results[0].model
    if one:
        require_bowl(model)
    frames = frames_for(view, max(each.run.steps for each in results), 240 if one else 100)

    directions = partial(directions_panel, view, first, frames)
    overview = [charts.loss_panel(view, lanes, frames)]
    if len(model.problem.curvatures) > 1:
        overview.append(charts.contour_panel(view, lanes, frames))
    if view.settings.charts == "directions":
        overview.append(replace(directions(), keys=[Key("●", lanes[0].role, lanes[0].name)]))
    elif by_rate and (forecast := charts.forecast_panel(view, lanes)):
        overview.append(forecast)

    usual = Momentum().beta if view.settings.momentum is None else view.settings.momentum
    settled = view.but(steps=first.plan.steps, method=view.settings.method or "gd", momentum=usual)
    more = "data", "target", "feature" if one else "features", "steps", "tol", "start", "axis"
    methods = ["method"] if by_rate else ["batch", "momentum"]
    scene = Scene(
        [Row([charts.lane_panel(view, lane, frames) for lane in lanes]), Row(overview, 2.5)],
        frames.timeline,
        c.controls(view, c.scaling(view, model), "rates" if by_rate else "rate", "race", "use"),
        more=c.controls(settled, *more, *SPLIT, *methods, c.charts(view, "directions")),
        verdict=standings.verdict_on(view, lanes),
        meanwhile=standings.so_far(view, lanes, frames),
    )

    def details() -> list[str]:
        return [standings_table(view, lanes, frames), data_notes(view if one else asked, model)]

    settings = settled.but(features=asked.settings.features).settings if one else settled.settings
    files = downloads.of_model(view.settings, model, results)

    def numbers() -> Values:
        """Those of the winner, or of the first if nobody wins."""
        return facts.of_run(next(iter(standings.winners(results)), first), frames)

    code, extras = descent_code(results), {"directions": directions}
    return Shown(scene, settings, results, details, code, files, facts=numbers, extras=extras)


def gesture(view: View, name: str, points: Points) -> Values:
    if name == "start":
        return {"start": tuple(points[0])}
    clicked = float(f"{points[0][0]:.3g}")
    return {"rates": tuple(sorted({*view.settings.rates, clicked}))}


LESSON = Lesson(
    "rates",
    (*DATA, "use", "feature", "features", *SPLIT, *DESCENT, "rates", "race", "charts", "axis"),
    show,
    defaults={"test_size": 0.0},
    presets={
        "standard": {},
        "raw": {"scale": "none"},
        "all_standard": {"use": "all"},
        "all_raw": {"use": "all", "scale": "none"},
        "methods": {"race": "methods"},
        "methods_raw": {"race": "methods", "scale": "none", "steps": 2000},
    },
    gesture=gesture,
)
