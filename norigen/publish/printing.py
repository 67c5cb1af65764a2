"""What packs and pages need before they are drawn."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from norigen.analysis.proof import with_level
from norigen.analysis.walks import local_steps, page_steps
from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.formats.files import open_input
from norigen.render.paper.options import PackOptions
from norigen.render.web.puzzle_data import puzzle_data


def pack_options(fields: Mapping[str, object], base: Path = Path()) -> PackOptions:
    """Read and check a pack's settings. A font's path starts from `base`."""
    from norigen.render.paper.pack import typeface_for  # reportlab is slow to import

    font = None
    if (name := fields.get("font")) is not None:
        path = base / str(name)
        try:
            with open_input(path) as stream:
                font = stream.read()
        except InputError:
            raise
        except (OSError, ValueError):
            raise InputError(f"cannot read the font file {path}") from None
    options = PackOptions.parse(fields, font)
    typeface_for(options)
    return options


def playable(puzzle: Puzzle) -> dict[str, Any]:
    """A proved puzzle as a page carries it."""
    return puzzle_data(with_level(puzzle), page_steps(puzzle), local_steps(puzzle))
