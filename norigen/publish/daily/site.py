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
from norigen.core.job import Job
from norigen.draw.geometry import Scene
from norigen.draw.own_picture import PICTURE_KINDS
from norigen.draw.picture import to_picture
from norigen.formats.records import PUBLIC_FIELDS, public_record, tints, to_line
from norigen.logic.lesson_examples import lesson_for
from norigen.publish.daily.archive import (
    dated_files,
    fingerprint,
    read_stored,
    retired_in,
    stored_paths,
)
from norigen.publish.daily.look import LOGO, keep_branding, look_for, note_config
from norigen.publish.daily.setup import Setup
from norigen.publish.playable import playable
from norigen.settings.daily import Schedule, Site, latest_date
from norigen.storage.files import encoded, will_read
from norigen.storage.store import Store, listed, open_store
from norigen.web.puzzle_data import progress_key
from norigen.web.site_page import (
    DAY_SCRIPT_MARK,
    DAYS_SCRIPT_MARK,
    FRONT_PAGE_MARK,
    Listing,
    Look,
    day_script,
    days_script,
    listings_in,
    to_daily_page,
)
from norigen.workers import spread

DAYS, FRONT_PAGE, LIST, PREVIEW = "days", "index.html", "days.js", "site-preview.png"
LOGOS = [LOGO + kind for kind in PICTURE_KINDS]
PREVIEW_PIXELS = 600


class Until(NamedTuple):
    date: datetime.date
    strictly: bool  # or else a later day stays, if it is published and has begun somewhere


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


def _adopt(store: Store, source: Path) -> None:
    """Take over the files of a site from an earlier release, and refuse to write into an archive.

    In a site each record has its script beside it, and in an archive none has.
    """
    folder = store.folder
    ours = FRONT_PAGE_MARK.encode() in _published(folder / FRONT_PAGE)
    for path in stored_paths(folder / DAYS):
        names = [f"{DAYS}/{path.stem}{suffix}" for suffix in (".json", ".js")]
        if store.knows(names[0]):
            continue
        # A site that has lost a script is mended, if the record is only a copy.
        is_copy = ours and _published(source / path.name) == _published(path)
        if not (is_copy or _is_day_script(folder / names[1])):
            raise InputError(
                f"{folder / DAYS} is an archive, since {path.name} has no script beside it, "
                "and the site would overwrite it; choose another folder with `folder`"
            )
        store.adopt(names)
    if _published(folder / LIST).startswith(DAYS_SCRIPT_MARK.encode()):
        store.adopt([LIST])
    if ours and not store.knows(FRONT_PAGE):
        scripts = chain(*dated_files(folder / DAYS, ".js").values())
        store.adopt([PREVIEW, *LOGOS, *(f"{DAYS}/{path.name}" for path in scripts)])
        if _published(folder / FRONT_PAGE).count(b"</script>") <= 2:  # a third is the user's
            store.adopt([FRONT_PAGE])


@cache
def _script_form() -> bytes:
    """The script of a sample puzzle. When an upgrade changes it, every day is written again."""
    return day_script(playable(prove(lesson_for("other-mark").board.grid))).encode()


def _stamp(source: Path, script: bytes, record: bytes, tint: bool) -> str:
    """A checksum of a published puzzle and its source. While it holds, no new proof is needed."""
    parts = [_script_form(), source.name.encode(), _published(source), script, record]
    parts.append(" ".join(PUBLIC_FIELDS).encode())
    if tint and b'"sketch":' in record:  # other days look the same either way
        parts.append(b"tinted")
    return fingerprint(*parts)


def _ready(path: Path, time_limit: float | None, tint: bool) -> _Ready:
    _, name, place, puzzle = read_stored(path)
    with naming(path), limited(time_limit):
        only_solution(puzzle)  # a day keeps the grade that it was stored with
        script = day_script(playable(puzzle, tint))
    record = to_line(public_record(puzzle)) + "\n"
    stamp = _stamp(path, script.encode(errors="replace"), record.encode(), tint)
    listing = Listing(key=progress_key(puzzle.grid), file=path.stem, stamp=stamp)
    if name:
        listing["name"], listing["place"] = name, place
        listing["label"] = str(puzzle.extra.get("label") or name)
    return _Ready(listing, {".js": script, ".json": record})


