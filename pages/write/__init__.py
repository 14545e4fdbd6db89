"""The learner writes the loop's body, and sees its path beside that of correct descent."""

from dataclasses import replace
from functools import partial

import core
from lab.writing import examples
from lab.writing.attempt import Attempt, attempt, computes
from pages.line import drag_start
from pages.write import charts, editors, tables
from ui import facts
from ui.export import downloads
from ui.lesson import DATA, Lesson, Shown, Values
from ui.scene import Row, Scene, still
from ui.scene import controls as c
from ui.scene.frames import Frames, frames_for
from ui.view import View

_SECONDS = 4  # code is run again and again, so a run plays faster than in other lessons


def show(view: View) -> Shown[Attempt]:
    view = view.on_one_feature()
    text = "\n".join((view.settings.code or examples.SKELETON).replace("\r\n", "\n").split("\r"))
    tried = attempt(view.table, view.settings, text)
    correct, frames = tried.correct, _frames(view, tried)
    settled = view.but(rate=correct.plan.rate, steps=correct.plan.steps)

    top = Row([editors.of_loop(view, tried), tables.first_step(view, tried)])
    rate = c.rate_slider(settled, tried.limit, None, correct.limit or tried.limit)
    scene = Scene(
        [top, Row(charts.panels(view, tried, frames))],
        frames.timeline,
        c.controls(view, rate, c.scaling(view, correct.model), "data", "feature"),
        more=c.controls(settled, "steps", "start", "axis", "target", "noisy_line"),
    )
    extras = {
        "scratch": partial(editors.of_lines, view, tried),
        "puzzle": partial(editors.of_puzzle, view, tried),
        "listing": partial(editors.to_read, view, tried),
        "values": partial(tables.values_panel, view, tried),
        "line": partial(charts.start_panel, view, tried),
    }
    files = downloads.of_model(settled.settings, correct.model, [correct])
    return Shown(
        scene,
        settled.settings,
        tried,
        code=[core.SquaredError, core.Plain, core.descend],
        downloads={"run.ipynb": files["run.ipynb"]},  # the others would not be the learner's run
        facts=partial(_facts, tried),
        extras=extras,
    )


def _frames(view: View, tried: Attempt) -> Frames:
    """Nothing plays until the learner's code can run."""
    frames = frames_for(view, tried.correct.plan.steps if tried.run.steps else 0, 300)
    times = frames.timeline.times.values
    quicker = still(times * _SECONDS / max(times.max(), _SECONDS))
    return replace(frames, timeline=replace(frames.timeline, times=quicker))


def _facts(tried: Attempt) -> Values:
    problem, loss, found = tried.correct.model.problem, tried.run.loss, computes(tried.text)
    grad0, grad1 = problem.gradient(tried.run.theta[0])
    return {
        **facts.of_model(tried.correct.model),
        "right": tried.right,
        "has_errors": "errors" in found,
        "has_gradient": {"grad0", "grad1"} <= found,
        "grad0": grad0,
        "grad1": grad1,
        "rate": tried.run.rate,
        "limit": tried.limit,
        "first_loss": loss[0],
        "last_loss": loss[-1],
    }


LESSON = Lesson(
    "write",
    (*DATA, "feature", "code", "scale", "rate", "steps", "start", "axis"),
    show,
    defaults={"data": "four_points", "scale": "none", "rate": 0.1},
    presets={
        "blanks": {},
        "right": {"code": examples.SOLUTION},
        "matrix": {"code": examples.MATRIX},
        "too_fast": {"code": examples.SOLUTION, "rate": 0.25},
        **{name: {"code": code} for name, code in examples.BUGS.items()},
    },
    gesture=drag_start,
)
