"""Commands for a daily puzzle: daily and site."""

from pathlib import Path
from typing import Any

import click

from norigen.api import daily as api
from norigen.cli import options, paths
from norigen.cli.flags import flags
from norigen.cli.help import Command
from norigen.cli.messages import progress, say, warn
from norigen.cli.outputs import Output
from norigen.core.errors import InputError, counted
from norigen.formats.reading import files_in
from norigen.publish.daily.archive import DEFAULT_FOLDER, belongs_to
from norigen.settings.page import Page
from norigen.storage.files import will_read


@click.command(cls=Command)
@options.date
@click.option(
    "--days", type=options.POSITIVE, default=1, help="This many days from that date. Default: 1."
)
@options.zone
@options.config
@click.option("--archive", "folder", type=paths.FOLDER, help="Default: output/daily.")
@click.option("--name", help="Print only this one of several puzzles a day.")
@click.option("--catch-up", is_flag=True, help="Also store the days since the newest earlier one.")
@options.force
@options.puzzles
def daily(days: int, folder: Path | None, out: Output, **given: Any) -> None:
    """Give the puzzles of a day. Once in the archive, only `replace` changes them.

    \b
    Example:
      norigen daily
      norigen daily --config configs/weekdays.toml --days 30 --format url
    """
    folder = folder or DEFAULT_FOLDER
    if out.path and belongs_to(folder, out.path):
        raise InputError(f"{out.path} is a day of the archive; write to another file")
    will_read(*files_in(folder))
    with progress(days, "days") as advance:
        puzzles = api.daily_many(days, archive=folder, progress=advance, warn=warn, **given)
    if not puzzles:  # a day off leaves the output file as it is
        return
    with out:
        for puzzle in puzzles:
            name = f"/{puzzle.extra.get('name')}" if "place" in puzzle.extra else ""
            out.graded(puzzle, f"{puzzle.extra['date']}{name}:")


@click.command(cls=Command)
@click.argument("archive", type=paths.INPUT)
@options.target("The site's folder.", paths.FOLDER, required=True)
@options.date
@options.zone
@options.config
@click.option("--title", help="Default: Daily Norinori.")
@flags(Page, "lang", "tint")
@options.force
@options.time_limit
@options.jobs
def site(archive: Path, output: Path, title: str | None, **settings: Any) -> None:
    """Write a static daily-puzzle site, with the archive's days up to a date.

    \b
    Example:
      norigen site output/daily -o output/site
    """
    with progress(None, "days") as advance:
        days = api.site(
            archive, output, title=title or None, progress=advance, warn=warn, **settings
        )
    say(f"Wrote {counted(len(days), 'day')} to {output}, up to {days[-1]}")
