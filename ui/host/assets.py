"""The route that serves the player's files: compressed once, and cached for good."""

import gzip
import hashlib
import threading
from functools import cache
from pathlib import Path

from cachetools import cached
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ui.player import libraries, modules

_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}


@cache
def _files() -> dict[str, Path]:
    return libraries() | modules()


@cache
def folder() -> str:
    """Where the files are, relative to any page. It changes whenever one of them does."""
    digest = hashlib.blake2b(digest_size=6)
    for path in _files().values():
        digest.update(path.read_bytes())
    return f"_slopewalk/{digest.hexdigest()}"


@cache
def text(name: str) -> str:
    """One of this host's own scripts or style sheets."""
    return Path(__file__).with_name(name).read_text("utf-8")


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files():
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    kind = _TYPES[Path(name).suffix]
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(_files()[name].read_bytes(), 200, headers, kind)
    return Response(compressed(name), 200, headers | {"Content-Encoding": "gzip"}, kind)


@cached({}, condition=threading.Condition())  # a class that arrives at once waits for one result
def compressed(name: str) -> bytes:
    return gzip.compress(_files()[name].read_bytes(), 6)


# Routes ignore `server.baseUrlPath`, so this one accepts any prefix; and any version, since
# component.js makes one up to try again.
ROUTE = Route("/{prefix:path}_slopewalk/{version}/{name}", _serve)
