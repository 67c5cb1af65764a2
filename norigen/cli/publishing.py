"""Commands that make things to look at: render, print, play and site."""

import hashlib
import sys
import webbrowser
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from norigen.cli import options
from norigen.cli.inputs import Inputs, one_source
from norigen.cli.messages import complain, counted, progress, say
from norigen.cli.verdicts import reason
from norigen.core.errors import InputError, NotUniqueError
from norigen.generator.proof import Proved, prove
from norigen.publish.files import naming, write_file
from norigen.publish.printing import pack_options
from norigen.render.paper import TRIMS, parse_title
from norigen.render.pictures import scene_of, to_picture
from norigen.render.player import to_page


def _check_suffix(path: Path | None, *suffixes: str) -> None:
    if path and path.suffix.lower() not in suffixes:
        raise InputError(f"the name of {path} must end in {' or '.join(suffixes)}")


def _all_proved(inputs: Inputs, time_limit: float) -> list[Proved]:
    """Every bad grid is named, and then nothing is written."""
    puzzles = []
    for place, entry in inputs:
        try:
            puzzles.append(prove(entry.grid, time_limit))
        except NotUniqueError as error:
            inputs.rejected += 1
            complain(f"{place} (puzzle {inputs.count + inputs.unreadable}): {error}")
    if inputs.exit_code:
        inputs.exit()
    return puzzles


@click.command()
@options.one_input
@options.target("The picture: FILE.svg or FILE.png.", required=True)
@click.option("--solution", is_flag=True, help="Shade the solution.")
@click.option(
    "--marks", help="Draw a position: rows joined by /, of #, + and . (or `saved` for the file's)."
)
@click.option("--cell", type=int, metavar="PIXELS", help="The side of a cell.")
@click.option("--rulers", is_flag=True, help="Number the rows and columns.")
def render(
    name: str,
    number: int | None,
    width: int | None,
    time_limit: float,
    output: Path,
    solution: bool,
    marks: str | None,
    cell: int | None,
    rulers: bool,
) -> None:
    """Draw one picture. A rejected grid has its undecided or conflicting cells marked.

    \b
    Example:
      norigen render mine.txt -o mine.png --solution
    """
    _check_suffix(output, ".svg", ".png")
    place, entry = one_source(name, number, width, output)
    with naming(place):
        if marks == "saved" and not entry.marks:
            raise InputError("there are no saved marks")
        scene, verdict = scene_of(
            entry.grid, solution, entry.marks if marks == "saved" else marks, time_limit
        )
    write_file(output, to_picture(replace(scene, rulers=rulers), output.suffix.lower()[1:], cell))
    if verdict and verdict.verdict != "unique":
        say(f"{place}: {reason(verdict)}")
        sys.exit(1)


@click.command("print")
@options.many_inputs
@options.target("The PDF to write.", required=True)
@click.option("--paper", metavar="PAPER", help="a4 or letter. Default: a4.")
@click.option(
    "--book", metavar="TRIM", help=f"Make a book for print on demand: {', '.join(TRIMS)}."
)
@click.option("--per-page", type=int, help="1, 2, 4 or 6. Default: by the size of the grids.")
@click.option("--title", help="Default: Norinori.")
@click.option("--subtitle", help="A line under the title.")
@click.option("--font", type=options.FILE, help="A TrueType font to embed.")
@click.option("--no-answers", is_flag=True, help="Leave the answers out.")
@click.option("--answers-file", type=options.FILE, help="Write the answers to a PDF of their own.")
@options.time_limit
def print_(
    names: tuple[str, ...],
    width: int | None,
    output: Path,
    no_answers: bool,
    answers_file: Path | None,
    time_limit: float,
    **fields: Any,
) -> None:
    """Make a printable pack or book, with answers. Every grid is proved and graded first.

    \b
    Example:
      norigen print set.jsonl -o pack.pdf --paper letter --title "Friday puzzles"
      norigen print set.jsonl -o book.pdf --book 6x9
    """
    from norigen.render.pack import to_pack

    for path in (output, answers_file):
        _check_suffix(path, ".pdf")
    if answers_file and no_answers:
        raise InputError("give --no-answers or --answers-file, not both")
    if answers_file and answers_file.resolve() == output.resolve():
        raise InputError("--answers-file and -o name the same file")
    answers = "separate" if answers_file else "none" if no_answers else "back"
    settings = pack_options(fields | {"answers": answers})
    puzzles = _all_proved(Inputs(names, width, output, answers_file), time_limit)
    pack = to_pack(puzzles, settings)
    write_file(output, pack.pdf)
    if answers_file and pack.answers:
        write_file(answers_file, pack.answers)
    say(f"Wrote {counted(len(puzzles), 'puzzle')} to {output}")


def _fresh_puzzle() -> Proved:
    from norigen.api.making import generate

    return prove(generate().grid)


@click.command()
@click.argument("names", metavar="[INPUT...]", nargs=-1)
@options.width
@options.target("Only write the page, as FILE.html.")
@click.option("--title", default="Norinori", help="Default: Norinori.")
@options.time_limit
def play(
    names: tuple[str, ...], width: int | None, output: Path | None, title: str, time_limit: float
) -> None:
    """Play in the browser: the puzzles given, or a fresh 6x6 easy.

    \b
    Example:
      norigen play
      norigen play set.jsonl -o set.html
    """
    _check_suffix(output, ".html", ".htm")
    title = parse_title("title", title)
    puzzles = _all_proved(Inputs(names, width, output), time_limit) if names else [_fresh_puzzle()]
    page = to_page(puzzles, title)
    if output:
        write_file(output, page)
        say(f"Wrote {counted(len(puzzles), 'puzzle')} to {output}")
        return
    # Browsers file progress under the page's path, so the same puzzles get the same one.
    name = hashlib.sha256(page.encode(errors="replace")).hexdigest()[:12]
    path = Path(click.get_app_dir("norigen"), "pages", f"{name}.html").absolute()
    write_file(path, page)
    say(
        f"Opened {path}" if webbrowser.open(path.as_uri()) else f"No browser was found; open {path}"
    )


@click.command()
@click.argument("archive", type=click.Path(path_type=Path))
@options.target("The site's folder.", options.FOLDER, required=True)
@options.date
@options.zone
@click.option("--title", help="Default: Daily Norinori.")
def site(archive: Path, output: Path, date: str | None, tz: str | None, title: str | None) -> None:
    """Write a static daily-puzzle site, with the archive's days up to a date.

    \b
    Example:
      norigen site output/daily -o output/site
    """
    from norigen.publish.daily import chosen_date
    from norigen.publish.site import TITLE, write_site

    with progress(None, "days") as advance:
        until = chosen_date(date, "UTC" if tz is None else tz)
        days = write_site(archive, output, until, title or TITLE, advance)
    say(f"Wrote {counted(len(days), 'day')} to {output}, up to {days[-1]}")
