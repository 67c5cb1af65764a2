"""The static site of a daily archive."""

import datetime
from collections.abc import Callable
from pathlib import Path

from norigen.analysis.proof import only_solution
from norigen.core.board import Board
from norigen.core.clock import limited
from norigen.core.errors import InputError
from norigen.formats.files import naming, write_file
from norigen.formats.records import puzzle_record, to_line
from norigen.logic.steps import steps_from
from norigen.publish.archive import Archive, dated_files
from norigen.publish.printing import playable
from norigen.render.paper.options import parse_title
from norigen.render.rules import EXAMPLE
from norigen.render.web.daily_page import day_script, to_daily_page
from norigen.render.web.player import progress_key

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


def _update(path: Path, content: str) -> None:
    """An unchanged file keeps its time, so that a sync to the host skips it."""
    if not path.is_file() or path.read_bytes() != content.encode(errors="replace"):
        write_file(path, content)


def write_site(
    source: Path,
    folder: Path,
    until: datetime.date,
    title: str,
    time_limit: float | None,
    progress: Callable[[], object],
) -> list[datetime.date]:
    """Returns the days that are published."""
    title = parse_title("title", title)
    if not source.is_dir():
        raise InputError(f"{source} is not a folder; `norigen daily` makes an archive")
    _check_apart(source, folder)
    if (folder / DAYS / ".lock").exists():
        raise InputError(f"{folder / DAYS} is an archive, and the site would overwrite it")
    archive, days = Archive(source), {}
    for date, path in dated_files(source).items():
        if date <= until:
            puzzle = archive.read(date)
            with naming(path), limited(time_limit):
                only_solution(puzzle)  # a day keeps the grade that it was stored with
                days[date] = puzzle, day_script(playable(puzzle))
            progress()
    if not days:
        raise InputError(f"{source} has no day up to {until}; `norigen daily` makes them")
    for date, (puzzle, script) in days.items():
        _update(folder / DAYS / f"{date}.json", to_line(puzzle_record(puzzle)) + "\n")
        _update(folder / DAYS / f"{date}.js", script)
    keys = {date.isoformat(): progress_key(puzzle.grid) for date, (puzzle, _) in days.items()}
    _update(folder / FRONT_PAGE, to_daily_page(keys, title, steps_from(Board(EXAMPLE))))
    for suffix in (".json", ".js"):
        for date, path in dated_files(folder / DAYS, suffix).items():
            if date > until:
                path.unlink()
    return list(days)
