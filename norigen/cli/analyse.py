"""The command that analyses a sketch."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from norigen.analysis.forcing import Analysis
from norigen.api import analyse as api
from norigen.api.arguments import GridLike
from norigen.cli import options
from norigen.cli.explain import walk_lines
from norigen.cli.help import Command
from norigen.cli.inputs import chosen, sketch_text
from norigen.cli.outputs import Output, reason
from norigen.core.board import Board
from norigen.core.errors import InputError, counted, naming
from norigen.draw.terminal import Glyphs, draw
from norigen.formats.entry import place_of
from norigen.formats.reading import read_text
from norigen.formats.sketch import sketch_in_text
from norigen.sat.verdict import Verdict
from norigen.words.voice import Voice


def _read(name: str, number: int | None) -> tuple[str, GridLike]:
    place = "stdin" if name == "-" else name if len(name) <= 120 else f"{name[:60]}..."
    with naming(place):
        sketch = sketch_in_text(text := sketch_text(name))
        if sketch and number not in (None, 1):
            raise InputError(f"there is no grid {number}: the input holds one sketch")
    if sketch:
        return place, text
    placed = ((place_of(place, found), found) for found in read_text(text))
    return place, chosen(place, placed, number).subject


def _headline(found: Analysis) -> str:
    grid = found.grid
    if found.verdict == "open":
        size, free = f"{grid.width}x{grid.height}", counted(len(found.free), "free cell")
        return f"the {size} sketch has {free}, marked ~"
    text = reason(Verdict(grid, found.verdict, (), found.undecided, found.conflict))
    return text + "; free cells are marked ~" * bool(found.free)


def _picture(found: Analysis, board: Board, glyphs: Glyphs) -> list[str]:
    flags = dict.fromkeys(found.free, "~") or dict.fromkeys(found.undecided, "?")
    flags |= dict.fromkeys(found.conflict_cells, "!")
    return draw(found.grid, glyphs, board.marks, flags, rulers=True)


def _paragraphs(
    place: str, found: Analysis, glyphs: Glyphs, chains: bool, voice: Voice
) -> Iterator[list[str]]:
    headline = f"# {place}: {found.verdict}: {_headline(found)}"
    walked = Board(found.grid)
    if found.verdict == "none":
        yield [headline, *_picture(found, walked, glyphs)]
        return
    forced = walked.after(found.shade, found.dot)
    tally = f"{counted(len(found.shade), 'shaded cell')} and {counted(len(found.dot), 'dot')}"
    yield [headline, f"# Forced: {tally}", *_picture(found, forced, glyphs)]
    if found.steps:
        yield list(walk_lines(found.steps, chains, voice))
    for step in found.steps:
        walked = walked.after(step.shade, step.dot)
    if left := (walked.open ^ forced.open).bit_count():
        limit = f" up to level {found.level}" if found.level else ""
        note = f"# The techniques{limit} stop here, {counted(left, 'forced cell')} short"
        yield [note, *_picture(found, walked, glyphs)]


@click.command(cls=Command)
@click.argument("name", metavar="SKETCH")
@click.option(
    "--level", type=click.IntRange(1, 5), help="Take only steps up to this level. Default: all."
)
@options.number
@options.time_limit
@options.chains
@options.lang
@options.reports
def analyse(
    name: str, number: int | None, chains: bool, lang: Voice, out: Output, **given: Any
) -> None:
    """Show what the regions drawn so far force, and why.

    SKETCH is a file, a link, or - for standard input: a finished grid, or typed rows of labels
    with a dot for each free cell. A free cell obeys the domino rule and is counted in no region,
    so what is forced holds however the sketch is finished. The exit code is 1 if regions conflict.

    \b
    Example:
      norigen analyse heart.txt --level 2
    """
    place, sketch = _read(name, number)
    with out, naming(place):
        found = api.analyse(sketch, lang=lang, **given)
        if out.format == "jsonl":
            out.record({"source": place} | found.record())
        else:
            for lines in _paragraphs(place, found, out.glyphs, chains, lang):
                out.lines(lines)
    sys.exit(int(found.verdict == "none"))
