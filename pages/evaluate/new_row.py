"""A form that predicts for a new row, in original units."""

from lab.evaluation import Entry, new_row, predict_row
from lab.kinds import Number
from lab.messages import Refusal
from lab.model import Model
from ui.lesson import Form
from ui.scene import Control
from ui.view import View
from ui.words.markup import Html, message_box, tag


def form(view: View, model: Model) -> Form:
    return Form(view.t("predict.heading"), "row", lambda: _content(view, model))


def _content(view: View, model: Model) -> tuple[list[Control], Html]:
    t, table = view.t, view.table
    keys = {each.name: table.reference(table.column(each.name)) for each in model.terms.sources}
    texts = dict(each.partition("=")[::2] for each in view.settings.row)
    typed = {name: texts[key] for name, key in keys.items() if key in texts}
    fields = [
        _field(keys[each.source.name], each, typed.get(each.source.name))
        for each in new_row(model, {})
    ]
    try:
        entries = new_row(model, typed)
    except Refusal as refusal:
        return fields, message_box(t.say(refusal.message), "bad")
    name, value = view.titled(model.terms.target), predict_row(model, entries)
    answer = message_box(tag("strong", t("predict.answer", name=name, value=value)), "good")
    warnings = [
        message_box(t("predict.outside", name=each.source.name, **vars(each)), "wait")
        for each in entries
        if each.outside
    ]
    return fields, tag("div", answer, warnings, role="status")


def _field(key: str, typical: Entry, typed: str | None) -> Control:
    text = typed or Number(0, 0).write(typical.value)[0]
    levels = [(str(index), level) for index, level in enumerate(typical.source.levels)]
    value = "0" if levels and text not in dict(levels) else text
    return Control("menu" if levels else "text", key, typical.source.name, value, levels)
