"""Edits that real signals and a full disk cut short."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

import norigen
from tests.publish.test_editing import a_set, files
from tests.support.processes import environment, finish, run, start_held

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

# The process signals itself just before its nth rename, so that every gap between files is met.
STOPPED_AT = """
import os, runpy, sys
left, sent = int(sys.argv.pop(1)), int(sys.argv.pop(1))
def watch(event, args):
    global left
    if event == "os.rename" and ".norigen-staged" in str(args[0]) and (left := left - 1) == 0:
        os.kill(os.getpid(), sent)
sys.addaudithook(watch)
runpy.run_module("norigen", run_name="__main__")
"""


def stopped_at(rename, sent, *args):
    command = [sys.executable, "-c", STOPPED_AT, rename, int(sent), *args]
    return subprocess.run(list(map(str, command)), env=environment(), capture_output=True)


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """A folder, a longer recipe, and the files after each unbroken edit."""
    home = tmp_path_factory.mktemp("edits")
    (recipe := home / "recipe.toml").write_text("page = true\n" + a_set(4))
    norigen.batch(recipe, home / "before")
    recipe.write_text("page = true\n" + a_set(14))
    norigen.batch(recipe, shutil.copytree(home / "before", home / "update"), update=True)
    norigen.replace(shutil.copytree(home / "before", home / "replace"), 2)
    return home


@pytest.fixture
def folder(stages, tmp_path):
    return shutil.copytree(stages / "before", tmp_path / "set")


@pytest.mark.parametrize(
    ("rename", "sent"),
    [*((n, signal.SIGKILL) for n in (1, 2, 3, 4)), (1, signal.SIGINT), (3, signal.SIGINT)],
)
def test_a_replace_is_made_exactly_once(stages, folder, rename, sent):
    done = stopped_at(rename, sent, "replace", folder, 2)
    assert done.returncode == (130 if sent == signal.SIGINT else -9)
    assert (files(folder) == files(stages / "before")) == (rename <= 2)
    norigen.replace(folder, 2)
    assert files(folder) == files(stages / "replace")
    assert [path.name for path in folder.glob(".norigen*")] == [".norigen-state"]


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_update_resumes(stages, folder, sent, code):
    recipe, journal = stages / "recipe.toml", folder / ".update"
    process = start_held(
        4, "batch", recipe, "-o", folder, "--update", "-j", 1, start_new_session=True
    )
    assert journal.read_bytes().count(b"\n") > 3
    os.killpg(process.pid, sent)
    assert finish(process).returncode == code and files(folder) == files(stages / "before")
    norigen.batch(recipe, folder, update=True)
    assert files(folder) == files(stages / "update") and not journal.exists()


@pytest.mark.parametrize("edit", ["update", "replace"])
def test_a_full_disk(cli, stages, folder, edit):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    update = ("batch", stages / "recipe.toml", "-o", folder, "--update", "-j", 1)
    args = update if edit == "update" else ("replace", folder, 2)
    failed = run(*args, preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert failed.returncode == 1 and "too large; the same command" in failed.stderr
    assert files(folder) == files(stages / "before")
    cli(*args)
    assert files(folder) == files(stages / edit)
