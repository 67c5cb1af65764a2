"""What a second export into a folder takes over from the first, and what it must not lose."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.draw.print_size import KINDS
from norigen.publish.batch.folder import MANIFEST
from norigen.publish.batch.manifest import read_manifest
from norigen.publish.batch.sets import replaced_ids
from norigen.publish.daily.archive import retired_in
from norigen.publish.export.index import (
    COLUMNS,
    FILES,
    INDEX,
    Index,
    Row,
    files_of,
    id_of,
    read_rows,
    stem_of,
)
from norigen.publish.export.legacy_settings import evident_settings
from norigen.publish.remembered import recalled, storable
from norigen.settings.export import WEB, Export
from norigen.storage.store import Store, listed

KEY = "export"  # of its table in the store's state
ANSWERED = "answered-blocks"  # the key of the table of blocks that show an answer


def settings_for(store: Store, given: Mapping[str, Any]) -> tuple[Export, bool]:
    """The folder's own settings with those that are given, and whether that changes any.

    The folder remembers the result.
    """
    earlier = recalled(store.folder, store.state.get(KEY, {}))
    if KEY not in store.state and (rows := list(filter(stem_of, read_rows(store.folder)[1]))):
        earlier = evident_settings(store.folder, rows[-1], given) or {}
        if not earlier:
            store.risk(
                f"go on without the settings of the export in {store.folder}, which kept none",
                "give its flags once more, with its `lang`",
            )
            store.confirm()
    if given.get("kind") == WEB:
        earlier |= {"caption": False, "block": False}
    store.state[KEY] = storable(store.folder, settings := earlier | dict(given))
    now = Export.parse(settings)
    return now, now.model_dump() != Export.parse(earlier).model_dump()


def retired_from(inputs: Iterable[Path]) -> set[str]:
    """The ids that `replace` took out of the batches and archives that hold these inputs."""
    ids: set[str] = set()
    for folder in {path if path.is_dir() else path.parent for path in inputs}:
        ids.update(retired_in(folder))
        with suppress(InputError):
            ids |= replaced_ids(read_manifest(folder / MANIFEST))
    return ids


def _edited_cells(old: Row, new: Row) -> list[str]:
    """The columns in which a row would lose a user's text. Spreadsheets respell the others."""
    cells = {key: text.strip().removeprefix("'") for key, text in old.items()}
    compared = cells.keys() - {*COLUMNS, *FILES}
    if id_of(old) == id_of(new):
        compared |= cells.keys() & {"name", "grade", "level", "score"}
        compared |= {key for key in ("date", "set") if key in cells and not new.get(key)}
    return [k for k in compared if cells[k] not in ("", new.get(k, "").strip().removeprefix("'"))]


def _note_losses(store: Store, index: Index, retired: set[str]) -> None:
    """A name may lose or change its puzzle only if `replace` has retired that puzzle."""
    now = {name: row for row in index.rows for name in files_of(row)}
    by_stem = {stem_of(row): row for row in index.rows}
    gone: set[str] = set()
    changed, columns = [], set(index.dropped_columns)
    for row in index.earlier:
        new = by_stem.get(stem := stem_of(row))
        if stem:
            columns.update(_edited_cells(row, new) if new else ())
        elif not index.adding:  # a row of the user's own, such as a note
            columns.update(key for key, text in row.items() if text.strip())
        if id_of(row) not in retired:
            gone.update(name for name in files_of(row) if name not in now)
            changed += [stem] if stem and new and id_of(new) != id_of(row) else []
    instead = "" if index.adding else "keep the earlier export with `add`"
    if gone:
        store.risk(f"remove {listed(sorted(gone), 'exported file')}", instead)
    if changed:
        store.risk(f"give other puzzles to {listed(changed, 'exported name')}", instead)
    if columns:
        store.risk(f"lose your edits to {listed(sorted(columns), 'column')} of {INDEX}", instead)


class Files:
    """Puts an export's new files in the place of the earlier ones."""

    def __init__(self, store: Store, index: Index, retired: set[str], keep: bool) -> None:
        """An earlier release kept no checksums, so its pictures may hold edits that cannot be seen.

        With `keep`, those that are still right stay as they are. Otherwise they are at risk.
        """
        self._store, self._index, self._retired = store, index, retired
        self._keep = keep and not store.job.force
        self._ids = {name: id_of(row) for row in index.earlier for name in files_of(row)}
        self._shipped = set(self._ids.values())
        self._unchecked = {n for n in self._ids if n.endswith(KINDS) and not store.knows(n)}
        self._unchecked -= {name for name, id_ in self._ids.items() if id_ in retired}
        store.adopt(self._ids.keys() - self._unchecked)

    def put(self, name: str, data: bytes, puzzle: Puzzle, before: Puzzle | None) -> None:
        """`before` is the puzzle whose answer is in the block of `puzzle`."""
        store, is_same = self._store, self._ids.get(name) == puzzle.id
        is_stale = False
        if name not in self._ids:  # if it is there, the index has lost its row
            store.state.get("files", {}).pop(name, None)
        if "-block." in name:
            answered = store.state.setdefault(ANSWERED, {})
            if answered.pop(name, False) and not before:
                store.risk(f"take the answer out of {name}", "export it from its archive")
            if before:
                answered[name] = True
                was_replaced = before.extra.get("index") or before.extra.get("pinned")
                is_stale = before.id not in self._shipped or bool(was_replaced)
        if name in self._unchecked and (store.folder / name).exists():
            if is_stale:
                store.adopt([name])
            elif is_same and self._keep:
                return
        store.publish(name, data)

    def finish(self) -> None:
        """Write the index, and remove the files that it no longer lists."""
        _note_losses(self._store, self._index, self._retired)
        self._store.write(INDEX, self._index.text())
        gone = set(self._ids).difference(*map(files_of, self._index.rows))
        self._store.adopt(gone)  # `_note_losses` has named those that matter
        self._store.withdraw(gone)
        for name in gone:
            self._store.state.get(ANSWERED, {}).pop(name, None)
