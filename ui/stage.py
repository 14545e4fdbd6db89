"""The player as a Streamlit component: events in, scenes out."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import streamlit as st

from ui import assets
from ui.files import PLOTLY
from ui.lesson import Lesson, Shown
from ui.payload import pack
from ui.seat import Seat
from ui.sharing import sharing
from ui.staging import staged
from ui.view import View

_KEY = "stage"
# Streamlit sends this text again with every scene, so it only fetches the real thing.
_LOADER = """
const from = (name) => new URL(`{folder}/${{name}}`, document.baseURI).href;
const script = Object.assign(document.createElement("script"), {{ src: from("{plotly}") }});
const load = (onload) => document.head.append(Object.assign(script, {{ onload }}));
const plotly = window.Plotly ?? new Promise(load);
const [{{ render }}] = await Promise.all([import(from("streamlit.js")), plotly]);
export default render;
"""


def play(seat: Seat, lesson: Lesson, view: View, shown: Shown, *, again: bool) -> None:
    """With `again`, the player asks at once for one more run."""
    event, seat.event = seat.event, {}
    seat.serial += 1
    fields = staged(lesson, view, shown, seat.visitor.notices) | {
        "serial": f"{id(seat)}.{seat.serial}",
        "again": again,
        "answers": seat.answered,
        "replays": seat.visitor.replays,
    }
    if share := event.get("share"):
        fields["share"] = sharing(view, share["address"], share["copied"])
    data = pack(fields, event.get("have", ()))
    _component()(key=_KEY, data=data, on_event_change=partial(_receive, seat, lesson))


def _receive(seat: Seat, lesson: Lesson) -> None:
    event = st.session_state[_KEY].get("event")
    if not event:
        return
    seat.event, seat.answered = event, event["id"]
    if event["set"] or "gesture" in event:
        seat.change(lesson, event["set"])
    if gesture := event.get("gesture"):
        seat.visitor.gesture(lesson, gesture["id"], gesture["points"])
    seat.visitor.replays += bool(event.get("replay"))


@cache
def _component() -> Callable[..., Any]:
    """Registered on first use: at import, the server that keeps the register does not exist yet."""
    loader = _LOADER.format(folder=assets.folder(), plotly=PLOTLY)
    # Plotly cannot draw inside a shadow DOM.
    return st.components.v2.component("slopewalk_player", js=loader, isolate_styles=False)
