import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.support.processes import ROOT, environment

LAYERS = [
    *("cli", "editor", "api", "publish", "book", "web", "draw", "workers", "generator"),
    *("settings", "analysis", "formats", "storage", "sat", "logic", "words", "core"),
]
OWNERS = {
    "pysat": "sat",
    "click": "cli",
    "tqdm": "cli",
    "flask": "editor",
    "werkzeug": "editor",
    "babel": "words",
    "networkx": "generator",
    "filelock": "storage",
    "distributed": "workers",
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in [*ROOT.glob("norigen/*/**/*.py"), ROOT / "norigen/workers.py"]
}


def imports_of(path):
    """Wherever they stand, within functions too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in MODULES else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@cache
def all_imports():
    return {name: set(imports_of(path)) for name, path in MODULES.items()}


def layer_of(module):
    return module.split(".")[1]


def reached_from(layer):
    """Importing a module also runs the packages above it."""
    reached, queue = set(), [name for name in MODULES if layer_of(name) == layer]
    while queue:
        if (name := queue.pop()) in MODULES and name not in reached:
            reached.add(name)
            queue += [*all_imports()[name], name.rpartition(".")[0]]
    return set(map(layer_of, reached))


def test_every_folder_is_a_layer():
    assert {*map(layer_of, MODULES), "words"} == set(LAYERS)


def test_imports_point_down():
    for module, imports in all_imports().items():
        layer = layer_of(module)
        for name in imports:
            top, _, rest = name.partition(".")
            assert OWNERS.get(top, layer) == layer, f"{module} imports {name}"
            if top == "norigen":
                below = LAYERS[LAYERS.index(layer) :]
                assert rest and layer_of(name) in below, f"{module} imports {name}"


def test_there_are_no_circles():
    assert set(TopologicalSorter(all_imports()).static_order()) >= set(MODULES)


@pytest.mark.parametrize(
    ("layer", "barred"),
    [
        *((each, {"sat", "generator", "analysis"}) for each in ("draw", "book", "web")),
        ("sat", {"logic"}),
    ],
)
def test_no_path_leads_to(layer, barred):
    assert "core" in reached_from(layer) and not reached_from(layer) & barred


def test_the_command_line_starts_without_heavy_libraries():
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    code += "; from norigen.cli.main import main; main()"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code, "check", "norinori/5/4/b5q0ec2"], text=True, env=environment()
    ).split()
    assert "click" in loaded
    assert not {
        "networkx",
        "typst",
        "PIL",
        "distributed",
        "tqdm",
        "filelock",
        "pydantic",
    } & set(loaded)
