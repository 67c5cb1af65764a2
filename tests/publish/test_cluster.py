"""A real Dask scheduler and its workers, all on 127.0.0.1 with their dashboards off."""

import json
import re
import shlex
import socket
import sys
from contextlib import suppress

import psutil
import pytest

import norigen
from norigen.generator import GENERATOR_VERSION
from tests.support.processes import ROOT, environment, finish, run, start_held, wait_until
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
        self.folder, self.processes, self.second = folder, [], None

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
        with (self.folder / f"{role}.log").open("a") as log:
            self.processes.append(
                psutil.Popen(command, cwd=self.folder, env=environment(), stdout=log, stderr=log)
            )
        return self.processes[-1]

    def on_second_worker(self, code):
        """Evaluate code on a second worker, which is started if need be and never restarted."""
        from distributed import Client

        if self.second is None or self.second.poll() is not None:
            options = "--nworkers", 1, "--no-nanny", "--name", "second"
            self.second = self.launch("worker", self.address, *options)
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
            workers = client.scheduler_info()["workers"]
            [address] = (address for address in workers if workers[address]["name"] == "second")
            client.run(eval, code, {}, workers=[address])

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
    for process in cluster.processes[:2]:  # the scheduler, and the worker with a nanny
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


def test_one_worker_on_another_generator_version_is_refused(cluster, cli, unbroken, tmp_path):
    module = "__import__('importlib').import_module('norigen.publish.candidates')"
    cluster.on_second_worker(f"setattr({module}, 'GENERATOR_VERSION', 99)")
    try:
        result = cli("batch", unbroken[0], "-o", tmp_path, "--scheduler", cluster.address, code=1)
    finally:
        cluster.on_second_worker(f"setattr({module}, 'GENERATOR_VERSION', {GENERATOR_VERSION})")
    assert "has generator version 99" in result.stderr
    assert not (tmp_path / "puzzles.jsonl").exists()


def test_a_cluster_gives_the_same_bytes_though_a_worker_dies(cluster, unbroken, tmp_path):
    """The second worker is killed in its first task, and the first one has to take over."""
    recipe, same_as = unbroken
    module = "__import__('importlib').import_module('norigen.publish.candidates')"
    die = "lambda *_: __import__('signal').raise_signal(9)"
    cluster.on_second_worker(f"setattr({module}, '_check_version', {die})")
    norigen.batch(recipe, tmp_path, scheduler=cluster.address)
    assert cluster.second.wait(30) == -9
    assert same_as(tmp_path)


@pytest.mark.parametrize("ending", ["kill", pytest.param("terminate", marks=pytest.mark.slow)])
def test_losing_the_scheduler_gives_only_a_message(cluster, unbroken, tmp_path, ending):
    recipe, same_as = unbroken
    process = start_held(13, "batch", recipe, "-o", tmp_path, "--scheduler", cluster.address)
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
