"""Timing, and one way to print a result beside its target."""

import statistics
import time


def median_ms(function, repeats=15):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        function()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def say(what, figure, met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<58}{figure:<58}{verdict}", flush=True)


def against(what, ours, theirs, target=None):
    """Two times in milliseconds, and how many times sooner ours must be."""
    wanted = f" (target {target}×)" if target else ""
    figure = f"{ours:.4g} ms against {theirs:.4g}: {theirs / ours:.3g}×{wanted}"
    say(what, figure, target and theirs / ours >= target)
