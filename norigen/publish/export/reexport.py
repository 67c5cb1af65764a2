"""What a second export into a folder takes over from the first, and what it must not lose."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.draw.picture import KINDS
from norigen.publish.batch.manifest import MANIFEST, read_manifest, replaced_ids
from norigen.publish.daily.archive import retired_in
from norigen.publish.export.index import INDEX, OURS, Index, Row, read_rows
from norigen.publish.remembered import recalled, storable
from norigen.settings.export import WEB, Export
from norigen.storage.store import Store, listed

KEY = "export"  # of its table in the store's state


def _older_settings(store: Store, row: Row, given: Mapping[str, Any]) -> dict[str, Any]:
    """An earlier release kept no settings. A row shows some, and an English SVG shows the rest.

    Otherwise the run must give its flags once more.
    """
    kind = row["puzzle"].rpartition(".")[2].replace("json", WEB)
    settings = {"kind": kind, "steps": bool(row["steps"]), "block": bool(row["block"])}
    if row.stem == row.id or not (row.stem.isdecimal() or row.date):
        settings["names"] = "id" if row.stem == row.id else "set"
    is_known, answer = "kind" in given, store.folder / f"{row.stem}-answer.svg"
    svg = answer.read_text("utf-8", "replace") if answer.is_file() else ""
    if width := re.search(r'width="(\d+\.?\d*)mm"', svg):
        settings |= {"width_mm": float(width[1]), "caption": "<text" in svg}
        has_words = settings["caption"] or settings["block"]
        is_known = not has_words or "<title>Answer" in svg or bool(given.keys() & {"lang", "block"})
    if not is_known:
        store.risk(
            f"go on without the settings of the export in {store.folder}, which kept none",
            "give all of its flags once more, with its kind of picture and its `lang`",
        )
        store.confirm()
    return settings


def settings_for(store: Store, given: Mapping[str, Any]) -> Export:
    """The folder's own settings with those that are given. The folder remembers the result."""
    earlier = recalled(store.folder, store.state.get(KEY, {}))
    if KEY not in store.state and (rows := [row for row in read_rows(store.folder)[1] if row.stem]):
        earlier = _older_settings(store, rows[-1], given)
    if given.get("kind") == WEB:
        earlier |= {"caption": False, "block": False}
    settings = Export.parse(earlier | dict(given))
    if settings.kind == WEB and (settings.caption or settings.block):
        raise InputError("`caption` and `block` are for pictures, and an export as web has none")
    store.state[KEY] = storable(store.folder, settings.given())
    return settings


def _edited_columns(index: Index, now: dict[str, Row]) -> set[str]:
    """The columns in which the user's text would be lost. Spreadsheets respell the others."""
    columns = set() if index.adding else set(index.earlier_columns) - set(OURS)
    for old in index.earlier:
        if not (old.stem or index.adding):  # a row of the user's own, such as a note
            columns.update(key for key in old.cells if old[key])
        elif old.stem and (new := now.get(old.stem)) and new.id == old.id:
            compared = ["name", "grade", "level", "score"]
            compared += [key for key in ("date", "set") if not new[key]]
            columns.update(key for key in compared if old[key] not in ("", new[key]))
    return columns


class Files:
    """Puts an export's new files in the place of the earlier ones."""

    def __init__(self, store: Store, index: Index, inputs: Iterable[Path]) -> None:
        self.store, self.index = store, index
        self._retired: set[str] = set()  # the ids that `replace` took out of the inputs' folders
        for folder in {path if path.is_dir() else path.parent for path in inputs}:
            self._retired.update(retired_in(folder))
            with suppress(InputError):
                self._retired |= replaced_ids(read_manifest(folder / MANIFEST))
        self._ids = {name: row.id for row in index.earlier for name in row.files}
        self._shipped = set(self._ids.values())
        self._answered = store.state.setdefault("answered-blocks", {})
        self._staying: list[str] = []
        store.adopt(name for name, id_ in self._ids.items() if id_ in self._retired)
        store.adopt(name for name in self._ids if not name.endswith(KINDS))

    def put(self, name: str, data: bytes, id_: str) -> None:
        """Publish a file of the puzzle with this id.

        An earlier release kept no checksums, so its pictures may hold edits that cannot be seen.
        While adding, they stay as they are. Otherwise they are at risk.
        """
        store, path = self.store, self.store.folder / name
        if name not in self._ids:  # if it is there, the index has lost its row
            store.state.get("files", {}).pop(name, None)
        may_stay = self.index.adding and not (store.job.force or store.owns(name))
        if may_stay and self._ids.get(name) == id_ and path.is_file() and path.read_bytes() != data:
            self._staying.append(name)
        else:
            store.publish(name, data)

    def put_block(self, name: str, data: bytes, id_: str, before: Puzzle | None) -> None:
        """`before` is the puzzle whose answer the block shows."""
        if self._answered.pop(name, False) and not before:
            self.store.risk(f"take the answer out of {name}", "export it from its archive")
        if before:
            self._answered[name] = True
            # A block from an earlier release is out of date if the day before was replaced.
            was_replaced = before.extra.get("index") or before.extra.get("pinned")
            if name in self._ids and (was_replaced or before.id not in self._shipped):
                self.store.adopt([name])
        self.put(name, data, id_)

    def commit(self) -> None:
        """Write the index, and remove the files that it no longer lists.

        A name may lose or change its puzzle only if `replace` has retired that puzzle.
        """
        store, index = self.store, self.index
        now = {row.stem: row for row in index.rows}
        gone = set(self._ids).difference(*(row.files for row in index.rows))
        live = [row for row in index.earlier if row.stem and row.id not in self._retired]
        instead = "" if index.adding else "keep the earlier export with `add`"
        if lost := sorted(name for name in gone if self._ids[name] not in self._retired):
            store.risk(f"remove {listed(lost, 'exported file')}", instead)
        if changed := [row.stem for row in live if now.get(row.stem, row).id != row.id]:
            store.risk(f"give other puzzles to {listed(changed, 'exported name')}", instead)
        if columns := sorted(_edited_columns(index, now)):
            store.risk(f"lose your edits to {listed(columns, 'column')} of {INDEX}", instead)
        store.write(INDEX, index.text())
        store.adopt(gone)  # those that matter are named above
        store.withdraw(gone)
        for name in gone:
            self._answered.pop(name, None)
        store.commit()
        if self._staying:
            kept = listed(self._staying, "picture")
            store.job.warn(f"kept {kept} from an earlier release; `force` draws them again")
