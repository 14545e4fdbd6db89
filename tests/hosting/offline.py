"""The `slopewalk` command with a mock for a network: it prints each attempt, and refuses it.

Whatever address it is told to listen on, it listens on loopback.
"""

import runpy
import socket
import sys
from pathlib import Path

ATTEMPT = "tried to reach"
_OWN = ("localhost", "127.", "::", "0.0.0.0")
_bind = socket.socket.bind


def refuse(event, arguments):
    if event == "socket.connect" and arguments[0].type == socket.SOCK_DGRAM:
        raise OSError("no route")  # this only asks the routing table, and would send nothing
    lookup = event.startswith(("socket.getaddrinfo", "socket.gethostby"))
    if event in ("socket.connect", "socket.sendto") or (
        lookup and not str(arguments[0]).startswith(_OWN)
    ):
        print(ATTEMPT, arguments, flush=True)
        raise OSError("no network")


def bind(self, address):
    _bind(self, ("127.0.0.1", address[1]))


if __name__ == "__main__":
    sys.addaudithook(refuse)
    socket.socket.bind = bind
    runpy.run_path(str(Path(__file__).parents[2] / "cli.py"), run_name="__main__")
