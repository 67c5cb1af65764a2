"""A real Dask scheduler and workers, all on 127.0.0.1 with their dashboards off."""

import json
import re
import shlex
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

import norigen
from tests.support.processes import ROOT, environment, finish, journalled, run, start, wait_until
from tests.support.proxy import delaying_proxy


def documented(role):
    """The options of a command in the manual, moved to 127.0.0.1."""
    text = (ROOT / "docs/batches.md").read_text("utf-8").replace("\\\n", "")
    line = re.search(rf"^dask {role} (?:tcp:\S+ )?(.*)", text, re.MULTILINE)[1]
    options = shlex.split(re.sub(r"10\.0\.0\.\d", "127.0.0.1", line))
    for name in ("--host", "--dashboard-address"):  # or it must not even be started
        assert options[options.index(name) + 1].split(":")[0] == "127.0.0.1"
    return options


@pytest.fixture
def processes():
    """The scheduler, and then the workers."""
    started = []
    yield started
    for process in started:
        if process.poll() is None:
            for each in (process, *psutil.Process(process.pid).children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()


@pytest.fixture
def cluster(tmp_path, processes):
    from distributed import Client  # slow to import

    logs = tmp_path / "dask"
    logs.mkdir()

    def launch(role, *args):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}"]
        command += [*documented(role), *map(str, args)]
        with (logs / f"{len(processes)}.log").open("w") as log:
            processes.append(
                subprocess.Popen(command, cwd=logs, env=environment(), stdout=log, stderr=log)
            )
        return processes[-1]

    def with_workers(*extras, nanny="--no-nanny"):
        launch("scheduler", "--port", 0, "--scheduler-file", logs / "scheduler.json")
        text = wait_until(lambda: "".join(path.read_text() for path in logs.glob("*.json")))
        address = json.loads(text)["address"]
        workers = [launch("worker", address, "--nworkers", 1, nanny, *extra) for extra in extras]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(len(extras), timeout=90)
        return address, workers

    return with_workers


def test_the_documented_commands_listen_only_where_they_are_told(cluster, processes):
    cluster((), nanny="--nanny")
    for process in map(psutil.Process, (each.pid for each in processes)):
        hosts = {
            connection.laddr.ip
            for each in (process, *process.children(recursive=True))
            for connection in each.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
        assert hosts == {"127.0.0.1"}


@pytest.mark.slow
def test_a_distant_scheduler_gives_the_same_bytes(cluster, tmp_path):
    (recipe := tmp_path / "recipe.toml").write_text(
        '[[set]]\nsize = 5\ngrade = "easy"\ncount = 80\n'
    )
    near = norigen.batch(recipe, tmp_path / "near")
    with delaying_proxy(cluster(())[0], 0.15) as address:
        result = run("batch", recipe, "-o", tmp_path / "far", "--scheduler", address)
    assert result.returncode == 0
    assert json.loads((tmp_path / "far/manifest.json").read_text()) == near


@pytest.mark.parametrize("ending", ["kill", pytest.param("terminate", marks=pytest.mark.slow)])
def test_losing_the_scheduler_gives_only_a_message(cluster, processes, unbroken, tmp_path, ending):
    (recipe, same_as), (address, _) = unbroken, cluster(())
    process = start("batch", recipe, "-o", tmp_path, "--scheduler", address)
    wait_until(lambda: journalled(tmp_path) > 30)
    getattr(processes[0], ending)()
    result = finish(process)
    [message] = result.stderr.splitlines()
    assert result.returncode == 1 and "the cluster failed" in message and "resume" in message
    norigen.batch(recipe, tmp_path)
    assert same_as(tmp_path)


def test_a_cluster_gives_the_same_bytes_though_a_worker_dies(cluster, unbroken, tmp_path):
    (recipe, same_as), (address, workers) = unbroken, cluster((), ())
    process = start("batch", recipe, "-o", tmp_path, "--scheduler", address)
    wait_until(lambda: journalled(tmp_path) > 30)
    assert process.poll() is None
    workers[0].kill()
    assert finish(process).returncode == 0
    assert same_as(tmp_path)


def test_a_worker_on_another_generator_version_is_refused(cluster, unbroken, tmp_path):
    (other := tmp_path / "other.py").write_text(
        "import norigen.generator as g\ng.GENERATOR_VERSION = 99\n"
    )
    address, _ = cluster((), ("--preload", other))
    result = run("batch", unbroken[0], "-o", tmp_path, "--scheduler", address)
    assert result.returncode == 1 and "has generator version 99" in result.stderr
    assert not (tmp_path / "puzzles.jsonl").exists()


def test_a_scheduler_that_does_not_answer(cli, unbroken, monkeypatch):
    monkeypatch.setattr("norigen.workers.CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert (
            "no Dask scheduler answers"
            in cli("batch", unbroken[0], "--scheduler", address, code=1).stderr
        )
