import gc
import json
import os
import tempfile

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from benchmarks import common
from norigen.cli.app import app
from norigen.core.gc_settings import collect_seldom
from tests.support import shared
from tests.support.chromium import Chromium

CHROMIUM = Chromium()

collect_seldom()
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,  # where a test gives no number of its own
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """The main process makes the folder through which its workers share results."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="test-results-")
        config.add_cleanup(folder.cleanup)
        os.environ[shared.FOLDER] = folder.name


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a browser or a process, so one more worker keeps the cores busy."""
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count())
    return len(cores) + 1


def pytest_collection_modifyitems(items):
    """The long corpus tests go first. The browser tests follow together, to share a browser."""
    items.sort(key=lambda item: [name not in item.fixturenames for name in ("corpus", "browser")])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright's event loop and processes must be gone before a test of another kind starts."""
    try:
        return (yield)
    finally:
        if nextitem is None or "browser" not in nextitem.fixturenames:
            CHROMIUM.stop()


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not walk it again and again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is installed, as in CI, a skipped test is a failed one."""
    report = yield
    if (
        report.skipped
        and os.environ.get("NORIGEN_NO_SKIPS")
        and "NORIGEN_CORPUS" not in str(report.longrepr)
    ):
        report.outcome, report.longrepr = "failed", f"skips are not allowed: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """The other cores run other tests. Workers start only for `jobs`, or in a real process."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """Only a power cut would show the difference. Real processes still wait."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: None)
        yield


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("NORIGEN_CORPUS"):
        pytest.skip("NORIGEN_CORPUS is not set")
    return common.corpus


@pytest.fixture
def browser(request):
    return CHROMIUM.browser(whole=getattr(request.module, "WHOLE_BROWSER", False))


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in an empty folder, and check its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*args, code=0, stdin=None):
        result = CliRunner().invoke(app, list(map(str, args)), stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        if "jsonl" in args:
            result.records = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run
