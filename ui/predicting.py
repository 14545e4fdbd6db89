"""A form that predicts for a new row, in original units."""

from collections.abc import Callable

import streamlit as st

from lab.evaluation import Entry, new_row, predict_row
from lab.kinds import Number
from lab.messages import Refusal
from ui.lesson import Change, Shown
from ui.markup import for_markdown, tag
from ui.view import View


def prediction_form(view: View, shown: Shown, change: Change) -> None:
    t, model = view.t, shown.model
    fold = st.expander(t("predict.heading"), key=f"predict_{t.language}", on_change="rerun")
    if not fold.open or model is None:
        return
    try:
        entries, fault = new_row(model, view.settings.row), ""
    except Refusal as refusal:
        entries, fault = new_row(model, ()), t.say(refusal.message)
    keys = [f"row_{position}" for position in range(len(entries))]

    def submit() -> None:
        values = [st.session_state[key] for key in keys]
        change({"row": [str(value).strip() or "?" for value in values]})

    with fold:
        with st.container(horizontal=True):
            for position, (entry, key) in enumerate(zip(entries, keys, strict=True)):
                typed = view.settings.row[position] if fault else Number(0, 0).write(entry.value)[0]
                _field(view, entry, key, typed, submit)
        if fault:
            st.html(tag("p.sw-result", fault, data_tone="bad", role="alert"))
            return
        answer = t(
            "predict.answer",
            name=view.titled(model.terms.target),
            value=predict_row(model, entries),
        )
        warnings = [
            tag(
                "p.sw-result",
                t("predict.outside", name=e.source.name, value=e.value, low=e.low, high=e.high),
                data_tone="wait",
            )
            for e in entries
            if e.outside
        ]
        st.html(
            tag(
                "div",
                tag("p.sw-result", tag("strong", answer), data_tone="good"),
                warnings,
                role="status",
            )
        )


def _field(view: View, entry: Entry, key: str, typed: str, submit: Callable[[], None]) -> None:
    label, levels = for_markdown(entry.source.name), entry.source.levels
    if levels:
        st.session_state[key] = int(entry.value)
        options = range(len(levels))
        st.selectbox(
            label, options, format_func=levels.__getitem__, key=key, on_change=submit, width=150
        )
    else:
        st.session_state[key] = typed
        st.text_input(label, key=key, on_change=submit, width=150)
