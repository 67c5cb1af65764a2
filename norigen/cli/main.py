"""The entry point."""

import io
import sys

from norigen.cli import INTERRUPTED


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from norigen.cli.app import app  # here, so that an early Ctrl-C is caught too

        app(prog_name="norigen")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
