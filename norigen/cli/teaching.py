"""Commands that look closely at one grid: explain, hint and repair."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from norigen.analysis.repair import Transfer
from norigen.api import grids
from norigen.api.publishing import walkthrough
from norigen.cli import options
from norigen.cli.judging import summary
from norigen.cli.messages import counted, say
from norigen.cli.outputs import Output
from norigen.core.board import Board
from norigen.core.errors import InputError
from norigen.core.frame import cell_name
from norigen.core.grid import Grid
from norigen.formats.entry import Entry
from norigen.formats.files import naming, write_file
from norigen.formats.puzzlink import write_url
from norigen.formats.records import Record, puzzle_record
from norigen.logic.hints import STUCK_TEXT, Hint
from norigen.logic.step import Step
from norigen.render.board.terminal import draw

chains = click.option("--chains", is_flag=True, help="Show the steps within each trial.")


def _step_record(step: Step) -> Record:
    record: Record = {
        key: getattr(step, key) for key in ("technique", "shade", "dot", "because", "text")
    }
    if step.trials:
        record["trials"] = [
            {key: getattr(trial, key) for key in ("cell", "mark", "chain", "fails_at", "text")}
            | {"chain": list(map(_step_record, trial.chain))}
            for trial in step.trials
        ]
    return record


def _chain_lines(step: Step, indent: str) -> Iterator[str]:
    for trial in step.trials:
        mark = "shading" if trial.mark == "shade" else "a dot on"
        yield f"{indent}Try {mark} {cell_name(trial.cell)}:"
        yield from (f"{indent}  {link.technique}: {link.text}" for link in trial.chain)
        yield f"{indent}  {trial.text}"


def _tell(out: Output, grid: Grid, steps: Iterable[Step], chains: bool) -> None:
    board, text = Board(grid), out.format == "text"
    if text:
        out.lines(draw(grid, out.glyphs, rulers=True))
    lines = []
    for number, step in enumerate(steps, 1):
        board = board.after(step.shade, step.dot)
        if text:
            lines.append(f"{number:3}. {step.technique}: {step.text}")
            lines += _chain_lines(step, " " * 7) if chains else ()
        else:
            out.record(_step_record(step))
    if text:
        out.lines([*lines, *[""] * bool(lines), *draw(grid, out.glyphs, board.marks, rulers=True)])
    out.open()
    if board.open:
        say(f"{STUCK_TEXT} {board.open.bit_count()} cells are still open.")


@click.command()
@options.one_input
@chains
@options.reports
def explain(
    place: str,
    entry: Entry,
    time_limit: float,
    chains: bool,
    format_: str | None,
    output: Path | None,
) -> None:
    """Show every step from the blank grid. With -o FILE.html, each has a picture.

    \b
    Example:
      norigen explain mine.txt --chains
      norigen explain mine.txt -o walk.html
    """
    if output and output.suffix.lower() in (".html", ".htm"):
        if format_:
            raise InputError("an .html walkthrough takes no --format")
        with naming(place):
            write_file(output, walkthrough(entry, time_limit=time_limit))
        return
    with Output(output, format_) as out:
        with naming(place):
            steps = grids.explain(entry, time_limit=time_limit)
        _tell(out, entry.grid, steps, chains)


def _hint_record(found: Hint) -> Record:
    if found.step:
        return {"status": found.status, **_step_record(found.step)}
    details = {"cells": found.cells, "text": found.text} if found.cells else {}
    return {"status": found.status, **details}


@click.command()
@options.one_input
@click.option(
    "--marks", help="Rows joined by /, of # shaded, + dot and . open. Default: the file's."
)
@chains
@options.reports
def hint(
    place: str,
    entry: Entry,
    time_limit: float,
    marks: str | None,
    chains: bool,
    format_: str | None,
    output: Path | None,
) -> None:
    """Show the next step from a position.

    \b
    Example:
      norigen hint "https://puzz.link/p?norinori/5/4/b5q0ec2" --marks "..##./...../...../....."
    """
    grid, saved = entry.grid, entry.marks
    position = saved or None if marks is None else marks
    board = Board(grid) if position is None else Board.from_marks(grid, position)
    with Output(output, format_) as out:
        with naming(place):
            found = grids.hint(grid, position, time_limit=time_limit)
        if out.format == "jsonl":
            out.record(_hint_record(found))
        elif step := found.step:
            after = board.after(step.shade, step.dot)
            drawing = draw(grid, out.glyphs, after.marks, step.shade + step.dot, "*", True)
            out.lines(
                [
                    f"{step.technique}: {step.text}",
                    *(_chain_lines(step, "  ") if chains else ()),
                    "",
                    *drawing,
                ]
            )
        else:
            out.lines(
                [found.text, "", *draw(grid, out.glyphs, board.marks, found.cells, "!", True)]
            )
    sys.exit(int(found.status == "broken"))


def _move_text(grid: Grid, move: Transfer) -> str:
    giver, taker = map(grid.region_name, (move.giver, move.taker))
    return f"Move {cell_name(move.cell)} from the region at {giver} to the region at {taker}."


@click.command()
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
def repair(place: str, entry: Entry, format_: str | None, output: Path | None, **goal: Any) -> None:
    """Move a few borders so that a rejected grid becomes a puzzle.

    \b
    Example:
      norigen repair mine.txt --grade medium --lock r1c1
    """
    grid = entry.grid
    with Output(output, format_) as out:
        mended = grids.repair(grid, **goal)
        puzzle, moves = mended.puzzle, mended.moves
        notes = [_move_text(grid, move) for move in moves] or ["Nothing needs to move."]
        notes.append(f"After {counted(len(moves), 'move')}: unique, {summary(puzzle)}")
        if out.format == "text":
            drawing = draw(puzzle.grid, out.glyphs, (), [move.cell for move in moves], "*", True)
            out.lines([*(f"# {note}" for note in notes), *drawing, write_url(puzzle.grid)])
        else:
            listed = [{"cell": move.cell, "from": move.giver, "to": move.taker} for move in moves]
            out.puzzle(puzzle.grid, puzzle_record(puzzle) | {"moves": listed}, "")
            for note in notes if out.format != "jsonl" else ():
                say(note)
