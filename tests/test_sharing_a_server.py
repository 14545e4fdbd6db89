"""What lets a class share one process: a bounded cache that nobody can alter, and queues."""

import gc
import pkgutil
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, wait
from types import FunctionType, ModuleType
from unittest import mock

import numpy as np
import pytest

import core
from lab import curves
from lab.cache import Cache
from lab.datasets import bundled
from lab.experiment import experiment
from lab.settings import Settings
from lab.sources import Upload
from lab.table import Column, Table
from pages import LESSONS
from tests.course.showing import Visit
from ui.events import GoTo
from ui.host.tab import Tab
from ui.scene.frames import frames_for
from ui.session import Session
from ui.words import Text


def new_table():
    X = np.random.default_rng(0).normal(size=(3, 60))
    return Table("new", tuple(Column(f"c{i}", "number", each) for i, each in enumerate(X)))


def test_the_cache_keeps_the_latest_results_that_fit():
    cache, made = Cache(1_000_000), []

    def ask(key):
        cache.section(key % 2).get(key, lambda: made.append(key) or np.zeros(12_000))

    for key in [*range(30), 29, 21, 0]:
        ask(key)
    assert made == [*range(30), 0]


def test_a_tables_results_stay_within_its_budget():
    table = new_table()
    tracemalloc.start()
    for rate in np.linspace(0.01, 0.5, 40):  # each run is 1.6 MB
        experiment(table, Settings(rate=rate, steps=50_000))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 8e6 < held < 20e6


def arrays_in(*roots):
    seen, waiting = set(), list(roots)
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | ModuleType | FunctionType):
            seen.add(id(each))
            waiting += gc.get_referents(each)
            if isinstance(each, np.ndarray):
                yield each


@pytest.mark.parametrize("data", ["boston", "penguins", "noisy_line"])
def test_no_array_that_visitors_share_can_be_written_to(data):
    for lesson in LESSONS:
        visit = Visit(f"/{lesson.id}?data={data}")
        visit.page.details()
    others = curves.sample("x^2", (0, 1)), frames_for(visit.view, 9000, 100).steps
    shared = list(arrays_in(bundled(Settings(data)), others))
    assert len(shared) > 100 and [each.shape for each in shared if each.flags.writeable] == []


def fit(table, **settings):
    return lambda: experiment(table, Settings(**settings))


def read(rows):
    return lambda: Visit("/data?data=upload", Upload("file", b"x,y\n" + b"1.5,2\n2,7.5\n" * rows))


@pytest.mark.parametrize(
    ("slow_part", "heavy", "light"),
    [
        ("core.descend", lambda: fit(new_table(), steps=90_000), fit(new_table(), steps=99)),
        ("lab.reading.reader.find_layout", lambda: read(20_000), read(5)),
    ],
)
def test_heavy_jobs_wait_for_each_other_and_light_ones_for_nobody(slow_part, heavy, light):
    working, entered, release = (
        pkgutil.resolve_name(slow_part),
        threading.Event(),
        threading.Event(),
    )

    def the_first_is_held(*given, **options):
        if not entered.is_set():
            entered.set()
            release.wait(60)
        return working(*given, **options)

    with mock.patch(slow_part, the_first_is_held), ThreadPoolExecutor(3) as pool:
        try:
            first = pool.submit(heavy())
            assert entered.wait(60)
            second = pool.submit(heavy())
            assert pool.submit(light).result(30)
            assert not wait([second], 1).done
        finally:
            release.set()
        assert first.result() and second.result()


def test_a_run_that_is_overtaken_loses_no_event_and_leaves_no_old_page():
    tab, entered, release = Tab(Session(LESSONS), Text()), threading.Event(), threading.Event()
    working = core.descend

    def held(*given, **options):
        if not entered.is_set():
            entered.set()
            release.wait(60)
        return working(*given, **options)

    tab.send(GoTo("line", {"rate": ["0.0777"]}))
    with mock.patch("core.descend", held), ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(tab.answer, print)]
        assert entered.wait(60)
        tab.send(GoTo("curve", {"stop": ["explore"]}))
        runs.append(pool.submit(tab.answer, print))
        wait(runs, 0.5)
        release.set()
    assert [run.result().stage.page for run in runs] == ["line", "curve"]
    assert tab.unsent.stage.page == "curve" and tab.download("history.csv").count(b"f(x)") == 1
