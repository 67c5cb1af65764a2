"""A user's font file."""

from pathlib import Path

from norigen.core.errors import InputError
from norigen.formats.files import open_input


def read_font(path: Path) -> bytes:
    try:
        with open_input(path) as stream:
            return stream.read()
    except InputError:
        raise
    except (OSError, ValueError):
        raise InputError(f"cannot read the font file {path}") from None
