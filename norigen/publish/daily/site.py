"""The static site of a daily archive."""

import datetime
import json
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import cache, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from norigen.analysis.proof import only_solution, prove
from norigen.core.clock import limited
from norigen.core.errors import InputError, NorigenError, NotUniqueError, naming
from norigen.core.grid import Grid
from norigen.core.job import Job, Warn
from norigen.formats.pictures import PICTURE_KINDS
from norigen.formats.records import puzzle_record, to_line
from norigen.formats.tints import tints
from norigen.logic.lessons import lesson_for
from norigen.publish.daily.archive import STEM, dated_files, fingerprint, read_stored, stored_paths
from norigen.publish.daily.look import LOGO, dropped
from norigen.publish.playable import playable
from norigen.render.board.geometry import Scene
from norigen.render.board.pictures import to_picture
from norigen.render.web.daily_page import (
    DAY_SCRIPT_MARK,
    DAYS_SCRIPT_MARK,
    FRONT_PAGE_MARK,
    Listing,
    day_script,
    days_script,
    listings_in,
    to_daily_page,
)
from norigen.render.web.look import Look
from norigen.render.web.puzzle_data import progress_key
from norigen.storage.files import encoded, will_read
from norigen.storage.store import Store, open_store
from norigen.workers.executors import spread

DAYS, FRONT_PAGE, LIST, PREVIEW = "days", "index.html", "days.js", "site-preview.png"
PREVIEW_PIXELS = 600


class Until(NamedTuple):
    date: datetime.date
    strictly: bool  # or else a later day that is already published stays


class _Ready(NamedTuple):
    listing: Listing
    files: dict[str, str]  # by suffix; none if those on the site are up to date


def _check_apart(archive: Path, folder: Path) -> None:
    """Publishing the archive itself would give away its future days."""
    if (
        archive.resolve().is_relative_to(folder.resolve())
        or archive.resolve() == (folder / DAYS).resolve()
    ):
        raise InputError(
            f"the archive {archive} lies within the site's folder; choose another with `folder`"
        )


