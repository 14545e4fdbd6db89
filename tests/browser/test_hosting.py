"""Behind nginx: the recipe in the docs as it is written, and a stand-in for Community Cloud."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.browser.test_uploads import table
from tests.driving import ROOT, Server, eventually, fetch, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

# Every address is a frame around the same one under /~/+/, where the app is.
CLOUD = """server {
    listen 127.0.0.1:8080;
    location / {
        default_type text/html;
        return 200 '<iframe src="/~/+$request_uri" width="1200" height="680"></iframe>';
    }
    location /~/+/ {
        proxy_pass http://127.0.0.1:8501/;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection "upgrade";
    }
}"""


@contextmanager
def nginx(recipe, servers, folder):
    """Its address. The recipe's ports, 8080 and from 8501 up, are changed for free ones."""
    port = free_port()
    for usual, ours in [(8080, port), *enumerate((each.port for each in servers), 8501)]:
        recipe = recipe.replace(f":{usual}", f":{ours}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {folders}\n{recipe} }}"
    )
    with subprocess.Popen([NGINX, "-e", folder / "errors", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually((folder / "pid").exists)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@pytest.fixture
def site(tmp_path):
    """The public address, and the replicas behind it."""
    replicas = [Server("--server.baseUrlPath=slopewalk", base="/slopewalk") for _ in range(2)]
    with ExitStack() as running:
        for replica in replicas:
            running.enter_context(replica)
        recipe = (ROOT / "docs/nginx.conf").read_text()
        address = running.enter_context(nginx(recipe, replicas, tmp_path)) + "/slopewalk"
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
    tab.finish()
    before = tab.text(".sw-details")
    with tab.changing():
        for replica in replicas:
            replica.stop()
        for replica in replicas:
            replica.start()
    assert tab.text(".sw-details") == before and tab.page.locator(".sw-player").count() == 1
    tab.type("steps", "33")
    assert tab.query == {"data": ["penguins"], "lang": ["zh"], "rate": ["0.37"], "steps": ["33"]}
    tab.leave_after_outage()


@pytest.mark.parametrize("path", ["/line", "/"])
def test_inside_community_clouds_frame_share_gives_the_outer_address(
    new_tab, server, tmp_path, path
):
    with nginx(CLOUD, [server], tmp_path) as address:
        tab = new_tab(None, address)
        tab.page.goto(f"{address}{path}?rate=0.37")
        frame = tab.page.frame_locator("iframe")
        frame.get_by_role("button", name="Share", exact=True).click()
        link = frame.locator(".sw-share textarea").input_value()
        assert link.startswith(f"{address}{path}?v=1&")
        tab.page.goto(link)
        assert frame.locator("[data-control=rate] input.sw-box").input_value() == "0.37"
        tab.page.goto("about:blank")
