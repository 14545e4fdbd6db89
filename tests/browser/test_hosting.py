"""The nginx recipe in the docs, run as it is written: a sub-path, and two sticky replicas."""

import shutil
import subprocess
import time
from contextlib import ExitStack

import pytest

from tests.browser.test_uploads import table
from tests.driving import ROOT, Server, fetch, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@pytest.fixture
def site(tmp_path):
    """The public address, and the replicas behind it."""
    replicas = [Server("--server.baseUrlPath=slopewalk", base="/slopewalk") for _ in range(2)]
    port, recipe = free_port(), (ROOT / "docs/nginx.conf").read_text()
    for usual, ours in {8501: replicas[0].port, 8502: replicas[1].port, 8080: port}.items():
        recipe = recipe.replace(f":{usual}", f":{ours}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {folders}\n{recipe} }}"
    )
    with ExitStack() as running:
        for replica in replicas:
            running.enter_context(replica)
        nginx = subprocess.Popen([NGINX, "-e", tmp_path / "errors", "-c", tmp_path / "nginx.conf"])
        running.callback(nginx.wait)
        running.callback(nginx.terminate)
        while not (tmp_path / "pid").exists() and nginx.poll() is None:
            time.sleep(0.05)
        address = f"http://127.0.0.1:{port}/slopewalk"
        assert fetch(f"{address}/_stcore/health") == b"ok"
        yield address, replicas


def test_uploads_stick_to_their_replica_and_a_restart_loses_no_settings(new_tab, site):
    address, replicas = site
    for slope in (2, 3, 4):  # without sticky routing, each upload has even odds of going astray
        tab = new_tab("/data", address)
        tab.upload("mine.csv", table(slope))
        tab.page.get_by_text("mine.csv, as it was read").wait_for()
        tab.page.goto("about:blank")

    tab = new_tab("/line?data=penguins&lang=zh", address)
    tab.type("rate", "0.37")
    assert tab.faults == []
    before = tab.text(".sw-details")
    with tab.changing():
        for replica in replicas:
            replica.stop()
        for replica in replicas:
            replica.start()
    assert tab.text(".sw-details") == before and tab.page.locator(".sw-player").count() == 1
    tab.type("steps", "33")
    assert tab.query == {"data": ["penguins"], "lang": ["zh"], "rate": ["0.37"], "steps": ["33"]}
    tab.page.goto("about:blank")
    tab.faults[:] = [
        each
        for each in tab.faults
        if not any(word in each for word in ("502", "WebSocket", "Client Error"))
    ]
