"""A user's font file."""

from pathlib import Path

from norigen.core.errors import InputError
from norigen.formats.files import will_read


def read_font(path: Path) -> bytes:
    try:
        will_read(path)
        return path.read_bytes()
    except InputError:
        raise
    except (OSError, ValueError):
        raise InputError(f"cannot read the font file {path}") from None
