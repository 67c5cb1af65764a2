"""A batch's `[pack]`, as the starting point for printing the batch again."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from norigen.book.typeset import BUNDLED
from norigen.publish.batch.folder import MANIFEST
from norigen.publish.batch.manifest import read_manifest
from norigen.settings.language import is_catalog
from norigen.settings.model import STORED, is_file
from norigen.settings.pack import Pack


def stored_pack(inputs: Sequence[Path]) -> dict[str, Any]:
    """The settings of the only input, if it is a batch's folder, with usable paths to its files."""
    # Unlike Path.is_file, this accepts an overlong name, such as a link.
    if len(inputs) != 1 or not os.path.isfile(path := inputs[0] / MANIFEST):  # noqa: PTH113
        return {}
    manifest = read_manifest(path)
    base = inputs[0] / manifest["font_folder"] if "font_folder" in manifest else Path()
    settings = Pack.parse(manifest["recipe"].get("pack") or {}, STORED).given()
    for key, value in settings.items():
        bundled = (key == "design" and value.lower() in BUNDLED) or (
            key == "lang" and not is_catalog(value)
        )
        if is_file(Pack.model_fields[key].annotation) and not bundled:
            many = isinstance(value, tuple)
            settings[key] = [base / name for name in value] if many else base / value
    return settings