def _published(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return b""


def _is_day_script(path: Path) -> bool:
    return DAY_SCRIPT_MARK.encode() in _published(path)


def _check_ours(source: Path, folder: Path, force: bool) -> None:
    """In a site each record has its script beside it, and in an archive none has."""
    front = folder / FRONT_PAGE
    ours = FRONT_PAGE_MARK.encode() in _published(front)
    for path in stored_paths(folder / DAYS):
        if not _is_day_script(path.with_suffix(".js")):
            original = source / path.name
            # A site that has lost a script is mended, if the record is only a copy.
            if not (ours and original.is_file() and original.read_bytes() == _published(path)):
                raise InputError(
                    f"{folder / DAYS} is an archive, since {path.name} has no script beside it, "
                    "and the site would overwrite it; choose another folder with `folder`"
                )
    listing = _published(folder / LIST)
    if listing and not listing.startswith(DAYS_SCRIPT_MARK.encode()) and not force:
        raise InputError(f"{folder / LIST} was not written by `norigen site`; it needs `force`")
    if not ours and not force:
        scripts = chain(*dated_files(folder / DAYS, ".js").values())
        for path in (front, *(path for path in scripts if not _is_day_script(path))):
            if path.exists():
                raise InputError(
                    f"{path} was not written by `norigen site`; "
                    "choose another folder, or replace it with `force`"
                )


@cache
def _script_form() -> bytes:
    """One puzzle's script. When an upgrade changes it, every day's is written again."""
    return day_script(playable(prove(lesson_for("other-mark").board.grid))).encode()


def _stamp(source: Path, script: bytes, record: bytes, tint: bool) -> str:
    """It changes with anything that a published puzzle was made from, or was made into."""
    parts = [_script_form(), source.name.encode(), _published(source), script, record]
    if tint and b'"sketch":' in record:  # other days look the same either way
        parts.append(b"tinted")
    return fingerprint(*parts)


def _ready(path: Path, time_limit: float | None, tint: bool) -> _Ready:
    _, name, place, puzzle = read_stored(path)
    with naming(path), limited(time_limit):
        only_solution(puzzle)  # a day keeps the grade that it was stored with
        script = day_script(playable(puzzle, tint))
    record = to_line(puzzle_record(puzzle)) + "\n"
    stamp = _stamp(path, script.encode(errors="replace"), record.encode(), tint)
    listing = Listing(key=progress_key(puzzle.grid), file=path.stem, stamp=stamp)
    if name:
        listing["name"], listing["place"] = name, place
    return _Ready(listing, {".js": script, ".json": record})


def _unchanged(path: Path, days: Path, listing: Listing | None, tint: bool) -> _Ready | None:
    if listing:
        with suppress(OSError):
            copies = _published(days / f"{path.stem}.js"), _published(days / path.name)
            if listing.get("stamp") == _stamp(path, *copies, tint):
                return _Ready(listing, {})
    return None


def _gaps(dates: Iterable[datetime.date], until: datetime.date) -> Iterator[str]:
    for before, after in pairwise([*map(datetime.date.toordinal, dates), until.toordinal() + 1]):
        if after - before > 1:
            first, last = map(datetime.date.fromordinal, (before + 1, after - 1))
            yield f"{first}" if first == last else f"{first} to {last}"


def _order(listing: Listing) -> tuple[bool, int]:
    return "--" in listing["file"], listing.get("place", 0)


def _publish(store: Store, days: dict[datetime.date, list[_Ready]], look: Look, warn: Warn) -> None:
    """The days arrive before the pages that list them, and go after those that no longer do."""
    folder = store.folder
    files: dict[str, str | bytes] = {
        f"{DAYS}/{ready.listing['file']}{suffix}": text
        for ready in chain(*days.values())
        for suffix, text in ready.files.items()
    }
    listed = {
        date.isoformat(): sorted((ready.listing for ready in day), key=_order)
        for date, day in days.items()
    }
    stems = {listing["file"] for listing in chain(*listed.values())}
    newest = listed[max(listed)][0]
    record = files.get(name := f"{DAYS}/{newest['file']}.json") or _published(folder / name)
    fields = json.loads(record)
    grid = Grid(fields["regions"])
    tinted = tints(grid, fields) if look.tint else {}
    cell = max(8, min(100, PREVIEW_PIXELS // max(grid.width, grid.height)))
    files[PREVIEW] = to_picture(Scene(grid, tinted=tinted), "png", cell)
    files |= [look.logo] if look.logo else []
    files[LIST] = days_script(listed)
    files[FRONT_PAGE] = page = to_daily_page(listed, look, f"{PREVIEW}?{newest['key']}")
    lost = []
    if FRONT_PAGE_MARK in (before := _published(folder / FRONT_PAGE).decode(errors="replace")):
        lost = dropped(before, page, look)
        store.remove({LOGO + kind for kind in PICTURE_KINDS} - files.keys())
    for name, content in files.items():
        # An unchanged file keeps its time, so that a sync to the host skips it.
        if _published(folder / name) != encoded(content):
            store.write(name, content)
    departed = [
        path
        for suffix in (".json", ".js")
        for path in chain(*dated_files(folder / DAYS, suffix).values())
        if path.stem not in stems and (suffix == ".json" or _is_day_script(path))
    ]
    store.remove(f"{DAYS}/{path.name}" for path in departed)
    store.commit()
    if lost:
        warn(f"the site has lost its {', '.join(lost)}; is `config` as it was?")
    if gone := sorted({path.stem.replace("--", "/") for path in departed}):
        named = ", ".join(gone) if len(gone) <= 8 else f"{len(gone)}, from {gone[0]} to {gone[-1]}"
        warn(f"published puzzles are taken down, as later than `date` or not archived: {named}")


def _checked(
    copies: Path, time_limit: float | None, tint: bool, path: Path
) -> tuple[_Ready | None, NorigenError | None]:
    """For a bad day, the copy that visitors have played may now be the only good one."""
    try:
        return _ready(path, time_limit, tint), None
    except (InputError, NotUniqueError) as error:
        with suppress(InputError, NotUniqueError):
            return _ready(copies / path.name, time_limit, tint), error
        return None, error


def write_site(
    source: Path, folder: Path, until: Until, look: Look, job: Job
) -> list[datetime.date]:
    """Returns the days that are published. Bad days raise an error after the rest are."""
    if not source.is_dir():
        raise InputError(f"{source} is not a folder; `norigen daily` makes an archive")
    _check_apart(source, folder)
    with open_store(folder) as store:
        stored = dated_files(source)
        will_read(*chain(*stored.values()))
        store.check([FRONT_PAGE])
        _check_ours(source, folder, job.force)
        store.sweep(rf"{FRONT_PAGE}|{LIST}|{PREVIEW}|{LOGO}\.\w+")
        store.sweep(rf"{STEM}\.js(on)?", DAYS)
        staying = () if until.strictly else dated_files(folder / DAYS, ".js")
        if not (dates := [date for date in stored if date <= until.date or date in staying]):
            raise InputError(f"{source} has no day up to {until.date}; `norigen daily` makes them")
        copies, before = folder / DAYS, listings_in(_published(folder / FRONT_PAGE))
        paths = [path for date in dates for path in stored[date]]
        known = {path: _unchanged(path, copies, before.get(path.stem), look.tint) for path in paths}
        stale = [path for path in paths if not known[path]]
        days: dict[datetime.date, list[_Ready]] = {}
        errors: list[NorigenError] = []
        check = partial(_checked, copies, job.time_limit, look.tint)
        with closing(spread(check, stale, job.jobs)) as fresh:
            for date in dates:
                for path in stored[date]:
                    ready, error = (known[path], None) if known[path] else next(fresh)
                    errors += [error] if error else []
                    if ready:
                        days.setdefault(date, []).append(ready)
                job.progress()
        for gap in _gaps(dates, max(until.date, dates[-1])):
            job.warn(f"{source} has no puzzle for {gap}")
        if days:
            _publish(store, days, look, job.warn)
    if errors:
        outcome = "every other day is published" if days else "nothing is published"
        kind = InputError if any(isinstance(e, InputError) for e in errors) else NotUniqueError
        raise kind("; ".join([*map(str, errors), outcome]))
    return list(days)
