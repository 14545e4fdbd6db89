"""One call in another process, which loads a slow library while this one is busy.

scikit-learn takes as long to load as a large file does to read and fit. A thread would not
do, since both jobs need the interpreter.
"""

import gc
import importlib
import multiprocessing
import pickle
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any


@contextmanager
def process_with(module: str) -> Iterator[Callable[[Callable[[], Any]], Any]]:
    """Gives a function that makes one call over there; or here, if that process is lost."""
    ours, theirs = socket.socketpair()
    process = multiprocessing.Process(target=_serve, args=(module, theirs, ours), daemon=True)
    with suppress(OSError):
        process.start()
    theirs.close()

    def call(function: Callable[[], Any]) -> Any:
        try:
            _send(ours, function)
            return _received(ours)
        except (OSError, EOFError, pickle.UnpicklingError):
            return function()

    try:
        yield call
    finally:
        ours.close()
        if process.pid:
            process.kill()


def _serve(module: str, line: socket.socket, other_end: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a word
    gc.disable()
    other_end.close()
    with suppress(Exception):  # the caller then makes the call itself, and meets the fault there
        importlib.import_module(module)
        _send(line, _received(line)())


def _send(line: socket.socket, value: Any) -> None:
    with line.makefile("wb") as stream:
        pickle.dump(value, stream, 5)  # this protocol streams arrays without copying them


def _received(line: socket.socket) -> Any:
    with line.makefile("rb") as stream:
        return pickle.load(stream)
