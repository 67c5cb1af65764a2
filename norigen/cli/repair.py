"""The repair command."""

from typing import Any

import click

from norigen.analysis.repair import Transfer
from norigen.api import repair as api
from norigen.cli import options
from norigen.cli.help import Command
from norigen.cli.messages import say
from norigen.cli.outputs import Output, summary
from norigen.core.errors import counted
from norigen.core.frame import cell_name
from norigen.core.grid import Grid
from norigen.core.record import write_url
from norigen.draw.terminal import draw
from norigen.formats.entry import Entry


def _move_text(grid: Grid, move: Transfer) -> str:
    giver, taker = map(grid.region_name, (move.giver, move.taker))
    return f"Move {cell_name(move.cell)} from the region at {giver} to the region at {taker}."


@click.command(cls=Command)
@options.one_input
@click.option("--grade", metavar="GRADE", help="Reach this grade: easy, medium or hard.")
@click.option(
    "--answer", metavar="MARKS", help="Keep this solution: rows joined by /, with # shaded."
)
@click.option(
    "--lock", multiple=True, metavar="CELL", help="Leave alone the region at a cell, like r3c4."
)
@click.option("--max-moves", type=options.POSITIVE, help="Give up rather than move more cells.")
@options.puzzles
def repair(place: str, entry: Entry, out: Output, **goal: Any) -> None:
    """Move a few borders so that a rejected grid becomes a puzzle.

    \b
    Example:
      norigen repair mine.txt --grade medium --lock r1c1
    """
    grid = entry.grid
    with out:
        mended = api.repair(entry, **goal)
        out.keep_fields(entry.record)
        puzzle, moves = mended.puzzle, mended.moves
        notes = [_move_text(grid, move) for move in moves] or ["Nothing needs to move."]
        notes.append(f"After {counted(len(moves), 'move')}: unique, {summary(puzzle)}")
        if out.format == "text":
            drawing = draw(puzzle.grid, out.glyphs, (), [move.cell for move in moves], "*", True)
            out.lines([*(f"# {note}" for note in notes), *drawing, write_url(puzzle.grid)])
        else:
            listed = [{"cell": move.cell, "from": move.giver, "to": move.taker} for move in moves]
            out.puzzle(puzzle.grid, puzzle.record() | {"moves": listed}, "")
            for note in notes if out.format != "jsonl" else ():
                say(note)
