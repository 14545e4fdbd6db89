"""The wheel holds the whole app, and runs from any folder with safe defaults."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version

import psutil
import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.driving import ROOT, Server, Tab, chromium
from ui.player import PLOTLY, libraries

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
        *(ROOT / name for name in ("app.py", "cli.py", "NOTICES.md")),
        *(path for name in SHIPPED for path in (ROOT / name).rglob("*.*")),
    ]
    expected = {
        f"slopewalk/{path.relative_to(ROOT).as_posix()}" for path in files if path.suffix != ".pyc"
    }
    assert {
        name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name
    } == expected


def test_the_notices_name_every_data_set_and_plotlys_own_copyright():
    notices = (ROOT / "NOTICES.md").read_text("utf-8")
    banner = libraries()[PLOTLY].read_text("utf-8")[:200]
    owed = [re.search("Copyright .*", banner)[0], *(path.name for path in ROOT.glob("lab/data/*"))]
    assert [each for each in owed if each not in notices] == []


def test_the_requirements_admit_only_the_tested_streamlit_and_a_pyarrow_that_pandas_takes():
    lines = (line.partition("#")[0] for line in (ROOT / "requirements.txt").read_text().split("\n"))
    allowed = {each.name: each.specifier for each in map(Requirement, filter(None, lines))}
    major, minor, *_ = Version(version("streamlit")).release
    near = [f"{major}.{minor + step}.9" for step in (-1, 0, 1)]
    assert list(allowed["streamlit"].filter(near)) == near[1:2]
    assert "15.0.2" not in allowed["pyarrow"]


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
        tab.finish()
        assert "已收敛" in tab.text(".sw-verdict") and tab.faults == []
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_streamlit_run_works_too_and_on_loopback_only():
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    with Server(command=command) as server, chromium() as browser:
        tab = Tab(browser, server.address).open("/rates")
        tab.finish()
        assert "α = 1 wins" in tab.text(".sw-verdict") and tab.faults == []
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
