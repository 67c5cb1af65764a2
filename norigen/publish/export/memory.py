"""What a second export into a folder takes over from the first, and what it must not lose."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError
from norigen.publish.batch.folder import MANIFEST
from norigen.publish.batch.manifest import read_manifest
from norigen.publish.batch.sets import replaced_ids
from norigen.publish.daily.archive import retired_in
from norigen.publish.export.earlier import evident_settings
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
from norigen.publish.remembered import recalled, storable
from norigen.settings.export import WEB, Export
from norigen.storage.losses import listed
from norigen.storage.store import Store

KEY = "export"  # of its table in the store's state


def settings_for(store: Store, given: Mapping[str, Any]) -> Export:
    """The folder's own settings, changed by those that are given. The folder remembers them."""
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
    return Export.parse(settings)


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


def note_losses(store: Store, index: Index, retired: set[str]) -> None:
    """A name may lose or change its puzzle only if `replace` has retired that puzzle."""
    now = {name: row for row in index.rows for name in files_of(row)}
    by_stem = {stem_of(row): row for row in index.rows}
    gone: set[str] = set()
    changed, columns = [], set(index.dropped_columns)
    for row in index.earlier:
        new = by_stem.get(stem := stem_of(row))
        columns.update(_edited_cells(row, new) if new else ())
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
