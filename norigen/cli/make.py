"""The commands that make puzzles: generate, complete, batch, replace, daily and edit."""

import threading
import webbrowser
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import click

from norigen.api import make as api
from norigen.cli import options
from norigen.cli.inputs import NamedInputs, label, one_expanded, sketch_text
from norigen.cli.messages import progress, say, say_repeats, say_written, warn
from norigen.cli.options import flags
from norigen.cli.outputs import Output, check_name
from norigen.core.errors import InputError, UnmetError, counted, naming
from norigen.core.puzzle import Puzzle, answer_key
from norigen.formats.links import LINK
from norigen.formats.reading import files_in, read_sketch
from norigen.formats.records import in_comments, own_field
from norigen.publish.batch.folder import PUZZLES
from norigen.publish.batch.manifest import labels
from norigen.publish.daily.archive import DEFAULT_FOLDER
from norigen.publish.ownership import belongs_to
from norigen.settings.climb import Top
from norigen.settings.recipe import read_recipe
from norigen.settings.request import Controls, Request, parse_seed
from norigen.storage.files import will_read
from norigen.workers import all_cores

exclude = click.option(
    "--exclude", multiple=True, type=options.INPUT, help="Repeat no puzzle of this file or batch."
)


def _write_made(out: Output, puzzles: Generator[Puzzle, None, None], count: int) -> None:
    shortfall, answers, number = None, set(), 0
    with out, closing(puzzles), progress(count, "puzzles") as advance:
        try:
            for number, puzzle in enumerate(puzzles, 1):
                out.graded(puzzle, f"{number}.")
                answers.add(answer_key(puzzle.solution))
                advance()
        except UnmetError as error:
            shortfall = error  # what was made is still written
    if out.path and number:
        say_written(number, out.path)
    say_repeats(number, len(answers))
    if shortfall:
        raise shortfall


@flags(Controls)
@flags(Top)
@options.count
@options.seed
@click.option("--start", default=0, help="The index at which to start in the seed's sequence.")
@click.option(
    "--distinct",
    metavar="WHAT",
    default="varied",
    help="varied: answers repeat only when new ones are scarce. solutions: they never do."
    " grids: only the grids must differ. Default: varied.",
)
@options.jobs_or_none
@options.puzzles
def generate(seed: str | None, jobs: int | None, out: Output, **given: Any) -> None:
    """Make puzzles, each proved unique and graded.

    Example:
      norigen generate --size 10x6 --grade hard --count 5 --seed spring
      norigen generate --size 8 --level 3 --to-size 10 --to-level 5 --count 40
      norigen generate --allow two-cells,two-left,beside-pair -o beginner.jsonl
    """
    series = api.series_of(seed=seed, **given)
    if seed is None:
        say(f"Seed: {series.seed}")
    _write_made(out, api.drawn(series, jobs), series.count)


@click.argument("name", metavar="SKETCH")
@flags(Controls, "grade", "level", "needs", "min_region", "opens_with")
@click.option("--style", metavar="NAME", help="mirror or turn, if the sketch has that symmetry.")
@click.option("--split", is_flag=True, help="Let a drawn shape be cut into several regions.")
@options.count
@options.seed
@options.puzzles
def complete(name: str, count: int, seed: str | None, out: Output, **controls: Any) -> None:
    """Make puzzles around regions that you have drawn.

    SKETCH is a file, or - for standard input: typed rows of labels, with a dot for each cell
    that is left to the generator. Every drawn region is kept exactly, or with --split its outline.

    Example:
      norigen complete heart.txt --grade medium --count 3
    """
    with naming(label(name)):
        sketch = read_sketch(sketch_text(name))
    # A spreadsheet's spare row or column is read as free cells, so say what was read.
    grid, free = sketch.grid, counted(sketch.free.bit_count(), "free cell")
    say(f"The sketch is {grid.width}x{grid.height}, with {free}")
    if seed is None:
        say(f"Seed: {(seed := parse_seed('seed', None))}")
    if sketch.comments:
        out.keep_fields(in_comments(sketch.comments))
    _write_made(out, api.completions(sketch, count, seed, **controls), count)


@contextmanager
def _noting(place: Path | None, advice: str) -> Iterator[None]:
    """Add advice to an interruption or a disk error, and name `place` if the error names none."""
    try:
        yield
    except (OSError, KeyboardInterrupt) as error:
        if isinstance(error, OSError) and place and not error.filename:
            error.filename = str(place)
        error.add_note(advice)
        raise


def _table(sets: list[dict[str, Any]], levels: Iterator[int | None]) -> Iterator[str]:
    """A row for each set of the manifest. `levels` has the level of every puzzle, in order."""
    row = "{:<13}{:<8}{:<11}{:>11}{:>10}{:>10}{}".format
    named = any("name" in each or "set" in each for each in sets)
    yield row("size", "grade", "levels", "made", "scores", "rejected", "  set" * named)
    for each, name in zip(sets, labels(sets), strict=True):
        made = each["made"] if each["made"] == each["count"] else "{made} of {count}".format(**each)
        scores = "{}-{}".format(*each["scores"]) if each["scores"] else "-"
        found = ",".join(map(str, sorted(filter(None, set(islice(levels, each["made"]))))))
        rejected = sum(each["rejected"].values())
        climbs = "to_size" in each or "to_level" in each
        size = "-".join(filter(None, (each["size"], each.get("to_size"))))
        grade = "climb" if climbs else each["grade"]
        yield row(size, grade, found or "-", made, scores, rejected, f"  {name}" if named else "")


