"""The files in which a run can be taken away."""

from lab.exports import code, sheets
from ui.lesson import Lesson, Shown
from ui.site import replay_page
from ui.visitor import Visitor


def offered(shown: Shown) -> tuple[str, ...]:
    """The names of the files that there are for what is on show."""
    if shown.curve:
        return "run.py", "run.ipynb", "history.csv", "replay.html"
    if not shown.model:
        return ()
    history = ("history.csv",) if shown.runs else ()
    return "run.py", "run.ipynb", *history, "coefficients.csv", "predictions.csv", "replay.html"


def make(name: str, lesson: Lesson, visitor: Visitor) -> bytes:
    """One of them, for the settings as they are now."""
    view, shown = visitor.show(lesson, offline=name == "replay.html")
    if name == "replay.html":
        return replay_page(lesson, view, shown).encode()
    if name == "history.csv":
        return sheets.curve_history(shown.curve) if shown.curve else sheets.history(shown.runs)
    if shown.curve:
        program = code.for_curve(shown.curve, view.settings.tol)
    else:
        assert shown.model
        if name == "coefficients.csv":
            return sheets.coefficients(shown.model, shown.runs)
        if name == "predictions.csv":
            return sheets.predictions(shown.model, shown.runs)
        folds = view.settings.folds if "folds" in lesson.usual else None
        program = code.for_model(
            shown.model, shown.runs, shown.settings.seed, shown.settings.line, folds
        )
    return (program.notebook() if name == "run.ipynb" else program.script()).encode()
