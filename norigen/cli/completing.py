"""The command that completes a sketch."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from norigen.api.completing import completions
from norigen.cli import options
from norigen.cli.flags import flags
from norigen.cli.making import show_made
from norigen.cli.messages import counted, say
from norigen.cli.outputs import Output
from norigen.cli.paths import one_expanded
from norigen.core.errors import InputError, naming
from norigen.core.limits import MAX_TEXT
from norigen.formats.fields import in_comments
from norigen.formats.links import LINK
from norigen.formats.sketch import read_sketch
from norigen.settings.request import Controls, parse_seed
from norigen.storage.files import read_small, will_read
from norigen.storage.text import GRIDS, plain_text


def sketch_text(name: str) -> str:
    if name != "-":
        return name if LINK.match(name) else read_small(Path(one_expanded(name)), wording=GRIDS)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    with suppress(OSError):  # not every stream has a descriptor
        will_read(sys.stdin.fileno())
    return plain_text(sys.stdin.buffer.read(MAX_TEXT + 1), GRIDS)


@click.command()
@click.argument("name", metavar="SKETCH")
@flags(Controls, "grade", "level", "min_region", "opens_with")
@click.option("--split", is_flag=True, help="Let a drawn shape be cut into several regions.")
@click.option("-c", "--count", type=options.POSITIVE, default=1, help="How many. Default: 1.")
@click.option("--seed", help="The same seed gives the same puzzles. Default: a fresh one.")
@options.puzzles
def complete(
    name: str,
    split: bool,
    count: int,
    seed: str | None,
    format_: str | None,
    output: Path | None,
    **controls: Any,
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
    # A spreadsheet's spare row or column is read as free cells, so the size is worth a word.
    grid, free = sketch.grid, counted(sketch.free.bit_count(), "free cell")
    say(f"Read a {grid.width}x{grid.height} sketch with {free}")
    out = Output(output, format_)
    if seed is None:
        say(f"Seed: {(seed := parse_seed('seed', None))}")
    if sketch.comments:
        out.keep_fields(in_comments(sketch.comments))
    puzzles = completions(sketch, controls, count, seed, 0, split)
    show_made(out, puzzles, count)
