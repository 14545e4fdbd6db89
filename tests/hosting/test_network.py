"""Whom the server answers, and that it calls nobody."""

import json
import os
import re
import socket
import sys

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.driving import ROOT, Server, eventually
from tests.hosting import offline

OFFLINE = (sys.executable, offline.__file__)
LOCAL = ["localhost", "127.0.0.1", "[::1]"]
NAMES = [*LOCAL, "127.0.0.2", "school.test", "other.test"]


def accepts(server, name, origin=None):
    """The name goes in the Host header alone: the connection is to the server's own port."""
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        try:
            with connect(f"ws://{name}:{server.port}/_stcore/stream", sock=line, origin=origin):
                return True
        except InvalidStatus:
            return False


def accepted(server):
    return [name for name in NAMES if accepts(server, name)]


@pytest.fixture
def serve(tmp_path):
    """A server whose operator's home, and so their config file, is under `tmp_path`."""
    (tmp_path / ".streamlit").mkdir()

    def server(*flags, **variables):
        env = {**os.environ, "HOME": str(tmp_path), **variables}
        return Server(*flags, command=OFFLINE, env=env)

    return server


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        ([], LOCAL),
        (["--server.address", "127.0.0.1"], LOCAL),
        (["--server.address=localhost"], LOCAL),
        (["--server.address=127.0.0.2"], [*LOCAL, "127.0.0.2"]),
        (["--server.address=0.0.0.0"], NAMES),
        (["--server.address=0.0.0.0", "--server.allowedHosts=school.test"], ["school.test"]),
    ],
)
def test_host_names_are_checked_on_any_loopback_address(serve, flags, names):
    with serve(*flags) as server:
        assert accepted(server) == names


@pytest.mark.parametrize("flags", [[], ["--server.address=0.0.0.0"]])
def test_an_operators_own_names_win(serve, tmp_path, flags):
    with serve(*flags, STREAMLIT_SERVER_ALLOWED_HOSTS="other.test") as server:
        assert accepted(server) == ["other.test"]
    (tmp_path / ".streamlit/config.toml").write_text('server.allowedHosts = ["school.test"]')
    with serve(*flags) as server:
        assert accepted(server) == ["school.test"]


def test_the_check_stays_on_when_streamlit_reads_its_config_again(serve, tmp_path):
    with serve() as server:
        (tmp_path / ".streamlit/config.toml").write_text("server.maxMessageSize = 99")
        eventually(lambda: "An update to the [server] config" in server.log.read_text())
        assert accepted(server) == LOCAL


def test_the_docker_command_calls_nobody(serve):
    """With `--server.headless`, which `Server` adds, the classroom's command is the same."""
    entry = re.search(r"ENTRYPOINT (.*)", (ROOT / "Dockerfile").read_text())[1]
    with serve(*json.loads(entry)[1:]) as server:
        assert not accepts(server, "school.test", origin="http://other.test")
        said = server.log.read_text()
    assert offline.ATTEMPT not in said
