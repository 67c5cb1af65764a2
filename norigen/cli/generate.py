"""The commands that make puzzles: generate and complete."""

from collections.abc import Generator
from contextlib import closing
from typing import Any

import click

from norigen.api.generate import completions, drawn, request_of, series_of
from norigen.cli import options
from norigen.cli.flags import flags
from norigen.cli.help import Command
from norigen.cli.inputs import sketch_text
from norigen.cli.messages import progress, say, say_repeats
from norigen.cli.outputs import Output
from norigen.core.errors import UnmetError, counted, naming
from norigen.core.puzzle import Puzzle, answer_key
from norigen.formats.records import in_comments
from norigen.formats.sketch import read_sketch
from norigen.settings.climb import Top
from norigen.settings.request import Controls, parse_seed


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
    say_repeats(number, len(answers))
    if shortfall:
        raise shortfall


@click.command(cls=Command)
@flags(Controls)
@flags(Top)
@options.count
@options.seed
@click.option(
    "--start",
    type=click.IntRange(min=0),
    default=0,
    help="The index at which to start in the seed's sequence.",
)
@click.option(
    "--distinct",
    metavar="WHAT",
    default="varied",
    help="varied: answers repeat only when new ones are scarce. solutions: they never do."
    " grids: only the grids must differ. Default: varied.",
)
@options.jobs_or_none
@options.puzzles
def generate(
    count: int,
    seed: str | None,
    start: int,
    distinct: str,
    jobs: int | None,
    out: Output,
    **fields: Any,
) -> None:
    """Make puzzles, each proved unique and graded.

    \b
    Example:
      norigen generate --size 10x6 --grade hard --count 5 --seed spring
      norigen generate --size 8 --level 3 --to-size 10 --to-level 5 --count 40
      norigen generate --allow two-cells,two-left,beside-pair -o beginner.jsonl
    """
    series = series_of(request_of(fields), seed, count, start, distinct)
    if seed is None:
        say(f"Seed: {series.seed}")
    _write_made(out, drawn(series, jobs), count)


@click.command(cls=Command)
@click.argument("name", metavar="SKETCH")
@flags(Controls, "grade", "level", "needs", "min_region", "opens_with")
@click.option("--style", metavar="NAME", help="mirror or turn, if the sketch has that symmetry.")
@click.option("--split", is_flag=True, help="Let a drawn shape be cut into several regions.")
@options.count
@options.seed
@options.puzzles
def complete(
    name: str, split: bool, count: int, seed: str | None, out: Output, **controls: Any
) -> None:
    """Make puzzles around regions that you have drawn.

    SKETCH is a file, or - for standard input: typed rows of labels, with a dot for each cell
    that is left to the generator. Every drawn region is kept exactly, or with --split its outline.

    \b
    Example:
      norigen complete heart.txt --grade medium --count 3
    """
    with naming("stdin" if name == "-" else name):
        sketch = read_sketch(sketch_text(name))
    # A spreadsheet's spare row or column is read as free cells, so say what was read.
    grid, free = sketch.grid, counted(sketch.free.bit_count(), "free cell")
    say(f"Read a {grid.width}x{grid.height} sketch with {free}")
    if seed is None:
        say(f"Seed: {(seed := parse_seed('seed', None))}")
    if sketch.comments:
        out.keep_fields(in_comments(sketch.comments))
    puzzles = completions(sketch, controls, count, seed, 0, split)
    _write_made(out, puzzles, count)
