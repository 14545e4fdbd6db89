"""The server's time to answer one change from one visitor, tables and all."""

import asyncio
import random
import statistics

from benchmarks.students import HARDER, MOVES, Student, baseline_server
from benchmarks.timing import against
from tests.driving import Server


async def alone(student, changes=25):
    rng = random.Random(0)
    await student.join()
    times = [await student.change(rng) for _ in range(changes + 2)][2:]
    await student.socket.close()
    return statistics.median(times)


def baseline_ms():
    with baseline_server() as server:
        return asyncio.run(alone(Student(server)))


def run():
    baseline = baseline_ms()
    with Server() as server:
        for link, move in {**MOVES, **HARDER}.items():
            student = Student(server, link, move)
            ours = asyncio.run(alone(student))
            target = 10 if link.startswith(("/line", "/rates")) else 5
            what = f"{link} ({student.bytes / 1000:.0f} kB)"
            against(what, ours, baseline, target if link in MOVES else None)
