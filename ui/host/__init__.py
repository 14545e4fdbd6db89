"""Streamlit as a host: it carries events to a session, and draws the page that comes back."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

from starlette.middleware import Middleware

from ui.host import assets, network, patches, uploads
from ui.player import PLOTLY


def server_options(preload: str) -> dict[str, Any]:
    """For `st.App`, which Streamlit expects to find in `app.py` itself."""

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        # The slow parts, while the first visitor's browser is still loading Streamlit.
        threading.Thread(target=assets.compressed, args=[PLOTLY], daemon=True).start()
        threading.Thread(target=import_module, args=[preload], daemon=True).start()
        sweeping = asyncio.create_task(uploads.free_expired_sessions())
        yield
        sweeping.cancel()

    network.check_hosts_on_loopback()
    network.skip_public_address_lookup()
    patches.keep_uploads_in_memory()
    shell = Middleware(patches.AmendedShell)
    return {"routes": [assets.ROUTE], "middleware": [shell], "lifespan": lifespan}
