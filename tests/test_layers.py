"""Imports run one way, and each layer keeps to its own libraries."""

import ast
import subprocess
import sys

import pytest

from tests.driving import ROOT

FORBIDDEN = {
    "lab": {"ui", "pages", "app", "cli", "streamlit", "plotly"},
    "ui": {"pages", "app", "cli"},
    "pages": {"app", "cli"},
}


def imported(layer, but="nothing"):
    names = set()
    for path in set((ROOT / layer).rglob("*.py")) - set((ROOT / but).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names} | {name[:7] for name in names} & {"ui.host"}


def test_core_needs_numpy_alone():
    assert imported("core") - sys.stdlib_module_names == {"numpy"}


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_no_layer_imports_one_above_it(layer):
    assert "core" in imported(layer) and not imported(layer) & FORBIDDEN[layer]


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_only_the_host_knows_streamlit(layer):
    host = {"streamlit", "starlette", "ui.host"}
    assert not imported(layer, but="ui/host") & host and imported("ui/host") > host


def test_the_first_picture_waits_for_neither_pandas_nor_scikit_learn():
    program = (
        "import sys; from tests.course.showing import Visit; Visit('/line');"
        "print(*{'pandas', 'sklearn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b""
