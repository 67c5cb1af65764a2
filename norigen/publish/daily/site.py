"""The static site of a daily archive."""

import datetime
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext, suppress
from functools import cache, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from norigen.analysis.proof import only_solution, prove
from norigen.core.clock import limited
from norigen.core.errors import InputError, NorigenError, NotUniqueError, naming
from norigen.core.job import Job
from norigen.draw.geometry import Scene
from norigen.draw.own_picture import PICTURE_KINDS, read_picture
from norigen.draw.picture import to_picture
from norigen.formats.records import own_puzzle, public_record, tints, to_line
from norigen.logic.lesson_examples import lesson_for
from norigen.publish.daily.archive import Archive, dated_files, fingerprint, read_stored, retired_in
from norigen.publish.ownership import MANIFEST, SITE, keep_apart
from norigen.publish.playable import playable
from norigen.publish.remembered import recalled, storable
from norigen.settings.daily import Schedule, Week, latest_date
from norigen.settings.language import voice_for
from norigen.settings.page import Site
from norigen.storage.files import encoded, will_read
from norigen.storage.store import Store, listed, open_store, path_from, path_in, read_state
from norigen.web import site_page
from norigen.web.puzzle_data import progress_key
from norigen.web.site_page import Listing, day_script, days_script, to_daily_page
from norigen.words.voice import Voice
from norigen.workers import spread

DAYS, FRONT_PAGE, LIST = "days", "index.html", "days.js"
PREVIEW, LOGO = "site-preview.png", "site-logo"
BESIDE_THE_PAGE = [LIST, PREVIEW, *(LOGO + kind for kind in PICTURE_KINDS)]
PREVIEW_PIXELS = 600
CONFIG, LISTINGS = "site-config", "site-days"  # keys of tables in the store's state

# The parts of a front page that show a look of the user's own.
_BRANDING = re.compile(
    rb'<html lang="(?!en")|<title>(?!Daily Norinori<)|<footer>|"og:url"|"site-logo'
    rb"|<style>:root[{]--violet"
)

Proved = tuple[Listing, str, str]  # a puzzle's listing, script and record


class Look(NamedTuple):
    site: Site
    voice: Voice
    logo: dict[str, bytes]  # the logo's file by its name, if there is one


