"""Stopping the generator. `.ci/run` repeats these tests in the compiled build."""

import signal

import psutil
import pytest

from norigen.core.clock import limited
from norigen.core.errors import TimeLimitError
from norigen.generator.search import search
from tests.support.processes import finish, start, wait_until


def test_a_search_that_finds_no_change_still_checks_the_time():
    with limited(-1), pytest.raises(TimeLimitError):
        search(None, 1000, lambda: None)


def test_ctrl_c_stops_a_large_puzzle():
    process = start("generate", "-s", 50, "-g", "hard", "-c", 20, "-j", 1)
    watched = psutil.Process(process.pid)
    wait_until(lambda: watched.cpu_times().user > 2)
    process.send_signal(signal.SIGINT)
    result = finish(process)
    assert result.returncode == 130 and result.stderr.endswith("Interrupted\n")
