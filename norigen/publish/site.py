"""The static site of a daily archive."""

import datetime
from collections.abc import Callable
from pathlib import Path

from norigen.core.errors import InputError
from norigen.formats.records import to_line
from norigen.generator.proof import Proved, only_solution
from norigen.publish.archive import Archive, Day, dated_files
from norigen.publish.files import naming, write_file
from norigen.render.daily_page import day_script, to_daily_page
from norigen.render.paper import parse_title
from norigen.render.player import progress_key

DAYS, FRONT_PAGE, TITLE = "days", "index.html", "Daily Norinori"


def _check_apart(archive: Path, folder: Path) -> None:
    """Publishing the archive itself would give away its future days."""
    if (
        archive.resolve().is_relative_to(folder.resolve())
        or archive.resolve() == (folder / DAYS).resolve()
    ):
        raise InputError(
            f"the archive {archive} lies within the site's folder; choose another with -o"
        )


def _proved(archive: Archive, day: Day) -> Proved:
    """A day keeps the grade that it was stored with."""
    with naming(archive.path(day.date)):
        return Proved(day.puzzle.grid, only_solution(day.puzzle.grid), day.puzzle.grade)


def _update(path: Path, content: str) -> None:
    """An unchanged file keeps its time, so that a sync to the host skips it."""
    if not path.is_file() or path.read_bytes() != content.encode(errors="replace"):
        write_file(path, content)


def write_site(
    source: Path,
    folder: Path,
    until: datetime.date,
    title: str = TITLE,
    progress: Callable[[], object] = lambda: None,
) -> list[datetime.date]:
    """Returns the days that are published."""
    title = parse_title("title", title)
    if not source.is_dir():
        raise InputError(f"{source} is not a folder; `norigen daily` makes an archive")
    _check_apart(source, folder)
    if (folder / DAYS / ".lock").exists():
        raise InputError(f"{folder / DAYS} is an archive, and the site would overwrite it")
    archive = Archive(source)
    days = [(day, _proved(archive, day)) for day in archive.days(until)]
    if not days:
        raise InputError(f"{source} has no day up to {until}; `norigen daily` makes them")
    for day, puzzle in days:
        _update(folder / DAYS / f"{day.date}.json", to_line(day.record) + "\n")
        _update(folder / DAYS / f"{day.date}.js", day_script(puzzle))
        progress()
    keys = {day.date.isoformat(): progress_key(puzzle.grid) for day, puzzle in days}
    _update(folder / FRONT_PAGE, to_daily_page(keys, title))
    for suffix in (".json", ".js"):
        for date, path in dated_files(folder / DAYS, suffix).items():
            if date > until:
                path.unlink()
    return [day.date for day, _ in days]
