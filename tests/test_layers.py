import ast
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, environment

LAYERS = ["cli", "api", "publish", "render", "generator", "formats", "sat", "logic", "core"]
OWNERS = {
    "pysat": "sat",
    "click": "cli",
    "tqdm": "cli",
    "networkx": "generator",
    "reportlab": "render",
}


def imports_of(layer):
    for path in (ROOT / "norigen" / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield node.module.split(".")
            elif isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in ROOT.glob("norigen/*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = set(LAYERS[LAYERS.index(layer) :]) - ({"logic"} if layer == "sat" else set())
    for top, *rest in imports_of(layer):
        assert OWNERS.get(top, layer) == layer
        assert top != "norigen" or rest[0] in allowed


def test_the_command_line_starts_without_heavy_libraries():
    code = "import sys, norigen.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], text=True, env=environment()
    ).split()
    assert "click" in loaded
    assert not {"networkx", "reportlab", "PIL", "distributed", "tqdm"} & set(loaded)
