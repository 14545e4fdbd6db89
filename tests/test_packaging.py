"""The wheel holds the whole app, and runs from any folder with safe defaults."""

import os
import shutil
import subprocess
import sys
import zipfile

import psutil
import pytest

from tests.driving import ROOT, Server, Tab, chromium

SHIPPED = ("core", "lab", "pages", "ui", ".streamlit")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("build") / "source"
    ignored = shutil.ignore_patterns(
        ".venv", ".git", "node_modules", "build", "*_cache", "__pycache__", "*.egg-info"
    )
    shutil.copytree(ROOT, source, ignore=ignored)
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", source]
    subprocess.run(command, check=True, capture_output=True)
    return next(source.glob("dist/*.whl"))


def test_the_wheel_holds_every_file_of_the_app_and_nothing_generic(wheel):
    files = [
        ROOT / "app.py",
        ROOT / "cli.py",
        *(path for name in SHIPPED for path in (ROOT / name).rglob("*.*")),
    ]
    expected = {
        f"slopewalk/{path.relative_to(ROOT).as_posix()}" for path in files if path.suffix != ".pyc"
    }
    assert {
        name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name
    } == expected


def test_installed_it_runs_from_anywhere_on_loopback_only(wheel, tmp_path):
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        tmp_path,
        wheel,
    ]
    subprocess.run(install, check=True, capture_output=True)
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    program = "from slopewalk import core; print(core.__file__, core.fit([0, 1], [1, 3]).coef)"
    said = subprocess.check_output(
        [sys.executable, "-c", program], env=env, cwd=tmp_path, text=True
    )
    assert said.startswith(str(tmp_path)) and said.endswith("[2.]\n")

    with (
        Server(command=[str(tmp_path / "bin/slopewalk")], env=env) as server,
        chromium() as browser,
    ):
        tab = Tab(browser, server.address).open("/features?lang=zh")
        assert "已收敛" in tab.text(".sw-verdict") and tab.faults == []
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_streamlit_run_works_too():
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    with Server(command=command) as server, chromium() as browser:
        tab = Tab(browser, server.address).open("/rates")
        assert "α = 1 wins" in tab.text(".sw-verdict") and tab.faults == []
