"""Which columns are the target and the features: those that were chosen, or else sound ones.

A column that nobody chose must do no harm. It never causes a refusal while there is another,
and never costs many rows. Each one that is passed over gets a note.
"""

from collections import defaultdict

import numpy as np

from lab.cache import cached
from lab.messages import Message, Refusal, listing
from lab.settings import MOST_TERMS, Settings
from lab.table import Column, Table, correlations

_MOST_LOST = 0.1  # the share of the rows that one default feature's gaps may cost, or one row
_LEAST_KEPT = 0.5  # and the share that all of them together must leave
_BEYOND_CHANCE = 3  # a t statistic
_FEWEST_FOR_FLAG = 5  # with fewer rows, any column may happen to have two values


def target_of(table: Table, settings: Settings) -> Column:
    """The chosen target; else the table's usual one, or its last column of measurements."""
    if reference := settings.target or table.target:
        column = table.column(reference, "target")
        if column.type != "number" and not column.partial:
            raise Refusal("target_type", ("target",), name=column.name)
        return column
    candidates = _free_targets(table, settings)
    if not candidates:
        raise Refusal("no_numbers", ("data",))
    flaws = ["row_number", "constant", "flag", "gaps"]  # the worst first
    if len(table.columns) <= 2:  # then the second is the target even if constant or gappy
        flaws = ["row_number", "flag"]
    demerits: dict[str | None, int] = {flaw: len(flaws) - i for i, flaw in enumerate(flaws)}
    return min(reversed(candidates), key=lambda each: demerits.get(_flaw(each), 0))


def targets(table: Table) -> list[Column]:
    """The columns that are meant as numbers."""
    return [each for each in table.columns if each.partial or (each.type == "number" and each.span)]


def features_of(table: Table, settings: Settings) -> list[Column]:
    """The chosen features; else every column that does no harm."""
    target = target_of(table, settings)
    if settings.features is not None:
        chosen = table.listed(settings.features)
        if target in chosen:
            raise Refusal("target_as_feature", ("features",), name=target.name)
        return chosen
    reasons = left_out(table, target.name)
    usable = [each for each in table.columns if each is not target and each.name not in reasons]
    if not usable:
        why = next(iter(_left_out_notes(table, target)), Message("note.one_column"))
        raise Refusal("no_features", ("target", "data"), target=target.name, why=why)
    return usable


def line_features(table: Table, target: Column) -> list[Column]:
    """The columns that could be the x of a line."""
    return [each for each in table.columns if each.single and each.varies and each is not target]


def feature_of(table: Table, settings: Settings) -> Column:
    """The feature of a one-feature lesson: chosen, usual, or the most telling sound one."""
    target = target_of(table, settings)
    candidates = line_features(table, target)
    if settings.feature is not None:
        column = table.column(settings.feature, "feature")
        if column not in candidates:
            raise Refusal("line_feature", ("feature",), name=column.name)
        return column
    if not candidates:
        raise Refusal("no_line_feature", ("target", "data"), target=target.name)
    if table.feature and table.feature != target.name:
        return table.column(table.feature)
    strength, reasons = correlations(table, target.name), left_out(table, target.name)
    return max(
        candidates,
        key=lambda each: (
            not each.left_out,
            reasons.get(each.name) != "gaps",
            not each.binary,
            abs(strength.get(each.name, 0)),
        ),
    )


@cached
def left_out(table: Table, target: str) -> dict[str, str]:
    """The columns that are not features by default, and why not."""
    others = [column for column in table.columns if column.name != target]
    reasons = {column.name: column.left_out for column in others if column.left_out}
    for column in others:
        if column.consecutive and not _goes_with(table, column, target):
            reasons[column.name] = "consecutive"
    if len(reasons) == len(others):  # with nothing better, fit a counter or ask about a doubt
        for last_resort in [each for each in others if each.varies or each.doubt][-1:]:
            del reasons[last_resort.name]

    known = ~np.isnan(table.column(target).values)
    sound = [column for column in others if column.name not in reasons]
    gaps = {column: np.flatnonzero(np.isnan(column.values) & known) for column in sound}
    kept, terms = known.copy(), 0
    rows = left = np.count_nonzero(known)
    for column in sorted(sound, key=lambda each: (len(gaps[each]), each.terms)):
        lost = np.count_nonzero(kept[gaps[column]])
        costly = len(gaps[column]) > max(_MOST_LOST * rows, 1) or left - lost < _LEAST_KEPT * rows
        if terms and lost and costly:
            reasons[column.name] = "gaps"
        else:
            kept[gaps[column]] = False
            left, terms = left - lost, terms + column.terms
    for column in sorted(sound, key=lambda each: each.terms)[::-1]:
        if terms > MOST_TERMS and column.name not in reasons:
            reasons[column.name], terms = "terms", terms - column.terms
    return reasons


def default_notes(table: Table, settings: Settings) -> list[Message]:
    """Which columns the default choices passed over, and why."""
    target, notes = target_of(table, settings), []
    if not (settings.target or table.target):
        candidates = _free_targets(table, settings)
        notes += [
            Message(f"note.not_target.{_flaw(column)}", name=column.name, target=target.name)
            for column in candidates[candidates.index(target) + 1 :][-1:]
        ]
    return notes if settings.features is not None else notes + _left_out_notes(table, target)


def _left_out_notes(table: Table, target: Column) -> list[Message]:
    reasons, notes, grouped = left_out(table, target.name), [], defaultdict(list)
    for column in (each for each in table.columns if each.name in reasons):
        if column.doubt:
            notes.append(Message("note.left_out.doubt", name=column.name, why=column.doubt))
        elif reasons[column.name] == "unread":
            example = column.examples[0]
            notes.append(Message("note.left_out.unread", name=column.name, example=example))
        else:
            grouped[reasons[column.name]].append(column.name)
    return notes + [
        Message(f"note.left_out.{why}", names=listing(names), count=len(names), most=MOST_TERMS)
        for why, names in grouped.items()
    ]


def _goes_with(table: Table, column: Column, target: str) -> bool:
    """Whether their correlation is far beyond chance, as a mere row number's would not be."""
    r = correlations(table, target).get(column.name, 0)
    return r**2 * (table.rows - 2) > _BEYOND_CHANCE**2 * (1 - r**2)


def _free_targets(table: Table, settings: Settings) -> list[Column]:
    candidates, features = targets(table), table.listed(settings.features or ())
    return [column for column in candidates if column not in features] or candidates


def _flaw(column: Column) -> str | None:
    """What makes a column of numbers an unlikely thing to predict."""
    if column.missing > (1 - _LEAST_KEPT) * len(column.values):
        return "gaps"
    if column.partial:  # it is meant as the target, and the user must hear why it cannot be
        return None
    if column.row_number:
        return "row_number"
    if not column.varies:
        return "constant"
    return "flag" if column.binary and len(column.values) >= _FEWEST_FOR_FLAG else None
