"""What Streamlit has no setting for. `tests/browser/test_patches.py` fails if one stops working."""

from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lab.reading.options import MOST_BYTES
from ui.host.assets import folder, text
from ui.player import PLOTLY, TEMML, modules

_MARK = b"<title>Streamlit</title>"
_INLINE = ("polyfill.js", "shell.js", "theme.js", "recovery.js")


def keep_uploads_in_memory() -> None:
    """Else one over a megabyte passes through a temporary file. Streamlit makes the parser."""
    MultiPartParser.spool_max_size = 2 * MOST_BYTES


class AmendedShell:
    """Middleware that adds a few lines to Streamlit's HTML, before anything else in it runs."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        page = scope["type"] == "http" and "." not in scope["path"].rpartition("/")[2]
        if not page or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
        # Ask for the whole page, uncompressed: it is a few kilobytes.
        unwanted = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")
        headers = [each for each in scope["headers"] if each[0] not in unwanted]

        async def amended(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif "body" in message:
                message["body"] = message["body"].replace(_MARK, _head())
            await send(message)

        return await self.app({**scope, "headers": headers}, receive, amended)


@cache
def _head() -> bytes:
    # Our scripts would otherwise be found only once the first scene has arrived.
    early = [
        f'<link rel="{"modulepreload" if name in modules() else "preload"}" as="script"'
        f' fetchpriority="low" href="./{folder()}/{name}">'
        for name in (PLOTLY, TEMML, *modules())
        if name != "standalone.js"
    ]
    inline = [f'<script type="module">{text(name)}</script>' for name in _INLINE]
    return "".join(["<title>Slopewalk</title>", *inline, *early]).encode()