def _unchanged(path: Path, days: Path, listing: Listing | None, tint: bool) -> _Ready | None:
    if listing:
        with suppress(OSError):
            copies = _published(days / f"{path.stem}.js"), _published(days / path.name)
            if listing.get("stamp") == _stamp(path, *copies, tint):
                return _Ready(listing, {})
    return None


def _gaps(
    dates: Iterable[datetime.date], until: datetime.date, days_off: list[int]
) -> Iterator[str]:
    for before, after in pairwise([*map(datetime.date.toordinal, dates), until.toordinal() + 1]):
        between = map(datetime.date.fromordinal, range(before + 1, after))
        if due := [date for date in between if date.weekday() not in days_off]:
            yield f"{due[0]}" if len(due) == 1 else f"{due[0]} to {due[-1]}"


def _labelled(listing: Listing, schedule: Schedule) -> Listing:
    """The config's label replaces the stored one, so that a new label shows on every day."""
    if "name" not in listing or not (label := schedule.label(listing["name"])):
        return listing
    return {**listing, "label": label}


def _order(listing: Listing) -> tuple[bool, int]:
    return "--" in listing["file"], listing.get("place", 0)


def _front_files(
    folder: Path, days: dict[datetime.date, list[_Ready]], look: Look, schedule: Schedule
) -> dict[str, str | bytes]:
    """The page, the list of days, and the pictures."""
    listings = {
        date.isoformat(): sorted((_labelled(ready.listing, schedule) for ready in day), key=_order)
        for date, day in days.items()
    }
    newest = min(days[max(days)], key=lambda ready: _order(ready.listing))
    path = folder / DAYS / f"{newest.listing['file']}.json"
    fields = json.loads(newest.files.get(".json") or _published(path))
    grid = Grid(fields["regions"])
    tinted = tints(grid, fields) if look.tint else {}
    cell = max(8, min(100, PREVIEW_PIXELS // max(grid.width, grid.height)))
    return {
        PREVIEW: to_picture(Scene(grid, tinted=tinted), "png", cell),
        **dict([look.logo] if look.logo else []),
        LIST: days_script(listings),
        FRONT_PAGE: to_daily_page(
            listings, look, f"{PREVIEW}?{newest.listing['key']}", schedule.days_off
        ),
    }


def _id_in(record: str | bytes) -> object:
    with suppress(ValueError, LookupError, TypeError):
        return json.loads(record)["id"]
    return None


def _update_days(store: Store, source: Path, puzzles: Iterable[_Ready], wary: bool) -> None:
    """A published puzzle changes only after `replace`, and goes only if its day has not begun.

    If `wary`, such a day must also be in the archive, which may otherwise be the wrong one.
    """
    folder, retired = store.folder / DAYS, {None, *retired_in(source)}
    stems, changed, lost = set(), [], []
    for listing, files in puzzles:
        stems.add(stem := listing["file"])
        before = _id_in(_published(folder / f"{stem}.json")) if files else None
        if before not in retired and before != _id_in(files[".json"]):
            changed.append(stem)
        for suffix, text in files.items():
            store.publish(f"{DAYS}/{stem}{suffix}", text)
    for date, scripts in dated_files(folder, ".js").items():
        for path in scripts:
            if path.stem not in stems and _is_day_script(path):
                store.withdraw([f"{DAYS}/{path.stem}.json", f"{DAYS}/{path.name}"])
                archived = (source / f"{path.stem}.json").exists()
                if date <= latest_date() or (wary and not archived):
                    lost.append(path.stem)
    store.withdraw(
        name
        for path in stored_paths(folder)
        if path.stem not in stems and store.owns(name := f"{DAYS}/{path.name}")
    )
    for verb, found in (("take down", lost), ("put other grids in the place of", changed)):
        if found:
            addresses = (stem.replace("--", "/") for stem in found)
            store.risk(f"{verb} {listed(addresses, 'published puzzle')}", "check the archive")


def _checked(
    copies: Path, time_limit: float | None, tint: bool, path: Path
) -> tuple[_Ready | None, NorigenError | None]:
    """Prove a day. If it is damaged, fall back on the site's copy, which visitors have played."""
    try:
        return _ready(path, time_limit, tint), None
    except (InputError, NotUniqueError) as error:
        with suppress(InputError, NotUniqueError):
            return _ready(copies / path.name, time_limit, tint), error
        return None, error


def _prepared(
    stored: dict[datetime.date, list[Path]], folder: Path, tint: bool, job: Job
) -> tuple[dict[datetime.date, list[_Ready]], list[NorigenError]]:
    """The puzzles of each day that can be published, and why the others cannot."""
    copies, before = folder / DAYS, listings_in(_published(folder / FRONT_PAGE))
    paths = list(chain(*stored.values()))
    known = {path: _unchanged(path, copies, before.get(path.stem), tint) for path in paths}
    stale = [path for path in paths if not known[path]]
    days: dict[datetime.date, list[_Ready]] = {}
    errors: list[NorigenError] = []
    check = partial(_checked, copies, job.time_limit, tint)
    with closing(spread(check, stale, job.jobs)) as fresh:
        for date, day in stored.items():
            for path in day:
                ready, error = (known[path], None) if known[path] else next(fresh)
                errors += [error] if error else []
                if ready:
                    days.setdefault(date, []).append(ready)
            job.progress()
    return days, errors


def write_site(
    setup: Setup, folder: Path, until: Until, flags: Site, job: Job
) -> list[datetime.date]:
    """Returns the days that are published. Bad days raise an error after the rest are."""
    if not (source := setup.folder).is_dir():
        raise InputError(f"{source} is not a folder; `norigen daily` makes an archive")
    if (source / "manifest.json").exists() and not dated_files(source):
        raise InputError(f"{source} is a batch, not a daily archive; `norigen play` makes its page")
    _check_apart(source, folder)
    with open_store(folder, job) as store:
        stored = dated_files(source)
        will_read(*chain(*stored.values()))
        store.check([FRONT_PAGE])
        _adopt(store, source)
        setup.check(store)
        look, schedule = look_for(store, setup, flags), setup.puzzle_schedule()
        staying = () if until.strictly else dated_files(folder / DAYS, ".js")
        due = {
            date: paths
            for date, paths in stored.items()
            if date <= until.date or (date in staying and date <= latest_date())
        }
        days, errors = _prepared(due, folder, look.tint, job)
        if not due:
            errors = [
                InputError(f"{source} has no day up to {until.date}; `norigen daily` makes them")
            ]
        # The days arrive before the pages that list them. With no day due, any that were
        # published too early must still come down.
        if days or (staying and not due):
            _update_days(store, source, chain(*days.values()), until.strictly or not due)
            files = _front_files(folder, days, look, schedule) if days else {}
            asked = note_config(store, setup) or setup.is_given or flags.given()
            if days and store.owns(FRONT_PAGE) and not (asked and store.knows(FRONT_PAGE)):
                keep_branding(store, _published(folder / FRONT_PAGE), encoded(files[FRONT_PAGE]))
            for name, content in files.items():
                store.publish(name, content)
            unused = {FRONT_PAGE, LIST, PREVIEW, *LOGOS} - files.keys()
            store.withdraw(filter(store.owns, unused))
            store.commit()
    if days:
        setup.remember(job, published=max(days))
        for gap in _gaps(due, max(until.date, *due), schedule.days_off):
            job.warn(f"{source} has no puzzle for {gap}")
    if errors:
        outcome = "every other day is published" if days else "nothing is published"
        outcome += ", and its later days are taken down" * bool(staying and not due)
        kind = InputError if any(isinstance(e, InputError) for e in errors) else NotUniqueError
        raise kind("; ".join([*map(str, errors), outcome]))
    return list(days)
