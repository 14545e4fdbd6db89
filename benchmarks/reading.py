"""Reading grows no faster than the rows, and a change of rate hardly grows at all."""

import io
import itertools
import random
import subprocess
import sys

import numpy as np

from benchmarks.maths import made_up
from benchmarks.timing import median_ms, say
from lab.sources import Upload
from tests.course.showing import Visit
from tests.driving import ROOT

# In a process of its own, so that the peak of memory is this file's.
_READER = """
import psutil, sys, time
from lab.reading.options import Options
from lab.sources import Upload
Upload("warm", b"x,y\\n1,2\\n3,4").table(Options())
data, before = sys.stdin.buffer.read(), psutil.Process().memory_info().rss
began = time.perf_counter()
Upload("file", data).table(Options())
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.perf_counter() - began, int(peak.split()[1]) / 1e3 - before / 1e6)
"""


def as_csv(rows, european=False, columns=10):
    X, y = made_up(rows, columns - 1)
    text = io.StringIO()
    header = ",".join(f"c{i}" for i in range(columns))
    np.savetxt(text, np.column_stack([X, y]), "%.4f", ",", header=header, comments="")
    return text.getvalue().translate(str.maketrans(",.", ";,") if european else {}).encode()


def change_ms(link, upload=None, *, table):
    """Without the `table` of scores, which is sent after the picture and must read every row."""
    visit, rng = Visit(link, upload), random.Random(table)  # rates not seen before
    visit.page.details()

    def change():
        page = visit.change(rate=str(rng.uniform(0.01, 0.1))).page
        return table and page.details()

    return median_ms(change, 31)


def run():
    for european in (False, True):
        costs = []
        for rows in (20_000, 200_000):
            command, data = [sys.executable, "-c", _READER], as_csv(rows, european)
            said = (subprocess.check_output(command, input=data, cwd=ROOT) for _ in range(5))
            costs.append(np.median([list(map(float, each.split())) for each in said], axis=0))
        (time_a, size_a), (time_b, size_b) = costs
        what = f"20,000 → 200,000 rows × 10, {'decimal commas' if european else 'plain'}"
        figure = f"{time_a:.2f} → {time_b:.2f} s; {size_a:.0f} → {size_b:.0f} MB"
        say(what, figure, time_b <= 10 * time_a and size_b <= 10 * size_a)
    uploads = [Upload("file", as_csv(rows)) for rows in (20_000, 200_000)]
    for link, table in itertools.product(
        ("/line?steps=1500", "/features?steps=1500"), (False, True)
    ):
        boston = change_ms(link, table=table)
        small, large = (change_ms(f"{link}&data=upload", each, table=table) for each in uploads)
        figure = f"{boston:.1f} ms on Boston; {small:.1f} on 20,000; {large:.1f} on 200,000"
        say(
            f"a change of rate, {link}{', with table' if table else ''}", figure, large < 2 * boston
        )
