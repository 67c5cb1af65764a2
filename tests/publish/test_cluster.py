"""A real Dask scheduler and workers, all on 127.0.0.1 with their dashboards off."""

import json
import socket
import subprocess
import sys

import pytest
from distributed import Client

from tests.support.processes import environment, finish, journalled, run, start, wait_until


@pytest.fixture
def cluster(tmp_path):
    processes, logs = [], tmp_path / "dask"
    logs.mkdir()

    def launch(role, *args):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *map(str, args)]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with (logs / f"{len(processes)}.log").open("w") as log:
            processes.append(
                subprocess.Popen(command, cwd=logs, env=environment(), stdout=log, stderr=log)
            )
        return processes[-1]

    def with_workers(*extras):
        launch("scheduler", "--port", 0, "--scheduler-file", logs / "scheduler.json")
        text = wait_until(lambda: "".join(path.read_text() for path in logs.glob("*.json")))
        address = json.loads(text)["address"]
        workers = [
            launch("worker", address, "--nthreads", 1, "--no-nanny", *extra) for extra in extras
        ]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(len(extras), timeout=90)
        return address, workers

    yield with_workers
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_gives_the_same_bytes_though_a_worker_dies(cluster, unbroken, tmp_path):
    (recipe, same_as), (address, workers) = unbroken, cluster((), ())
    process = start("batch", recipe, "-o", tmp_path, "--scheduler", address)
    wait_until(lambda: journalled(tmp_path) > 60)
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
    monkeypatch.setattr("norigen.workers.cluster.CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert (
            "no Dask scheduler answers"
            in cli("batch", unbroken[0], "--scheduler", address, code=1).stderr
        )
