"""Every example in the README and the manual runs, in the order of its page."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from norigen.cli.app import app
from tests.support.processes import ROOT
from tests.support.shared import shared_generation  # noqa: F401

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?P<before>[^\n]*\n?[^\n]*)\n\n```(?P<kind>\w+)\n(?P<code>.*?)```", re.DOTALL)
# These run the tests themselves, need a network, or wait for a person.
NOT_RUN = re.compile(r"make |dask |.*--scheduler|norigen edit|norigen play$")
REJECTS = re.compile(r"norigen check mine\.txt")  # these examples show a rejection


def run(line):
    """Run one line of shell, and give what it printed."""
    if not line.startswith("norigen "):
        return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout
    result = CliRunner().invoke(app, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    assert result.exit_code == bool(REJECTS.match(line)), f"{line}\n{result.output}"
    return result.stdout


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "configs", "configs")
    text, names = page.read_text("utf-8"), {}
    blocks = list(BLOCK.finditer(text))
    assert len(blocks) == text.count("```") // 2
    for block in blocks:
        kind, code = block["kind"], block["code"].replace("\\\n", "")
        if saved := re.search(r"as\s+`([\w.]+\.(?:toml|txt))`:$", block["before"]):
            Path(saved[1]).write_text(code, "utf-8")
        elif kind == "python":
            exec(code, names)
        elif kind == "sh":
            for line in code.splitlines():
                if not NOT_RUN.match(line):
                    run(line)
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*?)(?=\$|\Z)", code, re.M):
                assert run(line) == shown


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
