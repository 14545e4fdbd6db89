"""Whether a table is ready to fit, with buttons for whatever there is to settle."""

from lab.defaults import features_of, left_out
from lab.messages import Message, Refusal
from lab.terms import build_terms
from ui.scene import Action, Banner
from ui.scene.controls import action
from ui.view import View


def readiness(view: View) -> Banner:
    t, table, settings = view.t, view.table, view.settings
    target, features = view.target, features_of(table, settings)
    try:
        terms = build_terms(table, target.name, tuple(each.name for each in features), 1)
    except Refusal as refusal:
        why = refusal.message
        return Banner("bad", t("data.not_ready"), t.say(why), _remedies(view, why))
    rows, count = len(terms.y), len(terms.names)
    parts = [t("data.ready_text", rows=rows, read=table.rows, terms=count, target=target.name)]

    reasons = left_out(table, target.name) if settings.features is None else {}
    unused = [column for column in table.columns if column.name in reasons]
    if unused:
        parts.append(t("data.left_out", count=len(unused)))
    questions = [column.doubt for column in unused if column.doubt]
    questions += [note for note in table.notes if note.key in ("note.na", "note.far_value")]
    if not questions:
        return Banner("good", t("data.ready"), t.sentences(*parts))
    text = t.sentences(parts[0], t.say(questions[0]))
    return Banner("wait", t("data.ready_but"), text, _remedies(view, questions[0]))


def _remedies(view: View, question: Message) -> list[Action]:
    def as_type(key: str, kind: str) -> Action:
        column = view.table.reference(view.table.column(question.values["name"]))
        return action(view, key, types=(*view.settings.types, f"{column}={kind}"))

    match question.key:
        case "refused.decimal":
            return [action(view, f"decimal_{mark}", decimal=mark) for mark in ("point", "comma")]
        case "refused.date_order":
            return [action(view, order, date_order=order) for order in ("dmy", "mdy")]
        case "refused.units":
            return [as_type("as_text", "text"), as_type("as_number", "number")]
        case "refused.partial":
            return [as_type("drop_unread", "number")]
        case "note.na":
            return [as_type("na_level", "category")]
        case "note.far_value":
            mark = question.values["mark"]
            return [action(view, "as_missing", mark, missing=(*view.settings.missing, mark))]
    return []
