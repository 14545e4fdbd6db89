"""Learning rates, or methods, side by side: the same start and one clock."""

from dataclasses import replace

from core import Momentum
from lab.experiment import Result, descent_code, race
from lab.messages import Message
from lab.model import require_bowl
from lab.settings import MOST_RATES
from pages.rates import charts, standings
from ui.events import Points
from ui.export import downloads
from ui.lesson import DATA, DESCENT, SPLIT, Challenge, Lesson, Shown, Values
from ui.scene import Control, Row, Scene
from ui.scene import controls as c
from ui.scene.frames import frames_for
from ui.tables import data_notes
from ui.view import View
from ui.words.markup import joined


def show(asked: View) -> Shown[list[Result]]:
    one = asked.settings.use == "one"
    view = asked.on_one_feature() if one else asked.on_all_features()
    lanes = standings.lanes(view, race(view.table, view.settings))
    first = lanes[0].result
    model = first.model
    if one:
        require_bowl(model)
    frames = frames_for(view, max(lane.result.run.steps for lane in lanes), 240 if one else 100)

    overview = [charts.loss_panel(view, lanes, frames)]
    if len(model.problem.curvatures) > 1:
        overview.append(charts.contour_panel(view, lanes, frames))
    if view.settings.race == "rates" and (forecast := charts.forecast_panel(view, lanes)):
        overview.append(forecast)

    usual = Momentum().beta if view.settings.momentum is None else view.settings.momentum
    settled = view.but(steps=first.plan.steps, method=view.settings.method or "gd", momentum=usual)
    scene = Scene(
        [Row([charts.lane_panel(view, lane, frames) for lane in lanes]), Row(overview, 2.5)],
        frames.timeline,
        controls=[
            c.control(view, "scale"),
            c.control(view, "rates" if view.settings.race == "rates" else "rate"),
            *c.controls(view, "race", "use"),
        ],
        more=[
            c.data_menu(view),
            c.target_menu(view),
            c.feature_menu(view) if one else c.feature_chips(view),
            *c.controls(settled, "steps", "tol", "start", "axis", "test_size", "seed"),
            *_method_controls(settled),
        ],
        verdict=standings.verdict_on(view, lanes),
    )
    results = [lane.result for lane in lanes]
    return Shown(
        scene,
        replace(settled.settings, features=asked.settings.features) if one else settled.settings,
        results,
        lambda: joined(standings.table(view, lanes), data_notes(view if one else asked, model)),
        descent_code(results),
        downloads.of_model(view.settings, model, results),
    )


def _method_controls(view: View) -> list[Control]:
    if view.settings.race == "methods":
        return c.controls(view, "batch", "momentum")
    return c.method_controls(view)


def gesture(view: View, name: str, points: Points) -> Values:
    if name == "start":
        return {"start": tuple(points[0])}
    clicked = float(f"{points[0][0]:.3g}")
    return {"rates": tuple(sorted({*view.settings.rates[1 - MOST_RATES :], clicked}))}


def _casualties(shown: Shown[list[Result]]) -> Message:
    diverged = sum(result.verdict == "diverged" for result in shown.result)
    return Message(str(diverged), limit=shown.result[0].limit)


def _winner(shown: Shown[list[Result]]) -> Message:
    winner = standings.winner(shown.result) or shown.result[0]
    return Message(f"{winner.run.rate:g}", limit=winner.limit, steps=winner.near)


LESSON = Lesson(
    "rates",
    (*DATA, "use", "feature", "features", *SPLIT, *DESCENT, "rates", "race", "axis"),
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
    challenges=(
        Challenge("rescue", {"scale": "none"}, _casualties, ("0", "2", "5"), {"scale": "standard"}),
        Challenge("winner", {}, _winner, ("0.03", "0.3", "1"), {"use": "all"}),
    ),
    gesture=gesture,
)
