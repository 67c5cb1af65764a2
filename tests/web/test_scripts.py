"""Runs the tests of the player's and the editor's pure modules, which are written for Node."""

import shutil
import subprocess

import pytest

from tests.support.processes import ROOT

SCRIPTS = sorted((ROOT / "tests").rglob("*.test.mjs"))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_in_node(script):
    done = subprocess.run(
        ["node", "--test", script], cwd=ROOT, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