@click.argument("recipe_path", metavar="RECIPE.toml", type=options.INPUT)
@options.target("The set's folder. Default: output/<name>.", options.FOLDER)
@options.jobs_or_none
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@exclude
@click.option("--update", is_flag=True, help="Follow a changed recipe, keeping what is made.")
@click.option("--reorder", is_flag=True, help="With --update: sort each set, and number it anew.")
@click.option("--force", is_flag=True, help="Replace the folder's set. With --update: allow drops.")
@click.option("--format", type=click.Choice(["text", "jsonl"]), help="jsonl prints the manifest.")
def batch(
    recipe_path: Path, output: Path | None, jobs: int | None, format: str | None, **given: Any
) -> None:
    """Make a whole set from a recipe. If it is interrupted, the same command resumes it.

    Example:
      norigen batch configs/starter.toml
      norigen batch book.toml --update
      norigen batch two.toml --exclude output/one/puzzles.jsonl
    """
    if jobs and given["scheduler"]:
        raise InputError("give --jobs or --scheduler, not both: a cluster has its own workers")
    recipe = read_recipe(recipe_path)
    folder = output or recipe.default_folder()
    with (
        _noting(folder, "the same command resumes from where it stopped"),
        progress(None if given["update"] else recipe.total, "puzzles") as advance,
    ):
        manifest = api.batch(
            recipe_path, folder, jobs=jobs or all_cores(), progress=advance, warn=warn, **given
        )
    out = Output(None, format, (), ())
    if format == "jsonl":
        out.record(manifest)
    else:
        table = _table(manifest["sets"], own_field(folder / PUZZLES, "level"))
        made, files = counted(manifest["count"], "puzzle"), ", ".join(manifest["files"])
        out.lines([*table, f"{made} in {folder}: {files}"])
    say_repeats(manifest["count"], manifest.get("answers", manifest["count"]))
    sets = enumerate(manifest["sets"], 1)
    if short := [f"set {n}: {each['shortfall']}" for n, each in sets if "shortfall" in each]:
        raise UnmetError("; ".join([*short, "what was made is kept"]))


@click.argument("folder", type=options.FOLDER)
@click.argument("which", metavar="WHICH...", nargs=-1, required=True)
@click.option(
    "--with", "own", multiple=True, metavar="INPUT", help="Your own grids, one for each WHICH."
)
@options.width
@exclude
@options.config
@options.zone
@click.option(
    "--force", is_flag=True, help="Change today or a past day, or take back a replaced puzzle."
)
@options.time_limit
@options.jobs
@options.puzzles
def replace(
    folder: Path, which: list[str], own: list[str], width: int | None, out: Output, **given: Any
) -> None:
    """Swap puzzles of a batch or days of an archive for others. Nothing else moves.

    WHICH is a line of the batch's puzzles.jsonl, from 1, or an archive's DATE or DATE/NAME.

    Example:
      norigen replace output/book 17 42
      norigen replace output/book 200 --with finale.txt
      norigen replace output/daily 2031-05-01 --config configs/weekdays.toml
    """
    if out.path and out.path.resolve().parent == folder.resolve() and out.path.exists():
        raise InputError(f"{out.path} is a file of {folder}, and is left as it is; write elsewhere")
    grids = NamedInputs(own, width) if own else None
    out.open()  # an output that cannot be written is refused first
    with _noting(folder, "the same command finishes the job"):
        puzzles = api.replace(folder, which, with_=grids, warn=warn, **given)
    with _noting(out.path, "the puzzles are replaced all the same, so do not run this again"):
        for place, puzzle in enumerate(puzzles):
            out.graded(puzzle, f"{which[place]}:")
        out.close()


@options.date
@click.option("--days", default=1, help="This many days from that date. Default: 1.")
@options.zone
@options.config
@click.option("--archive", "folder", type=options.FOLDER, help="Default: output/daily.")
@click.option("--name", help="Print only this one of several puzzles a day.")
@click.option("--catch-up", is_flag=True, help="Also store the days since the newest earlier one.")
@options.force
@options.puzzles
def daily(days: int, folder: Path | None, out: Output, **given: Any) -> None:
    """Give the puzzles of a day. Once in the archive, only `replace` changes them.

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
    for puzzle in puzzles:  # a day off writes nothing, and leaves the output file as it is
        name = f"/{puzzle.extra.get('name')}" if "place" in puzzle.extra else ""
        out.graded(puzzle, f"{puzzle.extra['date']}{name}:")


@click.argument("name", metavar="[FILE]", required=False)
@options.number
@click.option("-s", "--size", default="8", help="Of a new grid: 8, or 10x6. Default: 8.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    help="The port to listen on; 0 takes any free one. Default: 8642.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def edit(name: str | None, number: int | None, size: str, port: int, no_browser: bool) -> None:
    """Set a puzzle in the browser, and see at once what each region forces.

    FILE is a sketch, a puzzle file, a link, or a file to make.

    Example:
      norigen edit new.txt --size 10
    """
    from norigen.editor.document import Document  # `norigen --help` loads every command
    from norigen.editor.server import serving

    if name and not LINK.match(name) and not Path(name := one_expanded(name)).exists():
        check_name(Path(name), "csv")
    blank = Request.parse({"size": size})
    drafts = Path(click.get_app_dir("norigen"), "drafts")
    document = Document(name, blank.width, blank.height, drafts, number)
    with serving(document, port) as (server, address):
        print(address, flush=True)
        if port not in (0, server.port):
            say(f"Port {port} is busy, so this is {server.port}")
        say("Press Ctrl-C to stop the editor")
        if not no_browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
