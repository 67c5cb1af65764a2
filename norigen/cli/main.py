"""The entry point."""

import gc
import io
import os
import signal
import sys

from norigen.cli import INTERRUPTED
from norigen.core.gc_settings import collect_seldom


class _Terminated(BaseException):
    """SIGTERM or SIGHUP. It unwinds the job as Ctrl-C does, so no draft or worker is left."""


def _terminate(number: int, _frame: object) -> None:
    signal.signal(number, signal.SIG_DFL)
    raise _Terminated(number)


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from norigen.cli.app import app  # imported here, so that an early Ctrl-C is caught

        for number in filter(None, (getattr(signal, name, 0) for name in ("SIGTERM", "SIGHUP"))):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _terminate)
        app(prog_name="norigen", windows_expand_args=False)  # `inputs` expands only file names
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except _Terminated as stop:
        stop.__traceback__ = stop.__context__ = None
        gc.collect()  # temporary folders are removed with the objects that the traceback held
        signal.raise_signal(stop.args[0])
        os._exit(128 + stop.args[0])  # in a container, process 1 ignores the signal above
