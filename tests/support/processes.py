"""Running norigen as a real process."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "norigen"]

# A test run in a shell's background ignores Ctrl-C, and its children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def environment(**changes):
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | changes


def start(*args, env=None, command=COMMAND, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(
        [*command, *map(str, args)], env=environment(**env or {}), **pipes | options
    )


def start_held(puzzles, *args, **options):
    """A batch that has made so many puzzles, and waits there until `finish` lets it go on."""
    command = [sys.executable, "-m", "tests.support.held", str(puzzles)]
    process = start(*args, command=command, stdin=subprocess.PIPE, **options)
    assert process.stdout.readline() == "held\n", process.stderr.read()
    return process


def finish(process):
    try:
        out, err = process.communicate(timeout=180)
    finally:
        process.kill()
    assert "Traceback" not in err, err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(*args, **options):
    return finish(start(*args, **options))


def wait_until(condition, seconds=60):
    """The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return found


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def journalled(folder):
    path = folder / ".journal"
    return path.read_bytes().count(b"\n") if path.exists() else 0
