"""A real server and a real browser, for the browser tests and the benchmarks."""

import io
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from unicodedata import normalize
from urllib.parse import parse_qs, urlsplit

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.known import explored

ROOT = Path(__file__).parents[1]
SLOPEWALK = (sys.executable, str(ROOT / "cli.py"))
PLAYER = "document.querySelector('.sw-player').player"
_OUTAGE = re.compile(
    "502|WebSocket|Client Error|net::ERR_|when disconnected|server is not responding"
)
_ITALIC = re.compile("[\U0001d400-\U0001d7ff]")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(address, data=None, timeout=10):
    return _DIRECT.open(address, data, timeout).read()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Server:
    """`command`, serving on a loopback port, from an empty folder."""

    def __init__(self, *flags, command=SLOPEWALK, base="", env=None):
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}{base}"
        self.command = [*command, f"--server.port={self.port}", "--server.headless=true", *flags]
        self.env = env

    def start(self):
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name) / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder.name, stdout=log, stderr=log, env=self.env
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                fetch(f"{self.address}/_stcore/health")
                return self
            except OSError:
                time.sleep(0.02)
        said = self.log.read_text()
        self.stop()
        raise RuntimeError(f"the server did not start:\n{said}")

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--no-proxy-server", "--enable-unsafe-swiftshader", *flags],
        )
        yield browser
        browser.close()


class Tab:
    """A new visitor. It notes every console error, and every request to anywhere else."""

    def __init__(self, browser, address, **context):
        self.address = address
        self.context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 720}, **context}
        )
        self.page = page = self.context.new_page()
        self.faults, self.messages = [], []
        page.set_default_timeout(30_000)
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", self._check)
        page.on("websocket", lambda line: line.on("framereceived", self.messages.append))

    def _check(self, request):
        if (
            request.url.startswith("http")
            and urlsplit(request.url).hostname != urlsplit(self.address).hostname
        ):
            self.faults.append(f"outside request: {request.url}")

    def open(self, link, guided=False):
        link = link if guided or "://" in link else explored(link)
        self.page.goto(link if "://" in link else self.address + link)
        return self.settle()

    def settle(self):
        self.page.wait_for_selector(".sw-player[data-settled=true]")
        if self.page.url.startswith("http"):
            self.page.wait_for_selector("[data-test-script-state=notRunning]")
        return self

    def leave_after_outage(self):
        """Leave the app, and forget what the browser and Streamlit said about the connection."""
        self.page.goto("about:blank")
        self.faults[:] = [each for each in self.faults if not _OUTAGE.search(each)]

    @contextmanager
    def changing(self):
        """Wait for the scene that answers whatever is done inside."""
        before = self.player("scene.serial")
        yield
        self.page.wait_for_function(
            "old => (document.querySelector('.sw-player')?.player.scene?.serial ?? old) !== old",
            arg=before,
        )
        self.settle()

    def player(self, expression):
        return self.page.evaluate(f"{PLAYER}.{expression}")

    def click(self, name):
        with self.changing():
            self.page.get_by_role("button", name=name, exact=True).first.click()

    def visit(self, name, guided=False):
        with self.changing():
            self.page.get_by_test_id("stTopNavLink").filter(has_text=name).first.click()
        if not guided and self.player("scene.card"):
            with self.changing():
                self.page.click(".st-key-mode button")

    def type(self, control, text):
        box = self.page.locator(f"[data-control={control}] input.sw-box")
        if not box.count():
            self.page.click(".sw-fold")
        with self.changing():
            box.fill(text)
            box.press("Enter")

    def go_to(self, step):
        self.page.fill(".sw-counter", str(step))
        self.page.press(".sw-counter", "Enter")
        self.settle()

    def finish(self):
        self.player(f"clock.seek({PLAYER}.clock.last)")

    def upload(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.set_input_files("input[type=file]", file)

    def text(self, selector):
        """With a formula's italic letters as plain ones."""
        text = " ".join(" ".join(self.page.locator(selector).all_inner_texts()).split())
        return _ITALIC.sub(lambda found: normalize("NFKC", found[0]), text).replace("y ˆ", "ŷ")

    @property
    def query(self):
        return parse_qs(urlsplit(self.page.url).query, keep_blank_values=True)

    def on_screen(self, panel, x, y):
        """Where a value lies, in page pixels."""
        box = self.page.locator(f"[data-panel={panel}] .sw-area").bounding_box()
        left, top = self.player(f"board.panels.get('{panel}').axes.toScreen({x}, {y})")
        return box["x"] + left, box["y"] + top

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end):
        with self.changing():
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=6)
            self.page.mouse.up()

    def pixels(self, selector=".sw-board"):
        picture = self.page.screenshot(clip=self.page.locator(selector).bounding_box())
        return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), dtype=int)

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).click()
        return Path(started.value.path()).read_bytes()
