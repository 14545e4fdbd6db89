"""What was dropped, assumed or chosen on the way from a file to a run."""

import numpy as np

from lab.defaults import default_notes
from lab.experiment import Result
from lab.messages import Message, listing
from lab.model import Model
from lab.settings import Settings
from lab.table import Table

_PERFECT = 1e-12  # of the target's variance, a fit that leaves no more than this is an identity
_ROUNDED = 1e-3  # and one that leaves this is a sum of rounded parts, if its coefficients say so


def model_notes(table: Table, settings: Settings, model: Model) -> list[Message]:
    reading = [*table.notes, *default_notes(table, settings), *model.terms.notes]
    return reading + loose_terms(model) + gives_target_away(model)


def all_notes(table: Table, settings: Settings, result: Result) -> list[Message]:
    """The same, and what was chosen for the run."""
    notes = model_notes(table, settings, result.model)
    if settings.method is None and result.plan.method_id == "momentum":
        notes.append(Message("verdict.chose_momentum"))
    return notes


def loose_terms(model: Model) -> list[Message]:
    """The terms whose coefficients the data do not pin down."""
    names, notes, spread = model.terms.names, [], model.problem.summary.triangle.T
    if steady := [names[index] for index in model.problem.dependent if not spread[index].any()]:
        notes.append(Message("note.steady", names=listing(steady), count=len(steady)))
    if dependent := [name for name in model.dependent if name not in steady]:
        notes.append(Message("note.dependent", names=listing(dependent)))
    nearly = [names[index] for index in model.problem.dependence.nearly]
    # The powers of one column resemble each other by design.
    powers = any(each.degree > 1 for each in model.terms.sources)
    if len(nearly) > 1 and not (model.ridge or powers):
        notes.append(Message("note.nearly_dependent", names=listing(nearly)))
    return notes


def gives_target_away(model: Model) -> list[Message]:
    """Whether some of several features only restate the target, as its parts do."""
    problem, terms = model.problem, model.terms
    variance, coef = problem.summary.variance, problem.exact.coef
    if len(terms.sources) < 2 or len(model.train.y) <= problem.size + 1 or not variance:
        return []
    unexplained = 2 * problem.floor / variance
    effects = (coef * problem.summary.deviations) ** 2 / variance
    matter = np.flatnonzero(effects > max(unexplained, _PERFECT))
    parts = unexplained < _ROUNDED and np.allclose(np.abs(coef[matter]), 1, atol=0.02)
    if not len(matter) or not (parts or unexplained < _PERFECT):
        return []
    names = listing([terms.names[index] for index in matter])
    return [Message("note.identity", target=terms.target, names=names)]
