"""Flags that are saved in an output folder. Their paths are relative to that folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from norigen.settings.pack import is_path
from norigen.storage.store import path_from, path_in
from norigen.words.voice import Voice


def storable(folder: Path, flags: Mapping[str, Any]) -> dict[str, Any]:
    stored = {}
    for key, value in flags.items():
        if isinstance(value, Voice | os.PathLike):
            value = value.code if isinstance(value, Voice) else os.fspath(value)
        stored[key] = path_from(folder, Path(value)) if is_path(key, value) else value
    return stored


def recalled(folder: Path, stored: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: path_in(folder, value) if is_path(key, value) else value
        for key, value in stored.items()
    }
