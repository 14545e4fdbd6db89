"""Slopewalk: `streamlit run app.py`."""

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware

from lab.reading.options import MOST_BYTES
from pages import LESSONS
from ui import assets, course
from ui.shell import Shell

# By default an upload of more than a megabyte passes through a temporary file on its way in.
MultiPartParser.spool_max_size = 2 * MOST_BYTES


def main() -> None:
    course.run(LESSONS)


# `main` must be a callable: given a script, Streamlit would serve `pages/` itself on a deep link.
app = st.App(main, routes=[assets.ROUTE], middleware=[Middleware(Shell)], lifespan=assets.warm_up)
