"""Slopewalk: `streamlit run app.py`."""

import streamlit as st

from pages import LESSONS
from ui import host


def main() -> None:
    host.run(LESSONS)


# `main` must be a callable: given a script, Streamlit would serve `pages/` itself on a deep link.
app = st.App(main, **host.server_options())
