"""Real processes and real signals."""

import os
import signal
import sys

import psutil
import pytest

import norigen
from norigen.publish import candidates
from tests.support.processes import finish, gone, journalled, run, start, start_held, wait_until

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")


def under_way(recipe, folder, jobs=2):
    """A run that is held early in its second set, and its workers."""
    process = start_held(14, "batch", recipe, "-o", folder, "--jobs", jobs, start_new_session=True)
    assert journalled(folder) > 14
    return process, psutil.Process(process.pid).children()


@pytest.mark.parametrize("jobs", [2, 3])
def test_the_bytes_do_not_depend_on_the_workers(unbroken, tmp_path, jobs):
    recipe, same_as = unbroken
    assert run("batch", recipe, "-o", tmp_path, "--jobs", jobs).returncode == 0
    assert same_as(tmp_path)


@pytest.mark.parametrize(
    ("jobs", "sent", "code"),
    [
        (1, signal.SIGINT, 130),
        (2, signal.SIGINT, 130),
        (2, signal.SIGKILL, -9),
        (2, signal.SIGTERM, -15),
    ],
)
def test_a_stopped_batch_resumes(unbroken, tmp_path, jobs, sent, code):
    recipe, same_as = unbroken
    process, workers = under_way(recipe, tmp_path, jobs)
    assert len(workers) == (jobs if jobs > 1 else 0)
    os.killpg(process.pid, sent)
    assert finish(process).returncode == code
    wait_until(lambda: all(map(gone, workers)))
    assert not (tmp_path / "puzzles.jsonl").exists()
    with (tmp_path / ".journal").open("ab") as journal:
        journal.write(b'1234abcd ["torn')
    norigen.batch(recipe, tmp_path)
    assert same_as(tmp_path) and not journalled(tmp_path)


def test_resuming_does_not_make_the_saved_puzzles_again(unbroken, tmp_path, monkeypatch):
    recipe, same_as = unbroken
    process, _ = under_way(recipe, tmp_path, jobs=1)
    process.kill()
    finish(process)
    saved, made, make = journalled(tmp_path), [], candidates.run
    monkeypatch.setattr(candidates, "run", lambda task: made.append(task) or make(task))
    manifest = norigen.batch(recipe, tmp_path)
    causes = "duplicate", "same answer"
    repeats = sum(each["rejected"].get(cause, 0) for each in manifest["sets"] for cause in causes)
    assert repeats and len(made) == manifest["count"] + repeats - (saved - 1) > 0
    assert same_as(tmp_path)


def test_a_dead_worker_is_replaced(unbroken, tmp_path):
    recipe, same_as = unbroken
    process, workers = under_way(recipe, tmp_path)
    workers[0].kill()
    assert finish(process).returncode == 0
    assert same_as(tmp_path)


def test_a_full_disk(unbroken, tmp_path):
    """A limit on the size of files makes a write fail part of the way, as a full disk does."""
    recipe, same_as = unbroken

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    failed = run(
        "batch", recipe, "-o", tmp_path, preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert failed.returncode == 1 and "too large; the same command resumes" in failed.stderr
    norigen.batch(recipe, tmp_path)
    assert same_as(tmp_path)


def test_two_runs_into_one_folder(unbroken, tmp_path):
    recipe, same_as = unbroken
    first, _ = under_way(recipe, tmp_path, jobs=1)
    second = run("batch", recipe, "-o", tmp_path, "--force")
    assert second.returncode == 1 and "another batch is running" in second.stderr
    assert finish(first).returncode == 0 and same_as(tmp_path)


def test_ctrl_c_inside_the_sat_solver(tmp_path):
    """With no budget, the undecided cells of one vast region keep the solver busy for minutes."""
    code = "import norigen.sat.verdict as verdict; verdict.REASON_BUDGET = float('inf')"
    command = [sys.executable, "-c", f"{code}; from norigen.cli.main import main; main()"]
    (tmp_path / "grids.txt").write_text("AAB\nCCB\n\n" + ("A" * 100 + "\n") * 100)
    process = start("check", tmp_path / "grids.txt", "--time-limit", 9999, command=command)
    process.stdout.readline()
    watched = psutil.Process(process.pid)
    busy = watched.cpu_times().user + 1.5
    wait_until(lambda: watched.cpu_times().user > busy)
    process.send_signal(signal.SIGINT)
    result = finish(process)
    assert (result.returncode, result.stderr) == (130, "Interrupted\n")
