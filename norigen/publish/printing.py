"""Packs on disk."""

from collections.abc import Mapping
from pathlib import Path

from norigen.core.errors import InputError
from norigen.render.paper import PackOptions


def pack_options(fields: Mapping[str, object], base: Path = Path()) -> PackOptions:
    """Read and check a pack's settings. A font's path starts from `base`."""
    from norigen.render.pack import typeface_for  # reportlab is slow to import

    font = None
    if (name := fields.get("font")) is not None:
        path = base / str(name)
        try:
            font = path.read_bytes()
        except (OSError, ValueError):
            raise InputError(f"cannot read the font file {path}") from None
    options = PackOptions.parse(fields, font)
    typeface_for(options)
    return options
