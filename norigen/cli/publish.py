"""The commands that publish puzzles: render, print, play, design, export and site."""

import hashlib
import sys
import webbrowser
from functools import partial
from pathlib import Path
from typing import Any

import click

from norigen.api import publish as api
from norigen.api.each_grid import Grids
from norigen.api.make import generate
from norigen.cli import options, paths
from norigen.cli.flags import flags
from norigen.cli.help import Command
from norigen.cli.inputs import Inputs
from norigen.cli.messages import progress, say, warn
from norigen.cli.outputs import reason
from norigen.core.errors import InputError, counted, naming
from norigen.draw.print_size import KINDS
from norigen.formats.entry import Entry
from norigen.sat.verdict import Verdict
from norigen.settings.export import WEB, Export
from norigen.settings.pack import Pack
from norigen.settings.page import Page
from norigen.storage.files import write_file
from norigen.web.puzzle_data import progress_key


def _check_suffix(path: Path | None, *suffixes: str) -> None:
    if path and path.suffix.lower() not in suffixes:
        raise InputError(f"the name of {path} must end in {' or '.join(suffixes)}")


@click.command(cls=Command)
@options.one_input
@options.target("The picture: FILE.svg, FILE.png or FILE.pdf.", required=True)
@click.option("--solution", is_flag=True, help="Shade the solution.")
@click.option(
    "--marks", help="Draw a position: rows joined by /, of #, + and . (or `saved` for the file's)."
)
@click.option("--cell", type=int, metavar="PIXELS", help="The side of a cell.")
@click.option("--rulers", is_flag=True, help="Number the rows and columns.")
@flags(Page, "tint")
def render(place: str, entry: Entry, time_limit: float, output: Path, **drawing: Any) -> None:
    """Draw one picture. A rejected grid has its undecided or conflicting cells marked.

    \b
    Example:
      norigen render mine.txt -o mine.png --solution
    """
    _check_suffix(output, ".svg", ".png", ".pdf")
    verdicts: list[Verdict] = []
    drawing["tint"] = drawing["tint"] is not False
    with naming(place):
        kind = output.suffix.lower()[1:]
        data = api.picture(
            entry, kind, time_limit=time_limit, on_verdict=verdicts.append, **drawing
        )
    write_file(output, data)
    if verdicts and verdicts[0].verdict != "unique":
        say(f"{place}: {reason(verdicts[0])}")
        sys.exit(1)


@click.command(cls=Command)
@options.many_inputs
@options.target("The PDF to write.", required=True)
@flags(Pack, negatable=True)
@click.option("--cover", type=paths.OUTPUT_FILE, help="Write the book's cover to this PDF.")
@click.option("--answers/--no-answers", default=None, help="Print the answers. Default: on.")
@click.option(
    "--answers-file", type=paths.OUTPUT_FILE, help="Write the answers to a PDF of their own."
)
@options.days
@options.time_limit
@options.jobs
def print(
    inputs: Inputs,
    output: Path,
    answers: bool | None,
    answers_file: Path | None,
    cover: Path | None,
    **fields: Any,
) -> None:
    """Make a printable pack or book, with answers. Every grid is proved and graded first.

    A batch's folder starts from its recipe's [pack], and flags change that.

    \b
    Example:
      norigen print set.jsonl -o pack.pdf --paper letter --title "Friday puzzles"
      norigen print set.jsonl -o book.pdf --book 6x9 --lessons --cover cover.pdf
    """
    targets = {"-o": output, "--answers-file": answers_file, "--cover": cover}
    named: dict[Path, str] = {}
    for flag, path in targets.items():
        _check_suffix(path, ".pdf")
        if path and (first := named.setdefault(path.resolve(), flag)) != flag:
            raise InputError(f"{flag} and {first} name the same file")
    if answers_file and answers is False:
        raise InputError("give --no-answers or --answers-file, not both")
    if answers is None:
        from norigen.publish.batch.stored_pack import stored_pack  # it is slow to import

        answers = stored_pack(inputs.paths).get("answers") != "none"
    place = "separate" if answers_file else "back" if answers else "none"
    printed = api.pack(inputs, answers=place, cover=bool(cover), warn=warn, **fields)
    pdfs = printed.pdf, printed.answers, printed.cover
    for path, data in zip(targets.values(), pdfs, strict=True):
        if path and data:
            write_file(path, data)
    say(f"Wrote {counted(inputs.count, 'puzzle')} to {output}")
    if cover:
        say(f"Wrote the cover for its {printed.pages} pages to {cover}")


@click.command(cls=Command)
@partial(options.many_inputs, required=False)
@options.target("Only write the page, as FILE.html.")
@flags(Page)
@options.days
@options.time_limit
@options.jobs
def play(inputs: Inputs, output: Path | None, tint: bool | None, **settings: Any) -> None:
    """Play in the browser: the puzzles given, or a fresh 6x6 easy.

    \b
    Example:
      norigen play
      norigen play set.jsonl -o set.html
    """
    _check_suffix(output, ".html", ".htm")
    keys: set[str] = set()
    inputs.on_grid = lambda grid: keys.add(progress_key(grid))
    grids: Grids = inputs
    if not inputs.names:
        grids = [fresh := generate()]
        keys.add(progress_key(fresh.grid))
    html = api.page(grids, warn=warn, tint=tint is not False, **settings)
    if output:
        write_file(output, html)
        say(f"Wrote {counted(inputs.count or 1, 'puzzle')} to {output}")
        return
    # A browser stores progress under the page's path, so the same puzzles get the same path.
    name = hashlib.sha256(" ".join(sorted(keys)).encode()).hexdigest()[:12]
    path = (paths.pages_folder() / f"{name}.html").absolute()
    write_file(path, html)
    say(
        f"Opened {path}" if webbrowser.open(path.as_uri()) else f"No browser was found; open {path}"
    )


@click.command(cls=Command)
@click.argument("name", required=False)
@options.target("The folder to write it to.", paths.FOLDER, required=True)
def design(name: str | None, output: Path) -> None:
    """Write a copy of a design, classic or modern, to edit and then give to print --design.

    \b
    Example:
      norigen design modern -o house
    """
    api.design(name, folder=output)
    say(f"Wrote a design to {output}; its common choices are at the top of design.typ")


@click.command(cls=Command)
@options.many_inputs
@options.target("The folder. It remembers the settings below.", paths.FOLDER, required=True)
@click.option("--add", is_flag=True, help="Keep the earlier export, and add these puzzles to it.")
@options.force
@click.option(
    "--as",
    "kind",
    type=click.Choice((*KINDS, WEB), case_sensitive=False),
    help="Pictures, or web: puzzles to play in any page, with hints for apps. Default: svg.",
)
@flags(Export, negatable=True)
@options.days
@options.time_limit
@options.jobs
def export(inputs: Inputs, output: Path, **settings: Any) -> None:
    """Write each puzzle and its answer as files, with an index.csv. Every grid is proved first.

    \b
    Example:
      norigen export output/daily -o month --as pdf --width-mm 62 --caption
      norigen export levels.jsonl -o levels --as web --names set
      norigen export output/daily -o month --add --from 2031-05-06 --to 2031-05-06
    """
    given = {key: value for key, value in settings.items() if value is not None}
    count = api.export(inputs, output, warn=warn, **given)
    say(f"Wrote {counted(count, 'puzzle')} to {output}")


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
