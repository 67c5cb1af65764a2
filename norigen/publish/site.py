"""The static site of a daily archive."""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from norigen.analysis.proof import only_solution, prove
from norigen.core.clock import limited
from norigen.core.errors import InputError, NorigenError, NotUniqueError
from norigen.core.grid import Grid
from norigen.formats.files import (
    naming,
    own_store,
    remove_file,
    will_read,
    will_write,
    write_file,
)
from norigen.formats.records import puzzle_record, to_line
from norigen.logic.lessons import lesson_for
from norigen.publish.archive import dated_files, fingerprint, read_stored, stored_paths
from norigen.publish.printing import playable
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
from norigen.words.voice import Voice

DAYS, FRONT_PAGE, LIST, PREVIEW = "days", "index.html", "days.js", "site-preview.png"
PREVIEW_PIXELS = 600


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
            f"the archive {archive} lies within the site's folder; choose another with -o"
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
                    "and the site would overwrite it; choose another folder with -o"
                )
    listing = _published(folder / LIST)
    if listing and not listing.startswith(DAYS_SCRIPT_MARK.encode()) and not force:
        raise InputError(f"{folder / LIST} was not written by `norigen site`; it needs --force")
    if not ours and not force:
        scripts = chain(*dated_files(folder / DAYS, ".js").values())
        for path in (front, *(path for path in scripts if not _is_day_script(path))):
            if path.exists():
                raise InputError(
                    f"{path} was not written by `norigen site`; "
                    "choose another folder, or replace it with --force"
                )


@cache
def _script_form() -> bytes:
    """One puzzle's script. When an upgrade changes it, every day's is written again."""
    return day_script(playable(prove(lesson_for("other-mark").board.grid))).encode()


def _stamp(source: Path, script: bytes, record: bytes) -> str:
    """It changes with anything that a published puzzle was made from, or was made into."""
    return fingerprint(_script_form(), source.name.encode(), _published(source), script, record)


def _ready(path: Path, time_limit: float | None) -> _Ready:
    _, name, place, puzzle = read_stored(path)
    with naming(path), limited(time_limit):
        only_solution(puzzle)  # a day keeps the grade that it was stored with
        script = day_script(playable(puzzle))
    record = to_line(puzzle_record(puzzle)) + "\n"
    stamp = _stamp(path, script.encode(errors="replace"), record.encode())
    listing = Listing(key=progress_key(puzzle.grid), file=path.stem, stamp=stamp)
    if name:
        listing["name"], listing["place"] = name, place
    return _Ready(listing, {".js": script, ".json": record})


def _unchanged(path: Path, days: Path, listing: Listing | None) -> _Ready | None:
    if listing:
        with suppress(OSError):
            copies = _published(days / f"{path.stem}.js"), _published(days / path.name)
            if listing.get("stamp") == _stamp(path, *copies):
                return _Ready(listing, {})
    return None


def _gaps(dates: Iterable[datetime.date], until: datetime.date) -> Iterator[str]:
    for before, after in pairwise([*map(datetime.date.toordinal, dates), until.toordinal() + 1]):
        if after - before > 1:
            first, last = map(datetime.date.fromordinal, (before + 1, after - 1))
            yield f"{first}" if first == last else f"{first} to {last}"


def _order(listing: Listing) -> tuple[bool, int]:
    return "--" in listing["file"], listing.get("place", 0)


def _publish(
    folder: Path, days: dict[datetime.date, list[_Ready]], look: Look, voice: Voice
) -> None:
    """A script comes before its record and goes after it, so a site never looks like an archive."""
    files = {
        folder / DAYS / f"{ready.listing['file']}{suffix}": text.encode(errors="replace")
        for ready in chain(*days.values())
        for suffix, text in ready.files.items()
    }
    listed = {
        date.isoformat(): sorted((ready.listing for ready in day), key=_order)
        for date, day in days.items()
    }
    stems = {listing["file"] for listing in chain(*listed.values())}
    newest = listed[max(listed)][0]
    record = files.get(path := folder / DAYS / f"{newest['file']}.json") or _published(path)
    grid = Grid(json.loads(record)["regions"])
    cell = max(8, min(100, PREVIEW_PIXELS // max(grid.width, grid.height)))
    files[folder / PREVIEW] = to_picture(Scene(grid), "png", cell)
    if look.logo:
        files[folder / look.logo[0]] = look.logo[1]
    files[folder / LIST] = days_script(listed).encode()
    page = to_daily_page(listed, look, f"{PREVIEW}?{newest['key']}", voice)
    files[folder / FRONT_PAGE] = page.encode(errors="replace")
    # An unchanged file keeps its time, so that a sync to the host skips it.
    changed = [path for path, data in files.items() if _published(path) != data]
    departed = [
        path
        for suffix in (".json", ".js")
        for path in chain(*dated_files(folder / DAYS, suffix).values())
        if path.stem not in stems and (suffix == ".json" or _is_day_script(path))
    ]
    will_write(*changed, *departed)
    for path in changed:
        write_file(path, files[path])
    for path in departed:
        remove_file(path)


def write_site(
    source: Path,
    folder: Path,
    until: datetime.date,
    look: Look,
    time_limit: float | None,
    progress: Callable[[], object],
    force: bool,
    warn: Callable[[str], object],
    voice: Voice,
) -> list[datetime.date]:
    """Returns the days that are published. Bad days raise an error after the rest are."""
    if not source.is_dir():
        raise InputError(f"{source} is not a folder; `norigen daily` makes an archive")
    _check_apart(source, folder)
    stored = dated_files(source)
    will_read(*chain(*stored.values()))
    will_write(folder / FRONT_PAGE)
    _check_ours(source, folder, force)
    if not (dates := [date for date in stored if date <= until]):
        raise InputError(f"{source} has no day up to {until}; `norigen daily` makes them")
    copies, before = folder / DAYS, listings_in(_published(folder / FRONT_PAGE))
    days: dict[datetime.date, list[_Ready]] = {}
    errors: list[NorigenError] = []
    for date in dates:
        for path in stored[date]:
            ready = _unchanged(path, copies, before.get(path.stem))
            try:
                ready = ready or _ready(path, time_limit)
            except (InputError, NotUniqueError) as error:
                errors.append(error)
                # The copy that visitors have played may now be the only good one.
                with suppress(InputError, NotUniqueError), own_store(copies / path.name):
                    ready = _ready(copies / path.name, time_limit)
            if ready:
                days.setdefault(date, []).append(ready)
        progress()
    for gap in _gaps(dates, until):
        warn(f"{source} has no puzzle for {gap}")
    if days:
        _publish(folder, days, look, voice)
    if errors:
        outcome = "every other day is published" if days else "nothing is published"
        kind = InputError if any(isinstance(e, InputError) for e in errors) else NotUniqueError
        raise kind("; ".join([*map(str, errors), outcome]))
    return list(days)
