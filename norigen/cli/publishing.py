"""Commands that make things to look at: render, print and play."""

import hashlib
import sys
import webbrowser
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click

from norigen.api.arguments import GridLike, as_subject
from norigen.api.making import generate
from norigen.api.publishing import pack_of, page, picture
from norigen.cli import languages, options, paths
from norigen.cli.inputs import Inputs
from norigen.cli.messages import counted, say, warn
from norigen.cli.verdicts import reason
from norigen.core.errors import InputError
from norigen.formats.entry import Entry
from norigen.formats.files import naming, write_file
from norigen.render.web.puzzle_data import progress_key
from norigen.sat.verdict import Verdict
from norigen.words.voice import Voice


def _check_suffix(path: Path | None, *suffixes: str) -> None:
    if path and path.suffix.lower() not in suffixes:
        raise InputError(f"the name of {path} must end in {' or '.join(suffixes)}")


@click.command()
@options.one_input
@options.target("The picture: FILE.svg, FILE.png or FILE.pdf.", required=True)
@click.option("--solution", is_flag=True, help="Shade the solution.")
@click.option(
    "--marks", help="Draw a position: rows joined by /, of #, + and . (or `saved` for the file's)."
)
@click.option("--cell", type=int, metavar="PIXELS", help="The side of a cell.")
@click.option("--rulers", is_flag=True, help="Number the rows and columns.")
def render(place: str, entry: Entry, time_limit: float, output: Path, **drawing: Any) -> None:
    """Draw one picture. A rejected grid has its undecided or conflicting cells marked.

    \b
    Example:
      norigen render mine.txt -o mine.png --solution
    """
    _check_suffix(output, ".svg", ".png", ".pdf")
    verdicts: list[Verdict] = []
    with naming(place):
        kind = output.suffix.lower()[1:]
        data = picture(entry, kind, time_limit=time_limit, on_verdict=verdicts.append, **drawing)
    write_file(output, data)
    if verdicts and verdicts[0].verdict != "unique":
        say(f"{place}: {reason(verdicts[0])}")
        sys.exit(1)


@click.command("print")
@options.many_inputs
@options.target("The PDF to write.", required=True)
@click.option("--paper", metavar="PAPER", help="a4, a5 or letter. Default: a4.")
@click.option(
    "--book", metavar="TRIM", help="Make a book for print on demand: a5, a4, 6x9, 170x240mm..."
)
@click.option("--per-page", type=int, help="1, 2, 4 or 6. Default: by the size of the grids.")
@click.option("--title", help="Default: Norinori.")
@click.option("--subtitle", help="A line under the title.")
@click.option("--author", help="For the title page and the cover.")
@click.option("--imprint", type=paths.INPUT_FILE, help="A text file, for the title page's back.")
@click.option("--lessons", is_flag=True, help="Teach the techniques that these puzzles need.")
@click.option("--nudges", is_flag=True, help="Say where to look at each puzzle's first hard spot.")
@click.option("--large-print", is_flag=True, help="Set every word in black, at 16 pt or more.")
@click.option("--cover", type=paths.OUTPUT_FILE, help="Write the book's cover to this PDF.")
@click.option("--stock", metavar="STOCK", help="The book's paper: white or cream. Default: white.")
@click.option("--spine-mm", type=float, help="The spine's width. Default: by pages and stock.")
@click.option("--blurb", type=paths.INPUT_FILE, help="A text file, for the back cover.")
@click.option("--accent", metavar="COLOUR", help="The cover's colour, such as '#1d4ed8'.")
@languages.lang
@click.option("--font", type=paths.INPUT_FILE, help="A TrueType font to embed.")
@click.option("--no-answers", is_flag=True, help="Leave the answers out.")
@click.option(
    "--answers-file", type=paths.OUTPUT_FILE, help="Write the answers to a PDF of their own."
)
@options.time_limit
def print_(
    inputs: Inputs,
    output: Path,
    no_answers: bool,
    answers_file: Path | None,
    cover: Path | None,
    time_limit: float,
    **fields: Any,
) -> None:
    """Make a printable pack or book, with answers. Every grid is proved and graded first.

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
    if answers_file and no_answers:
        raise InputError("give --no-answers or --answers-file, not both")
    answers = "separate" if answers_file else "none" if no_answers else "back"
    fields |= {"answers": answers, "cover": bool(cover)}
    printed = pack_of(inputs.all_or_exit(), fields, time_limit, inputs.reject, warn)
    for path, data in zip(targets.values(), (*printed, printed.cover), strict=True):
        if path and data:
            write_file(path, data)
    say(f"Wrote {counted(inputs.count, 'puzzle')} to {output}")
    if cover:
        say(f"Wrote the cover for its {printed.pages} pages to {cover}")


@click.command()
@partial(options.many_inputs, required=False)
@options.target("Only write the page, as FILE.html.")
@click.option("--title", default="Norinori", help="Default: Norinori.")
@languages.lang
@options.time_limit
def play(
    inputs: Inputs, output: Path | None, title: str, lang: Voice | None, time_limit: float
) -> None:
    """Play in the browser: the puzzles given, or a fresh 6x6 easy.

    \b
    Example:
      norigen play
      norigen play set.jsonl -o set.html
    """
    _check_suffix(output, ".html", ".htm")
    grids: Iterable[GridLike] = inputs.all_or_exit() if inputs.names else [generate()]
    keys: set[str] = set()

    def noted(grid: GridLike) -> GridLike:
        keys.add(progress_key(as_subject(grid).grid))
        return grid

    html = page(
        map(noted, grids), title=title, lang=lang, time_limit=time_limit, on_rejected=inputs.reject
    )
    if output:
        write_file(output, html)
        say(f"Wrote {counted(inputs.count or 1, 'puzzle')} to {output}")
        return
    # Browsers file progress under the page's path, so the same puzzles get the same one.
    name = hashlib.sha256(" ".join(sorted(keys)).encode()).hexdigest()[:12]
    path = (paths.pages_folder() / f"{name}.html").absolute()
    write_file(path, html)
    say(
        f"Opened {path}" if webbrowser.open(path.as_uri()) else f"No browser was found; open {path}"
    )
