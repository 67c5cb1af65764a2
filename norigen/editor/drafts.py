"""The drafts of one file's puzzles, kept in the user's application data."""

from contextlib import suppress
from pathlib import Path

from norigen.core.errors import InputError
from norigen.editor.bodies import Draft
from norigen.storage.files import write_file


class Drafts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def all(self) -> list[Draft]:
        """Every draft that can be read, the most recently changed first."""
        drafts = []
        for path in sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns):
            with suppress(InputError, OSError):
                drafts.append(Draft.read(path.read_bytes()))
        return drafts

    def keep(self, draft: Draft) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(self._folder / f"{draft.id}.json", draft.model_dump_json(exclude={"job"}))
