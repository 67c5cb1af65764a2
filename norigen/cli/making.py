"""The command that makes puzzles: generate."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from norigen.api.making import drawn, series_of
from norigen.cli import options
from norigen.cli.flags import flags
from norigen.cli.judging import summary
from norigen.cli.messages import progress, say
from norigen.cli.outputs import Output
from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.records import puzzle_record
from norigen.settings.request import Controls, Request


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
@flags(Controls)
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
@options.jobs_or_none
@options.puzzles
def generate(
    count: int,
    seed: str | None,
    start: int,
    distinct: str,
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
    series = series_of(Request.parse(fields), seed, count, start, distinct)
    out = Output(output, format_)
    if seed is None:
        say(f"Seed: {series.seed}")
    show_made(out, drawn(series, jobs), count)
