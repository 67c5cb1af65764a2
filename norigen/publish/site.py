"""The static site of a daily archive."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from norigen.analysis.proof import only_solution
from norigen.core.clock import limited
from norigen.core.errors import InputError, NorigenError, NotUniqueError
from norigen.formats.files import (
    naming,
    open_input,
    own_store,
    remove_file,
    will_read,
    will_write,
    write_file,
)
from norigen.formats.records import puzzle_record, to_line
from norigen.logic.lessons import lessons
from norigen.publish.archive import Archive, dated_files
from norigen.publish.printing import playable
from norigen.render.paper.options import parse_title
from norigen.render.web.daily_page import (
    DAY_SCRIPT_MARK,
    FRONT_PAGE_MARK,
    day_script,
    to_daily_page,
)
from norigen.render.web.player import progress_key

DAYS, FRONT_PAGE, TITLE = "days", "index.html", "Daily Norinori"


class _Day(NamedTuple):
    key: str
    script: str
    record: str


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
    if not path.is_file():
        return b""
    with own_store(path), open_input(path) as stream:
        return stream.read()


def _is_day_script(path: Path) -> bool:
    return DAY_SCRIPT_MARK.encode() in _published(path)


def _check_ours(source: Path, folder: Path, force: bool) -> None:
    """In a site each record has its script beside it, and in an archive none has."""
    front = folder / FRONT_PAGE
    ours = FRONT_PAGE_MARK.encode() in _published(front)
    for path in dated_files(folder / DAYS).values():
        if not _is_day_script(path.with_suffix(".js")):
            original = source / path.name
            # A site that has lost a script is mended, if the record is only a copy.
            if not (ours and original.is_file() and original.read_bytes() == _published(path)):
                raise InputError(
                    f"{folder / DAYS} is an archive, since {path.name} has no script beside it, "
                    "and the site would overwrite it; choose another folder with -o"
                )
    if not ours and not force:
        scripts = dated_files(folder / DAYS, ".js").values()
        for path in (front, *(path for path in scripts if not _is_day_script(path))):
            if path.exists():
                raise InputError(
                    f"{path} was not written by `norigen site`; "
                    "choose another folder, or replace it with --force"
                )


def _day(archive: Archive, date: datetime.date, time_limit: float | None) -> _Day:
    puzzle = archive.read(date)
    with naming(archive.path(date)), limited(time_limit):
        only_solution(puzzle)  # a day keeps the grade that it was stored with
        script = day_script(playable(puzzle))
    return _Day(progress_key(puzzle.grid), script, to_line(puzzle_record(puzzle)) + "\n")


def _gaps(dates: Iterable[datetime.date], until: datetime.date) -> Iterator[str]:
    for before, after in pairwise([*map(datetime.date.toordinal, dates), until.toordinal() + 1]):
        if after - before > 1:
            first, last = map(datetime.date.fromordinal, (before + 1, after - 1))
            yield f"{first}" if first == last else f"{first} to {last}"


def _publish(folder: Path, days: dict[datetime.date, _Day], title: str) -> None:
    """A script comes before its record and goes after it, so a site never looks like an archive."""
    files = {}
    for date, day in days.items():
        files[folder / DAYS / f"{date}.js"] = day.script
        files[folder / DAYS / f"{date}.json"] = day.record
    keys = {date.isoformat(): day.key for date, day in days.items()}
    files[folder / FRONT_PAGE] = to_daily_page(keys, title, lessons())
    # An unchanged file keeps its time, so that a sync to the host skips it.
    changed = [
        path for path, text in files.items() if _published(path) != text.encode(errors="replace")
    ]
    departed = [
        path
        for suffix in (".json", ".js")
        for date, path in dated_files(folder / DAYS, suffix).items()
        if date not in days and (suffix == ".json" or _is_day_script(path))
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
    title: str,
    time_limit: float | None,
    progress: Callable[[], object],
    force: bool,
    warn: Callable[[str], object],
) -> list[datetime.date]:
    """Returns the days that are published. Bad days raise an error after the rest are."""
    title = parse_title("title", title)
    if not source.is_dir():
        raise InputError(f"{source} is not a folder; `norigen daily` makes an archive")
    _check_apart(source, folder)
    stored = dated_files(source)
    will_read(*stored.values())
    will_write(folder / FRONT_PAGE)
    _check_ours(source, folder, force)
    if not (dates := [date for date in stored if date <= until]):
        raise InputError(f"{source} has no day up to {until}; `norigen daily` makes them")
    archive, copies, days = Archive(source), Archive(folder / DAYS), {}
    errors: list[NorigenError] = []
    for date in dates:
        try:
            days[date] = _day(archive, date, time_limit)
        except (InputError, NotUniqueError) as error:
            errors.append(error)
            # The copy that visitors have played may now be the only good one.
            with suppress(InputError, NotUniqueError), own_store(copies.path(date)):
                days[date] = _day(copies, date, time_limit)
        progress()
    for gap in _gaps(dates, until):
        warn(f"{source} has no puzzle for {gap}")
    if days:
        _publish(folder, days, title)
    if errors:
        outcome = "every other day is published" if days else "nothing is published"
        kind = InputError if any(isinstance(e, InputError) for e in errors) else NotUniqueError
        raise kind("; ".join([*map(str, errors), outcome]))
    return list(days)
