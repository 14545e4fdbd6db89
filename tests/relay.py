"""The link between a browser and a server, on loopback: it can be slowed, held up and cut."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self.server = server
        self.up = True
        self.delay = 0  # seconds, each way
        self.bytes_a_second = float("inf")
        self.answers = threading.Event()  # clear it to hold back what the server sends
        self.answers.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._lines = []
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        _hang_up(self._listener)

    def cut(self):
        """Whatever was on its way is lost. Set `up` again to let the browser reconnect."""
        self.up = False
        while self._lines:
            _hang_up(self._lines.pop())
        self.answers.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._join(self._listener.accept()[0])

    def _join(self, browser):
        try:
            server = self.up and socket.create_connection(("127.0.0.1", self.server.port))
        except OSError:
            server = None
        if not server:
            return _hang_up(browser)
        self._lines += [browser, server]
        for ends in ((browser, server, None), (server, browser, self.answers)):
            threading.Thread(target=self._carry, args=ends, daemon=True).start()
        return None

    def _carry(self, source, sink, gate):
        with suppress(OSError):
            while data := source.recv(2**20):
                time.sleep(self.delay + len(data) / self.bytes_a_second)
                if gate:
                    gate.wait()
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)  # closing alone would not wake a thread that waits on it
    line.close()
