"""What a second export into a folder takes over from the first, and what it must not lose."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError
from norigen.core.paper import MM
from norigen.core.puzzle import Puzzle
from norigen.draw.picture import KINDS
from norigen.publish.batch.manifest import read_manifest, replaced_ids
from norigen.publish.daily.archive import retired_in
from norigen.publish.export.index import INDEX, OURS, Index, Row, read_rows
from norigen.publish.ownership import MANIFEST
from norigen.publish.remembered import recalled, storable
from norigen.settings.export import WEB, Export
from norigen.storage.store import Store, listed
from norigen.web.player import MODULES

KEY = "export"  # of its table in the store's state


def _measured(path: Path, row: Row) -> tuple[float, bool, str]:
    """A picture's width in mm, whether it has a caption, and any words that can be read."""
    from PIL import Image  # these are slow to import
    from pypdf import PdfReader

    if path.suffix == ".png":  # a caption shows only in that the picture is taller than its grid
        columns, rows = map(int, row["size"].split("x"))
        with Image.open(path) as image:
            has_caption = image.height / image.width > 1.04 * rows / columns
            return round(25.4 * image.width / image.info["dpi"][0], 1), has_caption, ""
    if path.suffix == ".pdf":
        page = PdfReader(path).pages[0]
        width, words = page.mediabox.width / MM, page.extract_text()
    else:
        svg = path.read_text("utf-8")
        width = float(re.findall(r'width="([\d.]+)mm"', svg)[0])
        words = " ".join(re.findall("<(?:text|desc)[^>]*>([^<]*)", svg))
    return round(width, 2), bool(words), words


def _older_settings(store: Store, row: Row, given: Mapping[str, Any]) -> dict[str, Any]:
    """An earlier release kept no settings, so read them from one row and its files.

    If those have words that cannot be seen to be English, the run must give its language.
    """
    kind = row["puzzle"].rpartition(".")[2].replace("json", WEB)
    settings = {"kind": kind, "steps": bool(row["steps"]), "block": bool(row["block"])}
    if row.stem == row.id or not (row.stem.isdecimal() or row.date):
        settings["names"] = "id" if row.stem == row.id else "set"
    try:
        if kind == WEB:
            is_known = 'lang=\\"en' in (store.folder / MODULES[0]).read_text("utf-8")
        else:
            width, has_caption, words = _measured(store.folder / row["answer"], row)
            settings |= {"width_mm": width, "caption": has_caption}
            if row["block"]:
                *_, words = _measured(store.folder / row["block"], row)
            is_known = "Answer" in words or "Shade" in words or not (has_caption or row["block"])
            # A PNG's words cannot be read, so a run that repeats its flags is taken at its word.
            is_known |= kind == "png" and bool(given.keys() & {"caption", "block"})
    except Exception:  # a file is lost or damaged, and each reader has its own errors
        is_known = "kind" in given
    if not (is_known or "lang" in given):
        store.risk(
            f"go on without the settings of the export in {store.folder}, which kept none",
            "give its flags once more, with its `lang`",
        )
        store.confirm()
    return settings if is_known else settings | {"lang": given.get("lang")}


def settings_for(store: Store, given: Mapping[str, Any]) -> tuple[Export, bool]:
    """The folder's own settings with those that are given, and whether that changes any.

    The folder remembers the result.
    """
    earlier = recalled(store.folder, store.state.get(KEY, {}))
    if KEY not in store.state and (rows := [row for row in read_rows(store.folder)[1] if row.stem]):
        earlier = _older_settings(store, rows[-1], given)
    if given.get("kind") == WEB:
        earlier |= {"caption": False, "block": False}
    settings = Export.parse(earlier | dict(given))
    if settings.kind == WEB and (settings.caption or settings.block):
        raise InputError("`caption` and `block` are for pictures, and an export as web has none")
    store.state[KEY] = storable(store.folder, settings.given())
    return settings, settings.model_dump() != Export.parse(earlier).model_dump()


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

    def __init__(self, store: Store, index: Index, inputs: Iterable[Path], restyled: bool) -> None:
        self.store, self.index = store, index
        self._can_add = not (index.adding or restyled)
        self._keeps_older = index.adding and not (restyled or store.job.force)
        self._retired: set[str] = set()  # the ids that `replace` took out of the inputs' folders
        for folder in {path if path.is_dir() else path.parent for path in inputs}:
            self._retired.update(retired_in(folder))
            with suppress(InputError):
                self._retired |= replaced_ids(read_manifest(folder / MANIFEST))
        self._ids = {name: row.id for row in index.earlier for name in row.files}
        self._shipped = set(self._ids.values())
        self._answered = store.state.setdefault("answered-blocks", {})
        store.adopt(name for name, id_ in self._ids.items() if id_ in self._retired)
        store.adopt(name for name in self._ids if not name.endswith(KINDS))

    def put(self, name: str, data: bytes, id_: str) -> None:
        """Publish a file of the puzzle with this id.

        An earlier release kept no checksums, so its pictures may hold edits that cannot be seen.
        While adding in the same style, they stay as they are. Otherwise they are at risk.
        """
        store, path = self.store, self.store.folder / name
        if name not in self._ids:  # if it is there, the index has lost its row
            store.state.get("files", {}).pop(name, None)
        is_same = self._ids.get(name) == id_ and path.is_file()
        if store.owns(name) or not (is_same and self._keeps_older):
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
        instead = "keep the earlier export with `add`" if self._can_add else "choose another folder"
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
