"""A real Dask scheduler and worker, both on 127.0.0.1 with their dashboards off."""

import json
import re
import shlex
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

import norigen
from norigen.generator import GENERATOR_VERSION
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


class Dask:
    """A scheduler and one worker, whose nanny restarts it if it dies."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self):
        from distributed import Client  # slow to import

        self.stop()
        (contact := self.folder / "scheduler.json").unlink(missing_ok=True)
        self.scheduler = self.launch("scheduler", "--port", 0, "--scheduler-file", contact)
        text = wait_until(lambda: contact.exists() and contact.read_text())
        self.address = json.loads(text)["address"]
        self.launch("worker", self.address, "--nworkers", 1)
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=90)

    def launch(self, role, *args):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}"]
        command += [*documented(role), *map(str, args)]
        with (self.folder / f"{role}.log").open("w") as log:
            self.processes.append(
                psutil.Popen(command, cwd=self.folder, env=environment(), stdout=log, stderr=log)
            )
        return self.processes[-1]

    def on_worker(self, code):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            [value] = client.run(eval, code, {}).values()
        return value

    def stop(self):
        while self.processes:
            process = self.processes.pop()
            with suppress(psutil.NoSuchProcess):
                for each in (process, *process.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
            process.wait()


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    yield (dask := Dask(tmp_path_factory.mktemp("dask")))
    dask.stop()


@pytest.fixture
def cluster(shared_cluster):
    """Dask is slow to start, so the tests share a cluster until one of them stops it."""
    if not shared_cluster.processes:
        shared_cluster.start()
    return shared_cluster


def test_the_documented_commands_listen_only_where_they_are_told(cluster):
    for process in cluster.processes:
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
    with delaying_proxy(cluster.address, 0.15) as address:
        result = run("batch", recipe, "-o", tmp_path / "far", "--scheduler", address)
    assert result.returncode == 0
    assert json.loads((tmp_path / "far/manifest.json").read_text()) == near


def test_a_worker_on_another_generator_version_is_refused(cluster, cli, unbroken, tmp_path):
    module = "__import__('importlib').import_module('norigen.publish.candidates')"
    cluster.on_worker(f"setattr({module}, 'GENERATOR_VERSION', 99)")
    try:
        result = cli("batch", unbroken[0], "-o", tmp_path, "--scheduler", cluster.address, code=1)
    finally:
        cluster.on_worker(f"setattr({module}, 'GENERATOR_VERSION', {GENERATOR_VERSION})")
    assert "has generator version 99" in result.stderr
    assert not (tmp_path / "puzzles.jsonl").exists()


def test_a_cluster_gives_the_same_bytes_though_a_worker_dies(cluster, unbroken, tmp_path):
    recipe, same_as = unbroken
    worker = psutil.Process(cluster.on_worker("__import__('os').getpid()"))
    with ThreadPoolExecutor() as threads:
        batch = threads.submit(norigen.batch, recipe, tmp_path, scheduler=cluster.address)
        wait_until(lambda: journalled(tmp_path) > 30)
        assert not batch.done()
        worker.kill()
    assert batch.result() and same_as(tmp_path)


@pytest.mark.parametrize("ending", ["kill", pytest.param("terminate", marks=pytest.mark.slow)])
def test_losing_the_scheduler_gives_only_a_message(cluster, unbroken, tmp_path, ending):
    recipe, same_as = unbroken
    process = start("batch", recipe, "-o", tmp_path, "--scheduler", cluster.address)
    wait_until(lambda: journalled(tmp_path) > 30)
    getattr(cluster.scheduler, ending)()
    result = finish(process)
    cluster.stop()
    [message] = result.stderr.splitlines()
    assert result.returncode == 1 and "the cluster failed" in message and "resume" in message
    norigen.batch(recipe, tmp_path)
    assert same_as(tmp_path)


def test_a_scheduler_that_does_not_answer(cli, unbroken, monkeypatch):
    monkeypatch.setattr("norigen.workers.CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert (
            "no Dask scheduler answers"
            in cli("batch", unbroken[0], "--scheduler", address, code=1).stderr
        )
