"""Fit a line by hand, and feel the loss before meeting it as a formula."""

import numpy as np

import core
from lab.datasets import bundled
from lab.messages import Message
from lab.settings import MOST_POINTS, Settings
from lab.sketch import sketch
from ui import controls as c
from ui.frames import frames_for
from ui.lesson import DATA, Challenge, Lesson, Points, Shown, Values
from ui.scene import Row, Scene
from ui.scenes import by_hand
from ui.tables import data_notes
from ui.view import View


def show(view: View) -> Shown:
    view = view.on_one_feature()
    drawn = sketch(view.table, view.settings)
    frames = frames_for(view, drawn.descent.run.steps if drawn.descent else 0, 300)
    edited = [c.button(view, "restore_points", points=None)] if view.settings.points else []
    scene = Scene(
        [
            Row(
                [
                    by_hand.data_panel(view, drawn, frames),
                    by_hand.contour_panel(view, drawn, frames),
                ]
            )
        ],
        frames.timeline,
        controls=[
            c.control(view, "residuals"),
            c.button(
                view,
                "hide_best" if view.settings.best else "show_best",
                id="best",
                best=not view.settings.best,
            ),
            c.button(
                view,
                "take_back" if drawn.descent else "finish",
                id="finish",
                finish=not drawn.descent,
            ),
            c.data_menu(view),
            *edited,
        ],
        more=[c.feature_menu(view), c.target_menu(view), *c.noisy_line_controls(view)],
        verdict=by_hand.verdict_on(view, drawn),
        readouts=by_hand.readouts(view, drawn, frames),
    )
    return Shown(
        scene,
        view.but(line=drawn.line).settings,
        lambda: data_notes(view, drawn.model),
        drawn.model,
        [drawn.descent] if drawn.descent else [],
        code=[core.loss],
    )


def gesture(view: View, name: str, points: Points) -> Values:
    view = view.on_one_feature()
    drawn = sketch(view.table, view.settings)
    if name == "line":
        (x0, y0), (x1, y1) = points
        slope = (y1 - y0) / (x1 - x0) if x1 != x0 else 0.0
        return {"line": (y0 - slope * x0, slope), "finish": False}
    if name == "dot":
        height, slope = points[0]
        return {"line": (height - slope * drawn.middle, slope), "finish": False}
    if name == "add":
        rows = drawn.model.train
        points = [*zip(rows.X[:, 0], rows.y, strict=True), *points][:MOST_POINTS]
    return {"points": by_hand.tidied(drawn, points)}


def _close_enough(shown: Shown) -> Message:
    assert shown.model and shown.settings.line
    problem, (intercept, slope) = shown.model.problem, shown.settings.line
    loss = core.loss(problem.X, problem.y, [intercept, slope])
    return Message(
        "won" if loss <= 1.25 * problem.floor else "lost", loss=loss, floor=problem.floor
    )


def _anscombe_3() -> core.Array:
    return np.column_stack([each.values for each in bundled(Settings(data="anscombe_3")).columns])


def _without_outlier() -> tuple[float, ...]:
    rows = _anscombe_3()
    return tuple(np.delete(rows, rows[:, 1].argmax(), axis=0).ravel().tolist())


def _slope_change(shown: Shown) -> Message:
    assert shown.model
    before, after = (
        float(core.fit(*_anscombe_3().T).coef[0]),
        float(shown.model.problem.exact.coef[0]),
    )
    answer = "steeper" if after > 1.05 * before else "flatter" if after < 0.95 * before else "same"
    return Message(answer, before=before, after=after)


_QUARTET = {f"anscombe_{n}": {"data": f"anscombe_{n}", "best": True} for n in range(1, 5)}

LESSON = Lesson(
    "by-hand",
    (*DATA, "feature", "points", "line", "residuals", "best", "finish"),
    show,
    defaults={"data": "noisy_line"},
    presets={"noisy": {}, "boston": {"data": "boston", "residuals": "sticks"}, **_QUARTET},
    challenges=(
        Challenge("by_eye", {}, _close_enough, ("check",), {"best": True}),
        Challenge(
            "outlier",
            {"data": "anscombe_3", "best": True, "residuals": "none"},
            _slope_change,
            ("flatter", "same", "steeper"),
            {"points": _without_outlier()},
        ),
    ),
    gesture=gesture,
)
