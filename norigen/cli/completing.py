"""The command that completes a sketch."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from norigen.api.completing import completions
from norigen.cli import options
from norigen.cli.making import show_made
from norigen.cli.messages import say
from norigen.cli.outputs import Output
from norigen.cli.paths import one_expanded
from norigen.core.errors import InputError
from norigen.formats.files import naming, read_small, will_read, will_write
from norigen.formats.limits import MAX_TEXT
from norigen.formats.lines import plain_text
from norigen.formats.links import LINK
from norigen.formats.sketch import read_sketch
from norigen.publish.series import fresh_seed


def _text(name: str) -> str:
    if name != "-":
        return name if LINK.match(name) else read_small(Path(one_expanded(name)))
    if sys.stdin is None:
        raise InputError("standard input is closed")
    with suppress(OSError):  # not every stream has a descriptor
        will_read(sys.stdin.fileno())
    return plain_text(sys.stdin.buffer.read(MAX_TEXT + 2))


@click.command()
@click.argument("name", metavar="SKETCH")
@click.option("-g", "--grade", metavar="GRADE", help="easy, medium or hard. Default: easy.")
@click.option("--level", type=int, metavar="N", help="1 to 5. It implies the grade.")
@click.option("-c", "--count", type=options.POSITIVE, default=1, help="How many. Default: 1.")
@click.option("--seed", help="The same seed gives the same puzzles. Default: a fresh one.")
@options.puzzles
def complete(
    name: str,
    grade: str | None,
    level: int | None,
    count: int,
    seed: str | None,
    format_: str | None,
    output: Path | None,
) -> None:
    """Make puzzles around regions that you have drawn.

    SKETCH is a file, or - for standard input: typed rows of labels, with a dot for each cell
    that is left to the generator. Every drawn region is kept exactly.

    \b
    Example:
      norigen complete heart.txt --grade medium --count 3
    """
    with naming("stdin" if name == "-" else name):
        sketch = read_sketch(_text(name))
    out = Output(output, format_)
    if output:
        will_write(output)
    if seed is None:
        say(f"Seed: {(seed := fresh_seed())}")
    puzzles = completions(sketch, grade, level, count, seed, 0)
    show_made(out, puzzles, count)
