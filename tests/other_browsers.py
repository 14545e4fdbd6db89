"""Firefox and WebKit as Debian builds them. Playwright drives only builds of its own.

Each gives `open(address)`, `run(expression)`, `drag(start, end)` and `screenshot()`.
"""

import base64
import itertools
import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from websockets.sync.client import connect

from tests.driving import eventually, fetch, free_port

FIREFOX = shutil.which(os.environ.get("FIREFOX", "firefox-esr"))
WEBKIT = shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")
WINDOW = {"width": 1280, "height": 800}

# With no names and no proxy, none of Firefox's own services can be reached.
_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}


class Firefox:
    """Over WebDriver BiDi, which it speaks with no driver."""

    def __init__(self, line):
        self._line, self._ids = line, itertools.count(1)
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def open(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="interactive")

    def run(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        answer = self._ask("script.evaluate", target={"context": self._tab}, **script)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def drag(self, start, end):
        self._ask("input.performActions", context=self._tab, actions=_dragging(start, end))

    def screenshot(self):
        picture = self._ask("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(picture["data"])

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._line.recv(timeout=60))
        assert "result" in answer, answer
        return answer["result"]


class WebKit:
    """Over classic WebDriver."""

    def __init__(self, driver):
        self._address = f"{driver}/session"
        self._address += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", **WINDOW)

    def open(self, address):
        self._ask("/url", url=address)

    def run(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def drag(self, start, end):
        self._ask("/actions", actions=_dragging(start, end))

    def screenshot(self):
        return base64.b64decode(self._ask("/screenshot"))

    def _ask(self, path, **body):
        data = json.dumps(body).encode() if body else None
        return json.loads(fetch(self._address + path, data, timeout=60))["value"]


@contextmanager
def firefox():
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, ExitStack() as stack:
        lines = (f'user_pref("{name}", {json.dumps(each)});' for name, each in _PREFERENCES.items())
        Path(home, "user.js").write_text("\n".join(lines))
        flags = ["--headless", "--profile", home, f"--remote-debugging-port={port}"]
        size = {f"MOZ_HEADLESS_{name.upper()}": str(each) for name, each in WINDOW.items()}
        stack.enter_context(_running([FIREFOX, *flags], home, **size))
        address = f"ws://127.0.0.1:{port}/session"
        line = _once_listening(lambda: connect(address, proxy=None, max_size=None))
        yield Firefox(stack.enter_context(line))


@contextmanager
def webkit():
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", WEBKIT, f"--port={port}"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, _running(command, home):
        _once_listening(lambda: fetch(f"http://127.0.0.1:{port}/status"))
        yield WebKit(f"http://127.0.0.1:{port}")


@contextmanager
def _running(command, home, **variables):
    """In a process group of its own, so that its many children end with it."""
    env = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8", **variables}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _once_listening(call):
    def attempt():
        with suppress(OSError):
            return call()

    return eventually(attempt)


def _dragging(start, end):
    first, last = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end))
    down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
    steps = [first, down, {**last, "duration": 100}, up]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]
