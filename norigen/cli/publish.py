"""The commands that publish puzzles: render, print, play, design, export, site and report."""

import hashlib
import sys
import webbrowser
from functools import partial
from pathlib import Path
from typing import Any

import click

from norigen.api import publish as api
from norigen.cli import options
from norigen.cli.inputs import NamedInputs
from norigen.cli.messages import progress, say, say_written, warn
from norigen.cli.options import Target, flags
from norigen.cli.outputs import Output, reason
from norigen.core.errors import InputError, counted, naming
from norigen.core.record import write_url
from norigen.formats.entry import Entry
from norigen.publish.batch.extras import stored_pack
from norigen.sat.verdict import Verdict
from norigen.settings.export import Export
from norigen.settings.pack import Pack
from norigen.settings.page import Page
from norigen.storage.files import write_file
from norigen.web.puzzle_data import progress_key


@options.one_input
@options.target("A .svg, .png or .pdf file.", Target(".svg", ".png", ".pdf"), required=True)
@click.option("--solution", is_flag=True, help="Shade the solution.")
@click.option(
    "--marks", help="Draw a position: rows of #, + and . joined by /, or `saved` for the file's."
)
@click.option("--cell", type=int, metavar="PIXELS", help="The side of a cell.")
@click.option("--rulers", is_flag=True, help="Number the rows and columns.")
@flags(Page, "tint")
def render(place: str, entry: Entry, output: Path, tint: bool | None, **given: Any) -> None:
    """Draw one picture. A rejected grid has its undecided or conflicting cells marked.

    Example:
      norigen render mine.txt -o mine.png --solution
    """
    verdicts: list[Verdict] = []
    kind = output.suffix.lower()[1:]
    with naming(place):
        data = api.picture(entry, kind, tint=tint is not False, on_verdict=verdicts.append, **given)
    write_file(output, data)
    if verdicts and not verdicts[0]:
        say(f"{place}: {reason(verdicts[0])}")
        sys.exit(1)


@options.many_inputs
@options.target("The PDF to write.", options.PDF, required=True)
@flags(Pack, negatable=True)
@click.option("--cover", type=options.PDF, help="Write the book's cover to this PDF.")
@click.option("--answers/--no-answers", default=None, help="Print the answers. Default: on.")
@click.option("--answers-file", type=options.PDF, help="Write the answers to a PDF of their own.")
@options.proving_days
def print(inputs: NamedInputs, output: Path, cover: Path | None, **fields: Any) -> None:
    """Make a printable pack or book, with answers. Every grid is proved and graded first.

    A batch's folder starts from its recipe's [pack], and flags change that.

    Example:
      norigen print set.jsonl -o pack.pdf --paper letter --title "Friday puzzles"
      norigen print set.jsonl -o book.pdf --book 6x9 --lessons --cover cover.pdf
    """
    answers, answers_file = fields.pop("answers"), fields.pop("answers_file")
    if answers_file and answers is False:
        raise InputError("give --no-answers or --answers-file, not both")
    if answers is None:
        answers = stored_pack(inputs.paths).get("answers") != "none"
    place = "separate" if answers_file else "back" if answers else "none"
    printed = api.pack(inputs, answers=place, cover=bool(cover), warn=warn, **fields)
    pdfs = {output: printed.pdf, answers_file: printed.answers, cover: printed.cover}
    for path, data in pdfs.items():
        if path and data:
            write_file(path, data)
    say_written(inputs.used, output)
    if cover:
        say(f"Wrote the cover for its {printed.pages} pages to {cover}")


@partial(options.many_inputs, required=False)
@options.target("Only write the page, as FILE.html.", Target(".html", ".htm"))
@flags(Page)
@options.proving_days
def play(inputs: NamedInputs, output: Path | None, tint: bool | None, **settings: Any) -> None:
    """Play in the browser: the puzzles given, or a fresh 6x6 easy.

    Example:
      norigen play
      norigen play set.jsonl -o set.html
    """
    if not inputs.names:
        from norigen.api.make import generate  # only a fresh puzzle needs the generator

        inputs.names = [write_url(generate().grid)]
    keys: set[str] = set()
    inputs.on_grid = lambda grid: keys.add(progress_key(grid))
    html = api.page(inputs, warn=warn, tint=tint is not False, **settings)
    if output:
        write_file(output, html)
        say_written(inputs.used, output)
        return
    # A browser stores progress under the page's path, so the same puzzles get the same path.
    name = hashlib.sha256(" ".join(sorted(keys)).encode()).hexdigest()[:12]
    folder = Path.home() / "norigen-pages"  # on Linux, a snap browser cannot read a hidden folder
    if sys.platform in ("win32", "darwin"):
        folder = Path(click.get_app_dir("norigen"), "pages")
    write_file(path := (folder / f"{name}.html").absolute(), html)
    opened = webbrowser.open(path.as_uri())
    say(f"Opened {path}" if opened else f"No browser was found; open {path}")


@click.argument("name", required=False)
@options.target("The folder to write it to.", options.FOLDER, required=True)
def design(name: str | None, output: Path) -> None:
    """Write a copy of a design, classic or modern, to edit and then give to print --design.

    Example:
      norigen design modern -o house
    """
    api.design(name, folder=output)
    say(f"Wrote a design to {output}; its common choices are at the top of design.typ")


@options.many_inputs
@options.target("The folder. It remembers the settings below.", options.FOLDER, required=True)
@click.option("--add", is_flag=True, help="Keep the earlier export, and add these puzzles to it.")
@options.force
@click.option(
    "--as",
    "kind",
    metavar="svg|pdf|png|web",
    help="Pictures, or web: puzzles to play in any page, with hints for apps. Default: svg.",
)
@flags(Export, negatable=True)
@options.proving_days
def export(inputs: NamedInputs, output: Path, **settings: Any) -> None:
    """Write each puzzle and its answer as files, with an index.csv. Every grid is proved first.

    Example:
      norigen export output/daily -o month --as pdf --width-mm 62 --caption
      norigen export levels.jsonl -o levels --as web --names set
      norigen export output/daily -o month --add --from 2031-05-06 --to 2031-05-06
    """
    say_written(api.export(inputs, output, warn=warn, **settings), output)


@click.argument("archive", type=options.INPUT)
@options.target("The site's folder.", options.FOLDER, required=True)
@options.date
@options.zone
@options.config
@click.option("--title", help="Default: Daily Norinori.")
@flags(Page, "lang", "tint")
@options.force
@options.time_limit
@options.jobs
def site(archive: Path, output: Path, title: str | None, **given: Any) -> None:
    """Write a static daily-puzzle site, with the archive's days up to a date.

    Example:
      norigen site output/daily -o output/site
    """
    with progress(None, "days") as advance:
        days = api.site(archive, output, title=title or None, progress=advance, warn=warn, **given)
    say(f"Wrote {counted(len(days), 'day')} to {output}, up to {days[-1]}")


@options.many_inputs
@options.time_limit
@options.jobs
@options.pages
def report(inputs: NamedInputs, out: Output, **limits: Any) -> None:
    """Show a set's climb, repeats and rejects. With -o FILE.html, as a page.

    Example:
      norigen report output/starter
      norigen report output/daily -o year.html
    """
    found = api.report(inputs, **limits)
    inputs.rejected = len(found.rejected)
    if out.format == "html":
        out.write(found.html)
        out.close()
        say(f"Wrote the report on {counted(len(found.puzzles), 'puzzle')} to {out.path}")
    elif out.format == "jsonl":
        out.record(found.record())
    else:
        out.lines(found.lines())
