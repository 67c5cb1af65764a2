"""The commands that judge grids: check, solve, grade, convert, verify and repair."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import click

from norigen.analysis.proof import grade_of, unique_verdict, verdict_of
from norigen.api import check as api
from norigen.api.arguments import as_board
from norigen.api.inputs import Source, T, attempts, warn_of_repeats
from norigen.cli import options
from norigen.cli.inputs import NamedInputs
from norigen.cli.messages import say, warn
from norigen.cli.outputs import Output, check_name, show_verdict, summary
from norigen.core.errors import InputError, NotUniqueError, counted, naming
from norigen.core.frame import cell_name
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.core.record import carried, write_url
from norigen.draw.terminal import draw
from norigen.formats.entry import Entry
from norigen.formats.records import as_stored, solved_record, to_line
from norigen.sat.verdict import Verdict


def _accepted(
    work: Callable[[Entry], T], inputs: NamedInputs, out: Output, job: Job, checking: bool = False
) -> Iterator[tuple[Source[Entry], T]]:
    """Yield the result of `work` for each unique grid, and write the verdict of each other grid.

    `checking` is for the check command, which warns of repeats and writes no fields of its inputs.
    """
    sources = warn_of_repeats(inputs, warn) if checking else inputs
    for source, result in out.enter_context(attempts(sources, work, job)):
        place, entry, _ = source
        if not checking:
            out.keep_fields(entry.record)
        if not isinstance(result, NotUniqueError):
            yield source, result
            continue
        inputs.rejected += 1
        if (verdict := result.verdict) is None:
            verdict = Verdict(entry.grid, "unknown", complete=False)
        show_verdict(out, place, verdict, {} if checking else carried(entry.record))


def _checked(inputs: NamedInputs, out: Output, job: Job, graded: bool) -> Iterator[Puzzle]:
    """Show every verdict. If `graded`, yield the accepted puzzles."""
    work: Callable[[Entry], Puzzle | Verdict] = grade_of if graded else unique_verdict
    for source, found in _accepted(work, inputs, out, job, checking=True):
        if isinstance(found, Puzzle):
            yield found
            found = verdict_of(found)
        show_verdict(out, source.place, found, {})
    if not inputs.count:
        inputs.exit_if_failed()  # nothing could be read, so no file is replaced


@options.many_inputs
@click.option("--keep", type=options.FILE, help="Write the accepted grids to this file, graded.")
@click.option("--append", is_flag=True, help="Add to the --keep file instead, with no repeats.")
@options.force
@options.time_limit
@options.jobs_or_none
@options.verdicts
def check(
    inputs: NamedInputs, keep: Path | None, append: bool, force: bool, out: Output, **limits: Any
) -> None:
    """Accept grids with exactly one solution, and show why the rest are rejected.

    Example:
      norigen check mine.txt --keep good.jsonl
    """
    to_file = keep and str(keep) != "-"
    if append and not to_file:
        raise InputError("--append needs --keep FILE")
    check_name(keep)
    puzzles = _checked(inputs, out, inputs.job(**limits), graded=bool(keep))
    if keep and to_file:
        kept = api.keep(puzzles, keep, append=append, force=force, warn=warn)
        if append:
            say(f"Added {counted(len(kept), 'puzzle')} to {keep}")
    else:
        for puzzle in puzzles:
            click.echo(to_line(puzzle.record()))
    tally = f"{inputs.count - inputs.rejected} accepted, {inputs.rejected} rejected"
    tally += f", {inputs.unreadable} unreadable" * bool(inputs.unreadable)
    if out.format == "text":
        out.lines([tally])
    else:
        say(tally)


@options.many_inputs
@options.time_limit
@options.puzzles
def solve(inputs: NamedInputs, time_limit: float, out: Output) -> None:
    """Show the solution.

    Example:
      norigen solve "https://puzz.link/p?norinori/5/4/b5q0ec2"
    """
    work = partial(api.solve, time_limit=None)
    for (place, entry, _), solution in _accepted(work, inputs, out, inputs.job(time_limit)):
        record = solved_record(entry.grid, entry.record, solution)
        out.puzzle(entry.grid, record, place, solution)


class _Graded(NamedTuple):
    puzzle: Puzzle
    effort: int | None


def _graded(entry: Entry, with_effort: bool) -> _Graded:
    puzzle = grade_of(entry)
    return _Graded(puzzle, api.effort(puzzle, time_limit=None) if with_effort else None)


@options.many_inputs
@click.option(
    "--sort",
    type=click.Choice(["effort"], case_sensitive=False),
    help="Give each puzzle's effort, and put the least first.",
)
@options.time_limit
@options.jobs_or_none
@options.puzzles
def grade(inputs: NamedInputs, sort: str | None, out: Output, **limits: Any) -> None:
    """Give the grade and level, with the score and the techniques used.

    Example:
      norigen grade mine.txt --format jsonl
    """
    if sort:
        out.columns.append("effort")
    graded = _accepted(partial(_graded, with_effort=bool(sort)), inputs, out, inputs.job(**limits))
    if sort:
        graded = iter(sorted(graded, key=lambda each: each[1].effort or inf))
    for (place, entry, _), (puzzle, effort) in graded:
        if out.format == "text":
            counts = (f"  {count:4} {name}" for name, count in puzzle.techniques.items())
            weight = f", effort {effort}" if effort else ""
            out.lines([f"{place}: {summary(puzzle)}{weight}", *counts])
        else:
            record = puzzle.record() | ({"effort": effort} if sort else {})
            out.puzzle(entry.grid, record, place)


@options.many_inputs
@options.puzzles
def convert(inputs: NamedInputs, out: Output) -> None:
    """Write the same grids in another format.

    Example:
      norigen convert mine.csv --format url
    """
    for place, entry, _ in inputs:
        out.keep_fields(record := entry.record or {})
        if out.format in ("jsonl", "csv"):
            record = as_stored(entry.grid, entry.record)
        out.puzzle(entry.grid, dict(record), place, entry.marks)


@options.one_input
@options.marks
@options.reports
def verify(place: str, entry: Entry, marks: str | None, time_limit: float, out: Output) -> bool:
    """Say whether marks solve a grid, and if not, which rule they break.

    Example:
      norigen verify "https://puzz.link/p?norinori/5/4/b5q0ec2" --marks "..##./##.../...##/.##.."
    """
    with naming(place):
        board = as_board(entry, "saved" if marks is None else marks)
    result = api.verify(entry, board.marks)
    if out.format == "jsonl":
        out.record(result.record())
    else:
        drawing = draw(entry.grid, out.glyphs, board.marks, result.cells, "!", True)
        out.lines([result.text, "", *drawing])
    return not result


@options.one_input
@click.option("--grade", metavar="GRADE", help="Reach this grade: easy, medium or hard.")
@click.option("--answer", metavar="MARKS", help="Keep this solution: rows of # and . joined by /.")
@click.option(
    "--lock", multiple=True, metavar="CELL", help="Leave alone the region at a cell, like r3c4."
)
@click.option("--max-moves", type=options.POSITIVE, help="Give up rather than move more cells.")
@options.puzzles
def repair(place: str, entry: Entry, out: Output, **goal: Any) -> None:
    """Move a few borders so that a rejected grid becomes a puzzle.

    Example:
      norigen repair mine.txt --grade medium --lock r1c1
    """
    mended = api.repair(entry, **goal)
    out.keep_fields(entry.record)
    puzzle, moves = mended.puzzle, mended.moves
    notes = [] if moves else ["Nothing needs to move."]
    for move in moves:
        giver, taker = map(entry.grid.region_name, (move.giver, move.taker))
        cell = cell_name(move.cell)
        notes.append(f"Move {cell} from the region at {giver} to the region at {taker}.")
    notes.append(f"After {counted(len(moves), 'move')}: unique, {summary(puzzle)}")
    if out.format == "text":
        drawing = draw(puzzle.grid, out.glyphs, (), [move.cell for move in moves], "*", True)
        out.lines([*(f"# {note}" for note in notes), *drawing, write_url(puzzle.grid)])
    else:
        listed = [{"cell": move.cell, "from": move.giver, "to": move.taker} for move in moves]
        out.puzzle(puzzle.grid, puzzle.record() | {"moves": listed}, "")
    # The notes are shown here unless they are on the screen already, or a program reads them.
    for note in notes if out.path or out.format not in ("text", "jsonl") else ():
        say(note)
