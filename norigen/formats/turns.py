"""Runs that update one file or folder take turns, so that none undoes another's work."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def turn_at(path: Path) -> Iterator[None]:
    """Wait for this user's other runs on `path`.

    The lock lies in the temporary folder, since these outputs are published or handed on whole.
    """
    from filelock import FileLock

    # The home tells users apart: one cannot open another's lock.
    names = os.path.expanduser("~"), os.path.normcase(os.path.realpath(path))  # noqa: PTH111
    key = hashlib.sha256(os.fsencode("\0".join(names))).hexdigest()[:24]
    with ExitStack() as held:
        with suppress(OSError):  # in a read-only container, the output may be all that is writable
            held.enter_context(FileLock(Path(tempfile.gettempdir(), f"norigen-{key}.lock")))
        yield
