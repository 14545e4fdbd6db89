"""The player as a Streamlit component."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import streamlit as st

from ui.events import from_json
from ui.host import assets
from ui.host.tab import Tab
from ui.scene.payload import pack
from ui.scene.stage import Stage

_KEY = "stage"


def draw(tab: Tab, stage: Stage) -> None:
    data, tab.figures = pack(stage, tab.figures), ()
    _component()(key=_KEY, data=data, on_request_change=partial(_receive, tab))


def _receive(tab: Tab) -> None:
    if request := st.session_state[_KEY].get("request"):
        tab.send(*map(from_json, request["events"]))
        tab.figures = request["have"]


@cache
def _component() -> Callable[..., Any]:
    """Registered on first use: at import, the server that keeps the register does not exist yet."""
    script = assets.text("component.js").replace("$FOLDER", assets.folder())
    # Plotly cannot draw inside a shadow DOM.
    return st.components.v2.component("slopewalk_player", js=script, isolate_styles=False)