def _bytes(path: Path) -> bytes:
    with suppress(FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return path.read_bytes()
    return b""


def _names(stem: str) -> tuple[str, str]:
    """The names in the site of a puzzle's script and record."""
    return f"{DAYS}/{stem}.js", f"{DAYS}/{stem}.json"


def _take_over(store: Store, source: Path) -> dict[str, datetime.date]:
    """The date of each published puzzle, by its stem. Files of an earlier release are adopted.

    In a site each record has its script beside it. In an archive none has, and it is refused.
    A site that has lost a script is mended, if the record is only a copy of the one in `source`.
    """
    folder, published = store.folder / DAYS, {}
    page = _bytes(store.folder / FRONT_PAGE)
    is_older_site = site_page.FRONT_PAGE_MARK in page and not store.knows(FRONT_PAGE)
    for suffix in (".js", ".json"):
        for date, paths in dated_files(folder, suffix).items():
            for path in paths:
                name = f"{DAYS}/{path.name}"
                if not store.knows(name):
                    is_copy = is_older_site and _bytes(path) == _bytes(source / path.name)
                    if is_copy or site_page.DAY_SCRIPT_MARK.encode() in _bytes(path):
                        store.adopt(_names(path.stem))
                if store.owns(name):
                    published[path.stem] = date
                elif suffix == ".json":
                    raise InputError(
                        f"{folder} is an archive, since {path.name} has no script beside it, and"
                        " the site would overwrite it; choose another folder with `folder`"
                    )
    if is_older_site:
        store.adopt(BESIDE_THE_PAGE)
        if page.count(b"</script>") <= 2:  # a third is the user's
            store.adopt([FRONT_PAGE])
    return published


def _look(store: Store, archive: Archive, flags: Site) -> Look:
    """A flag overrides the config. The site remembers it until the config changes that key."""
    config, state = archive.config, store.state
    stated = archive.schedule.site.given() if archive.schedule.site else {}
    overridden, earlier = state.get("site-overrides", {}), state.get("site", {})
    kept = {key: value for key, value in earlier.items() if overridden.get(key) == stated.get(key)}
    own = recalled(store.folder, kept) | flags.given()
    state["site"] = storable(store.folder, own)
    state["site-overrides"] = {key: stated.get(key) for key in own}
    site, base, logo = Site.parse(stated | own), config.parent if config else Path(), {}
    voice = voice_for(own["lang"], store.job.warn) if "lang" in own else None
    with naming(f"{config}: site") if config else nullcontext():
        if site.logo is not None:
            logo[LOGO + Path(site.logo).suffix.lower()] = read_picture(base / site.logo, "the logo")
        return Look(site, voice or voice_for(site.lang, store.job.warn, base), logo)


def _keep_look(store: Store, archive: Archive, flags: Site, page: bytes) -> None:
    """Remember the site's config. A run that may have forgotten the look must not strip it."""
    path = archive.config and path_from(store.folder, archive.config)
    last = archive.last_config and path_from(store.folder, archive.last_config)
    is_same = path and path == store.state.get(CONFIG, {}).get("path")
    store.state[CONFIG] = {"path": path, "own": last not in (None, path)}
    is_meant = store.knows(FRONT_PAGE) and (is_same or archive.given or flags.given())
    before = _BRANDING.findall(_bytes(store.folder / FRONT_PAGE))
    stripped = set(before) - set(_BRANDING.findall(page))
    if stripped and store.owns(FRONT_PAGE) and not is_meant:
        store.risk("strip the site of its own look", "give its `config`, `title` or `lang` again")


def _proved(
    copies: Path, time_limit: float | None, tint: bool, source: Path
) -> tuple[Proved | None, NorigenError | None]:
    """Prove a day. If it is damaged, fall back on the site's copy, which visitors have played."""
    fault = None
    for path in (source, copies / source.name):
        try:
            day = read_stored(path)
            with naming(path), limited(time_limit):
                only_solution(puzzle := day.puzzle)  # a day keeps the grade that it was stored with
                script = day_script(playable(puzzle, tint))
        except (InputError, NotUniqueError) as error:
            fault = fault or error
            continue
        listing: Listing = {"key": progress_key(puzzle.grid), "file": path.stem}
        if day.name:
            label = str(puzzle.extra.get("label") or day.name)
            listing |= {"name": day.name, "place": day.place, "label": label}
        return (listing, script, to_line(public_record(puzzle)) + "\n"), fault
    return None, fault


@cache
def _script_form() -> bytes:
    """The script of a sample puzzle. When an upgrade changes it, every day is written again."""
    return day_script(playable(prove(lesson_for("other-mark").board.grid))).encode()


def _stamp(store: Store, source: Path, tint: bool) -> str:
    """A checksum of a published puzzle and its source. While it holds, no new proof is needed."""
    record, copies = _bytes(source), (_bytes(store.path(name)) for name in _names(source.stem))
    is_tinted = tint and b'"sketch"' in record  # other days look the same either way
    return fingerprint(_script_form(), record, *copies, bytes([is_tinted]))


def _id_in(record: str | bytes) -> object:
    with suppress(ValueError, LookupError, TypeError):
        return json.loads(record)["id"]
    return None


def _risk(store: Store, verb: str, stems: list[str]) -> None:
    if stems:
        addresses = (stem.replace("--", "/") for stem in stems)
        store.risk(f"{verb} {listed(addresses, 'published puzzle')}", "check the archive")


def _publish_days(
    store: Store, archive: Path, paths: list[Path], tint: bool
) -> tuple[dict[str, Listing], list[NorigenError]]:
    """The listing of each puzzle that can be published, by its stem, and why the others cannot.

    A published puzzle changes only after `replace`.
    """
    known, job, copies = store.state.get(LISTINGS, {}), store.job, store.folder / DAYS
    listings = {
        path.stem: known[path.stem]
        for path in paths
        if path.stem in known and known[path.stem]["stamp"] == _stamp(store, path, tint)
    }
    stale = [path for path in paths if path.stem not in listings]
    retired, changed, errors = retired_in(archive), [], []
    work = partial(_proved, copies, job.time_limit, tint)
    with closing(spread(work, stale, job.jobs)) as results:
        for path, (proved, error) in zip(stale, results, strict=True):
            if error:
                errors.append(error)
            if proved:
                listing, script, record = proved
                if _id_in(_bytes(copies / path.name)) not in (None, _id_in(record), *retired):
                    changed.append(path.stem)
                for name, text in zip(_names(path.stem), (script, record), strict=True):
                    store.publish(name, text)
                # A damaged day has the stamp of its copy, so that each run reports it again.
                stamp = _stamp(store, copies / path.name if error else path, tint)
                listings[path.stem] = listing | {"stamp": stamp}
            job.progress()
    _risk(store, "put other grids in the place of", changed)
    store.state[LISTINGS] = listings
    return listings, errors


def _days(listings: dict[str, Listing], schedule: Schedule) -> dict[str, list[Listing]]:
    """The listings of each date, in order. A label in the config replaces the stored one."""
    days: dict[str, list[Listing]] = {}
    for stem, listing in sorted(listings.items()):
        if label := schedule.label(listing.get("name", "")):
            listing = listing | {"label": label}
        days.setdefault(stem.partition("--")[0], []).append(dict(sorted(listing.items())))
    for day in days.values():
        day.sort(key=lambda listing: ("--" in listing["file"], listing.get("place", 0)))
    return days


def _front_files(
    store: Store, days: dict[str, list[Listing]], days_off: list[int], look: Look
) -> dict[str, bytes]:
    """The pictures, the list of days, and the page."""
    (site, voice, logo), newest = look, days[max(days)][0]
    puzzle = own_puzzle(store.path(_names(newest["file"])[1]).read_bytes())
    grid = puzzle.grid
    scene = Scene(grid, tinted=tints(grid, puzzle.extra) if site.tint else {})
    cell = max(8, min(100, PREVIEW_PIXELS // max(grid.width, grid.height)))
    page = to_daily_page(days, days_off, site, voice, "".join(logo), f"{PREVIEW}?{newest['key']}")
    pictures = logo | {PREVIEW: to_picture(scene, "png", cell)}
    return pictures | {LIST: encoded(days_script(days)), FRONT_PAGE: encoded(page)}


def _gaps(
    dates: Iterable[datetime.date], until: datetime.date, days_off: list[int]
) -> Iterator[str]:
    for before, after in pairwise([*map(datetime.date.toordinal, dates), until.toordinal() + 1]):
        between = map(datetime.date.fromordinal, range(before + 1, after))
        if due := [date for date in between if date.weekday() not in days_off]:
            yield f"{due[0]}" if len(due) == 1 else f"{due[0]} to {due[-1]}"


def archive_for(
    source: Path, folder: Path, config: str | os.PathLike[str] | None, job: Job
) -> Archive:
    """The archive of the site in `folder`. Its config holds, unless the site last had another."""
    if not source.is_dir():
        raise InputError(f"{source} is not a folder; `norigen daily` makes an archive")
    if (source / MANIFEST).exists() and not dated_files(source):
        raise InputError(f"{source} is a batch, not a daily archive; `norigen play` makes its page")
    # Publishing the archive itself would give away its future days.
    real = source.resolve()
    if real.is_relative_to(folder.resolve()) or real == (folder / DAYS).resolve():
        raise InputError(f"{source} lies within the site's folder; choose another with `folder`")
    keep_apart(folder, SITE)
    memory = read_state(folder).get(CONFIG, {})
    if config is None and memory.get("own") and (own := path_in(folder, memory["path"])).is_file():
        config = own
    return Archive(source, config, job)


def write_site(
    archive: Archive, folder: Path, until: datetime.date, strictly: bool, flags: Site
) -> list[datetime.date]:
    """Returns the days that are published. Bad days raise an error after the rest are.

    Unless `strictly`, a day after `until` stays if it is published and has begun somewhere.
    """
    source, schedule, latest = archive.folder, archive.schedule, latest_date()
    if not (schedule.puzzle or schedule.given(Week)):  # the site's own config holds only a look
        with suppress(InputError):
            schedule = Schedule.read(archive.last_config)
    with open_store(folder, archive.job) as store:
        stored = dated_files(source)
        will_read(*chain(*stored.values()))
        store.check([FRONT_PAGE])
        published = _take_over(store, source)
        archive.risk_lost_config(store)
        store.confirm()
        look = _look(store, archive, flags)
        begun = {date for date in published.values() if date <= latest}
        due = [date for date in stored if date <= until or (date in begun and not strictly)]
        paths = [path for date in due for path in stored[date]]
        listings, errors = _publish_days(store, source, paths, look.site.tint)
        days = _days(listings, schedule)
        outcome = "every other day is published" if days else "nothing is published"
        if not due:
            errors = [InputError(f"{source} has no day up to {until}; `norigen daily` makes them")]
        # With no day due, any that were published too early must still come down.
        if days or (published and not due and not strictly):
            gone = [stem for stem in sorted(published) if stem not in listings]
            lost = {stem for stem in gone if published[stem] in begun}
            if strictly or not due:  # the archive is the wrong one if it lacks the later days too
                lost.update(stem for stem in gone if not (source / f"{stem}.json").exists())
            _risk(store, "take down", sorted(lost))
            store.withdraw(chain(*map(_names, gone)))
            files = {}
            if days:
                files = _front_files(store, days, schedule.days_off, look)
                _keep_look(store, archive, flags, files[FRONT_PAGE])
            else:
                outcome += ", and its later days are taken down"
            for name, content in files.items():
                store.publish(name, content)
            store.withdraw(filter(store.owns, {FRONT_PAGE, *BESIDE_THE_PAGE} - files.keys()))
            store.commit()
    dates = list(map(datetime.date.fromisoformat, days))
    if dates:
        archive.remember(published=dates[-1])
        for gap in _gaps(due, max(until, *due), schedule.days_off):
            archive.job.warn(f"{source} has no puzzle for {gap}")
    if errors:
        kind = InputError if any(isinstance(e, InputError) for e in errors) else NotUniqueError
        raise kind("; ".join([*map(str, errors), outcome]))
    return dates
