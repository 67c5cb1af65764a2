"""Commands that make puzzles: generate and batch."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import click

from norigen.api.making import stream
from norigen.cli import options, paths
from norigen.cli.judging import summary
from norigen.cli.messages import counted, one_line, progress, say
from norigen.cli.outputs import Output
from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.records import own_field, puzzle_record
from norigen.publish.series import fresh_seed
from norigen.workers.executors import all_cores


def show_made(out: Output, puzzles: Generator[Puzzle, None, None], count: int) -> None:
    shortfall = None
    with out, closing(puzzles), progress(count, "puzzles") as advance:
        try:
            for number, puzzle in enumerate(puzzles, 1):
                out.puzzle(puzzle.grid, puzzle_record(puzzle), f"{number}. {summary(puzzle)}")
                advance()
        except UnmetError as error:
            shortfall = error  # what was made is still written
    if shortfall:
        raise shortfall


@click.command()
@click.option("-s", "--size", metavar="SIZE", help="8, or 10x6 with the width first. Default: 6.")
@click.option("-g", "--grade", metavar="GRADE", help="easy, medium or hard. Default: easy.")
@click.option("--level", type=int, metavar="N", help="1 to 5. It implies the grade.")
@click.option(
    "--style", metavar="NAME", help="natural, blocks, rooms or winding. Default: natural."
)
@click.option("-c", "--count", type=options.POSITIVE, default=1, help="How many. Default: 1.")
@click.option("--seed", help="The same seed gives the same puzzles. Default: a fresh one.")
@click.option(
    "--start",
    type=click.IntRange(min=0),
    default=0,
    help="The index at which to start in the seed's sequence.",
)
@click.option(
    "--distinct",
    metavar="WHAT",
    default="grids",
    help="What no two may share: grids or solutions. Default: grids.",
)
@click.option("--needs", multiple=True, metavar="NAMES", help="Techniques that the walk must use.")
@click.option(
    "--allow", multiple=True, metavar="NAMES", help="The only techniques that it may use."
)
@click.option("--min-score", type=int, help="The lowest score.")
@click.option("--max-score", type=int, help="The highest score.")
@click.option("--max-region", type=int, help="The most cells in one region.")
@options.jobs
@options.puzzles
def generate(
    count: int,
    seed: str | None,
    start: int,
    jobs: int | None,
    format_: str | None,
    output: Path | None,
    **fields: Any,
) -> None:
    """Make puzzles, each proved unique and graded.

    \b
    Example:
      norigen generate --size 10x6 --grade hard --count 5 --seed spring
      norigen generate --size 8 --level 3 --count 20 --distinct solutions
      norigen generate --allow two-cells,two-left,beside-pair -o beginner.jsonl
    """
    chosen = fresh_seed() if seed is None else seed
    fields["allow"] = fields["allow"] or None
    puzzles = stream(count, chosen, start, jobs, **fields)
    out = Output(output, format_)
    if seed is None:
        say(f"Seed: {chosen}")
    show_made(out, puzzles, count)


def _table(sets: list[dict[str, Any]], levels: Iterator[int | None]) -> Iterator[str]:
    row = "{:<7}{:<8}{:>15}{:>10}{:>10}{:>8}".format
    yield row("size", "grade", "made", "scores", "rejected", "levels")
    for each in sets:
        made = (
            each["made"] if each["made"] == each["count"] else f"{each['made']} of {each['count']}"
        )
        scores = "{}-{}".format(*each["scores"]) if each["scores"] else "-"
        found = ",".join(map(str, sorted(filter(None, set(islice(levels, each["made"]))))))
        rejected = sum(each["rejected"].values())
        yield row(each["size"], each["grade"], made, scores, rejected, found or "-")


@click.command()
@click.argument("recipe_path", metavar="RECIPE.toml", type=paths.INPUT)
@options.target("The set's folder. Default: output/<name>.", paths.FOLDER)
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--exclude", multiple=True, type=paths.INPUT_FILE, help="Repeat no puzzle of this file."
)
@click.option("--force", is_flag=True, help="Replace another set in the folder.")
@click.option(
    "--format", "format_", type=click.Choice(["text", "jsonl"]), help="jsonl prints the manifest."
)
def batch(
    recipe_path: Path,
    output: Path | None,
    jobs: int | None,
    scheduler: str | None,
    exclude: tuple[Path, ...],
    force: bool,
    format_: str | None,
) -> None:
    """Make a whole set from a recipe. If it is interrupted, the same command resumes it.

    \b
    Example:
      norigen batch configs/starter.toml
      norigen batch two.toml --exclude output/one/puzzles.jsonl
    """
    from norigen.api import sets
    from norigen.publish.batch import PUZZLES
    from norigen.publish.recipe import default_folder, read_recipe

    if jobs and scheduler:
        raise InputError("give --jobs or --scheduler, not both: a cluster has its own workers")
    recipe = read_recipe(recipe_path)
    folder = output or default_folder(recipe)
    try:
        with progress(recipe.total, "puzzles") as advance:
            manifest = sets.batch(
                recipe,
                folder,
                jobs=jobs or all_cores(),
                scheduler=scheduler,
                exclude=exclude,
                force=force,
                progress=advance,
            )
    except (OSError, KeyboardInterrupt) as error:
        if isinstance(error, OSError) and not error.filename:
            error.filename = str(folder)
        error.add_note("the same command resumes from where it stopped")
        raise
    with Output(None, format_) as out:
        if out.format == "jsonl":
            out.record(manifest)
        else:
            made, files = counted(manifest["count"], "puzzle"), ", ".join(manifest["files"])
            out.lines(
                [
                    *_table(manifest["sets"], own_field(folder / PUZZLES, "level")),
                    one_line(f"{made} in {folder}: {files}"),
                ]
            )
    short = [
        f"set {n}: {each['shortfall']}"
        for n, each in enumerate(manifest["sets"], 1)
        if "shortfall" in each
    ]
    if short:
        raise UnmetError("; ".join([*short, "what was made is kept"]))
