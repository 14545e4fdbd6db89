"""One job in another process, which loads a slow library while this one is busy.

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

Job = Callable[[], Any]
Start = Callable[[Job], Job]  # sets a job going, and gives a function that waits for its result


@contextmanager
def process_with(module: str) -> Iterator[Start]:
    """Starts one job over there. If that process is lost, the job is done here instead."""
    ours, theirs = socket.socketpair()
    process = multiprocessing.Process(target=_serve, args=(module, theirs, ours), daemon=True)
    with suppress(OSError):
        process.start()
    theirs.close()

    def start(job: Job) -> Job:
        def result() -> Any:
            try:
                return _received(ours)
            except OSError, EOFError, pickle.UnpicklingError:
                return job()

        with suppress(OSError):
            _send(ours, job)
        return result

    try:
        yield start
    finally:
        ours.close()
        if process.pid:
            process.kill()


def _serve(module: str, line: socket.socket, other_end: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a word
    gc.disable()
    other_end.close()
    with suppress(Exception):  # the caller then does the job itself, and meets the fault there
        importlib.import_module(module)
        _send(line, _received(line)())


def _send(line: socket.socket, value: Any) -> None:
    with line.makefile("wb") as stream:
        pickle.dump(value, stream, 5)  # this protocol streams arrays without copying them


def _received(line: socket.socket) -> Any:
    with line.makefile("rb") as stream:
        return pickle.load(stream)
