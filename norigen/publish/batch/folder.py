"""A batch's folder: the names of its files, and writing them as one change."""

import hashlib
import json
import shutil
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from norigen.core.errors import InputError
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.formats.records import own_puzzle
from norigen.publish.batch.extras import EXTRAS, Extras
from norigen.publish.batch.manifest import Manifest, files_listed, read_manifest
from norigen.storage.store import Store, open_store

PUZZLES, MANIFEST, EXCLUDED = "puzzles.jsonl", "manifest.json", ".excluded"
JOURNAL, UPDATE_JOURNAL = ".journal", ".update"
FILES = (EXCLUDED, *EXTRAS, PUZZLES, MANIFEST)
EARLIER_STAGE = ".staged"  # where earlier releases staged an edit; it is whole if it has a manifest


def digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def own_puzzles(lines: Iterable[str | bytes], staying: Container[str] = ()) -> list[str]:
    """The loss of each puzzle that the user put in. Its link lets them put it back."""
    losses = []
    for number, line in enumerate(lines, 1):
        with suppress(ValueError, LookupError, TypeError):
            if "generator" not in (record := json.loads(line)) and record["id"] not in staying:
                losses.append(f"drop your own puzzle on line {number} ({record['url']})")
    return losses


def risk_the_set(store: Store, content: str, instead: str = "choose another folder") -> None:
    """Refuse to make a set anew in a folder that holds `content`, unless it is forced."""
    store.risk(f"replace {content} in {store.folder}", instead)
    if (path := store.folder / PUZZLES).is_file():
        for loss in own_puzzles(path.read_bytes().splitlines()):
            store.risk(loss)
    store.confirm()


def extras_listed(folder: Path) -> set[str]:
    """The pack and page files that the last run wrote."""
    return set(EXTRAS).intersection(files_listed(folder / MANIFEST))


def labels(reports: list[dict[str, object]]) -> list[str]:
    """The name of each of the manifest's `sets`, as its records give it."""
    return [str(each.get("set") or each.get("name") or n) for n, each in enumerate(reports, 1)]


@contextmanager
def open_batch(folder: Path, job: Job) -> Iterator[Store]:
    busy = f"another batch is running in {folder}; let it finish first"
    with open_store(folder, job, busy) as store:
        if (stage := folder / EARLIER_STAGE).is_dir():
            if (stage / MANIFEST).exists():
                for name in (name for name in FILES if (stage / name).exists()):
                    store.write(name, (stage / name).read_bytes())
                store.remove(extras_listed(folder) - extras_listed(stage))
                store.commit()
                store.resumed = True
            shutil.rmtree(stage)
        store.adopt(extras_listed(folder))
        yield store


def commit(
    store: Store,
    manifest: Manifest,
    extras: Extras,
    job: Job,
    proved: Mapping[str, Puzzle] | None = None,
    note: object = None,
) -> Manifest:
    """Add the pack, page and manifest to the change. Puzzles in `proved` need no second proof."""
    places = (
        {"set": label, "number": number + 1}
        for label, report in zip(labels(manifest["sets"]), manifest["sets"], strict=True)
        for number in range(report["made"])
    )
    files = extras.names if manifest["count"] else []
    if files:
        stored = map(own_puzzle, store.path(PUZZLES).read_bytes().splitlines())
        puzzles = [(proved or {}).get(each.id, each) for each in stored]
        extras.write(store, list(zip(puzzles, places, strict=True)), job)
    manifest, earlier = manifest | {"files": [PUZZLES, *files]}, None
    store.withdraw(extras_listed(store.folder) - set(files))
    store.remove([JOURNAL])
    with suppress(InputError):
        earlier = read_manifest(store.folder / MANIFEST)
    if manifest != earlier:
        store.write(MANIFEST, json.dumps(manifest, indent=2) + "\n")
    store.commit(note)
    return manifest
