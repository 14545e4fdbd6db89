"""A class on one process. CLASS_SECONDS (default 600) sets how long the main run lasts."""

import asyncio
import itertools
import os
import random
import statistics
import time

import psutil

from benchmarks.server import baseline_ms
from benchmarks.students import HEAVY, MOVES, Student
from benchmarks.timing import p95, say
from tests.driving import Server

PATIENCE_S = 10


async def study(student, seat, seconds, every=2):
    """Each change's time; None for one that was not answered."""
    rng, times = random.Random(f"{seat} {seconds}"), []
    end = time.monotonic() + seconds
    await asyncio.sleep(rng.uniform(0, every))
    while (began := time.monotonic()) < end:
        try:
            times.append(await asyncio.wait_for(student.change(rng), PATIENCE_S))
        except TimeoutError:
            return [*times, None]
        await asyncio.sleep(began + every * rng.uniform(0.75, 1.25) - time.monotonic())
    return times


async def watch(process, seconds):
    sizes = []
    for _ in range(20):
        await asyncio.sleep(seconds / 20)
        sizes.append(process.memory_info().rss / 1e6)
    return sizes


async def lesson(server, name, links, seconds, baseline, heavy=False):
    seats = itertools.islice(itertools.cycle(links), 100)
    students = [await Student(server, link, MOVES[link]).join() for link in seats]
    work = [study(student, seat, seconds) for seat, student in enumerate(students)]
    if heavy:  # the most work that is allowed, asked for again as soon as it is answered
        students.append(await Student(server, *HEAVY).join())
        work.append(study(students[-1], "heavy", seconds, every=0))
    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    sizes, *played = await asyncio.gather(watch(process, seconds), *work)
    busy = process.cpu_percent()
    await asyncio.gather(*(student.socket.close() for student in students))

    times = [each for seat in played[:100] for each in seat]
    answered = [each for each in times if each is not None]
    lost = len(times) - len(answered)
    figure = f"p50 {statistics.median(answered):.0f}, p95 {p95(answered):.0f} ms"
    figure += f" against {baseline:.0f}; {lost} of {len(times)} lost"
    say(f"100 students, {name}, {seconds} s", figure, not lost and p95(answered) < baseline)
    figure = f"{sizes[9]:.0f} MB halfway, {sizes[-1]:.0f} at the end; {busy:.0f}% of a core"
    say("  the server", figure, max(sizes) < 500 and sizes[-1] < 1.1 * sizes[9])
    if heavy:
        runs = [each for each in played[-1] if each is not None]
        figure = f"{len(runs)} runs, {statistics.median(runs):.0f} ms each" if runs else "no answer"
        say("  the heavy visitor", figure)


async def burst(server):
    began = time.perf_counter()
    link = next(iter(MOVES))
    arrivals = (Student(server, link, MOVES[link]).join() for _ in range(30))
    students = await asyncio.gather(*arrivals, return_exceptions=True)
    served = [each for each in students if isinstance(each, Student) and each.control]
    figure = f"{len(served)} served in {time.perf_counter() - began:.1f} s, tables included"
    say("30 students open a link at once, on a cold server", figure, len(served) == 30)
    await asyncio.gather(*(student.socket.close() for student in served))


def run():
    baseline, seconds = baseline_ms(), int(os.environ.get("CLASS_SECONDS", 600))
    with Server() as server:
        asyncio.run(burst(server))
        asyncio.run(lesson(server, "over all pages", MOVES, seconds, baseline))
        asyncio.run(lesson(server, "all on /rates", ["/rates"], 30, baseline))
        asyncio.run(lesson(server, "and one heavy visitor", MOVES, 30, baseline, heavy=True))
