"""The entry point."""

import io
import os
import signal
import sys

from norigen.cli import INTERRUPTED


def _remove_drafts_when_killed() -> None:
    """The process still dies of the signal, and its workers go when their input closes."""
    from norigen.formats.files import abandon_drafts

    def die(number: int, _frame: object) -> None:
        abandon_drafts()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # a container's first process outlives its own signal

    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, die)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from norigen.cli.app import app  # here, so that an early Ctrl-C is caught too

        _remove_drafts_when_killed()
        app(prog_name="norigen", windows_expand_args=False)  # `paths` expands only file names
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
