"""Designs for packs and books, to edit."""

import os
from pathlib import Path

from norigen.api.arguments import FilePath, checked
from norigen.book.typeset import BUNDLED, Design
from norigen.core.errors import UnmetError, one_of
from norigen.core.job import Job
from norigen.storage.store import open_store


@checked
def design(name: str | None = None, *, folder: FilePath) -> list[Path]:
    """Write a copy of a bundled design, for `pack(design=folder)`. Gives its files."""
    files = Design(BUNDLED[0] if name is None else one_of("design", name, BUNDLED)).files()
    with open_store(Path(folder), Job()) as store:
        for own, source in files.items():
            if os.path.lexists(path := store.folder / own):
                raise UnmetError(f"{path} exists and may hold your changes; choose another folder")
            store.write(own, source.read_bytes())
        store.commit()
    return [store.folder / own for own in files]
