"""The command that makes puzzles: generate."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from norigen.api.making import stream
from norigen.cli import options
from norigen.cli.judging import summary
from norigen.cli.messages import progress, say
from norigen.cli.outputs import Output
from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.records import puzzle_record
from norigen.publish.series import fresh_seed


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
