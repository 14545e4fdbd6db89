"""Slopewalk: `streamlit run app.py`."""

import streamlit as st

from ui import host


def main() -> None:
    # Imported late, so that the server can start to answer while these load.
    from pages import LESSONS
    from ui.host.page import draw

    draw(LESSONS)


# `main` must be a callable: given a script, Streamlit would serve `pages/` itself on a deep link.
app = st.App(main, **host.server_options(preload="pages"))
