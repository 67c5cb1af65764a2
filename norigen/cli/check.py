"""The commands that judge grids: check, solve, grade, convert, verify, repair and report."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import click

from norigen.analysis.proof import grade_of, unique_verdict, verdict_of
from norigen.analysis.repair import Transfer
from norigen.api import check as api
from norigen.api.check import keep as keep_puzzles
from norigen.api.each_grid import Source, run_each, warn_of_repeats
from norigen.cli import options, paths
from norigen.cli.help import Command
from norigen.cli.inputs import Inputs
from norigen.cli.messages import say, warn
from norigen.cli.outputs import Output, check_text_name, show_verdict, summary
from norigen.core.board import Board
from norigen.core.errors import InputError, NotUniqueError, counted
from norigen.core.frame import cell_name
from norigen.core.grid import Grid
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.core.record import carried, write_url
from norigen.draw.terminal import draw
from norigen.formats.entry import Entry
from norigen.formats.records import as_stored, solved_record
from norigen.sat.verdict import Verdict
from norigen.storage.files import write_file

T = TypeVar("T")


def _accepted(
    work: Callable[[Entry], T], inputs: Inputs, out: Output, job: Job, checking: bool = False
) -> Iterator[tuple[Source[Entry], T]]:
    """Yield the result of `work` for each unique grid, and write the verdict of each other grid.

    `checking` is for the check command, which warns of repeats and writes no fields of its inputs.
    """

    def reject(source: Source[Entry], error: NotUniqueError) -> None:
        inputs.rejected += 1
        if (verdict := error.verdict) is None:
            verdict = Verdict(source.subject.grid, "unknown", complete=False)
        if not checking:
            out.keep_fields(source.subject.record)
        show_verdict(out, source.place, verdict, {} if checking else carried(source.subject.record))

    sources = warn_of_repeats(inputs, warn) if checking else inputs
    for source, result in out.closing(run_each(sources, work, job, reject)):
        if not checking:
            out.keep_fields(source.subject.record)
        yield source, result


def _checked(inputs: Inputs, out: Output, job: Job, graded: bool) -> Iterator[Puzzle]:
    """Show every verdict. If `graded`, yield the accepted puzzles."""
    work: Callable[[Entry], Puzzle | Verdict] = grade_of if graded else unique_verdict
    for source, found in _accepted(work, inputs, out, job, checking=True):
        if isinstance(found, Puzzle):
            yield found
            found = verdict_of(found)
        show_verdict(out, source.place, found, {})
    if not inputs.count:
        inputs.exit_if_failed()  # nothing could be read, so no file is replaced


@click.command(cls=Command)
@options.many_inputs
@click.option(
    "--keep",
    type=paths.OUTPUT_FILE,
    help="Write the accepted grids to this file, as graded records.",
)
@click.option("--append", is_flag=True, help="Add to the --keep file instead, with no repeats.")
@options.force
@options.time_limit
@options.jobs_or_none
@options.verdicts
def check(
    inputs: Inputs,
    keep: Path | None,
    append: bool,
    force: bool,
    time_limit: float,
    jobs: int | None,
    out: Output,
) -> None:
    """Accept grids with exactly one solution, and show why the rest are rejected.

    \b
    Example:
      norigen check mine.txt --keep good.jsonl
    """
    if keep and out.path and keep.resolve() == out.path.resolve():
        raise InputError("--keep and -o name the same file")
    to_file = keep and str(keep) != "-"
    if append and not to_file:
        raise InputError("--append needs --keep FILE")
    check_text_name(keep)
    with out:
        puzzles = _checked(
            inputs, out, Job(warn, time_limit, inputs.workers(jobs)), graded=bool(keep)
        )
        if keep and to_file:
            kept = keep_puzzles(puzzles, keep, append=append, force=force, warn=warn)
            if append:
                say(f"Added {counted(len(kept), 'puzzle')} to {keep}")
        else:
            for puzzle in puzzles:
                Output(None, "jsonl").record(puzzle.record())
        tally = f"{inputs.count - inputs.rejected} accepted, {inputs.rejected} rejected"
        tally += f", {inputs.unreadable} unreadable" * bool(inputs.unreadable)
        if out.format == "text":
            out.lines([tally])
        else:
            say(tally)


@click.command(cls=Command)
@options.many_inputs
@options.time_limit
@options.puzzles
def solve(inputs: Inputs, time_limit: float, out: Output) -> None:
    """Show the solution.

    \b
    Example:
      norigen solve "https://puzz.link/p?norinori/5/4/b5q0ec2"
    """
    with out:
        work = partial(api.solve, time_limit=None)
        for (place, entry, _), solution in _accepted(work, inputs, out, Job(warn, time_limit)):
            record = solved_record(entry.grid, entry.record, solution)
            out.puzzle(entry.grid, record, place, solution)


def _graded(entry: Entry, with_effort: bool) -> tuple[Puzzle, int | None]:
    """The puzzle and, if `with_effort`, its effort."""
    puzzle = grade_of(entry)
    return puzzle, api.effort(puzzle, time_limit=None) if with_effort else None


@click.command(cls=Command)
@options.many_inputs
@click.option(
    "--sort",
    type=click.Choice(["effort"], case_sensitive=False),
    help="Give each puzzle's effort, and put the least first.",
)
@options.time_limit
@options.jobs_or_none
@options.puzzles
def grade(
    inputs: Inputs, sort: str | None, time_limit: float, jobs: int | None, out: Output
) -> None:
    """Give the grade and level, with the score and the techniques used.

    \b
    Example:
      norigen grade mine.txt --format jsonl
    """
    job = Job(warn, time_limit, inputs.workers(jobs))
    if sort:
        out.columns.append("effort")
    with out:
        graded = _accepted(partial(_graded, with_effort=bool(sort)), inputs, out, job)
        if sort:
            graded = iter(sorted(graded, key=lambda each: each[1][1] or inf))
        for (place, entry, _), (puzzle, effort) in graded:
            if out.format == "text":
                counts = (f"  {count:4} {name}" for name, count in puzzle.techniques.items())
                weight = f", effort {effort}" if effort else ""
                out.lines([f"{place}: {summary(puzzle)}{weight}", *counts])
            else:
                record = puzzle.record() | ({"effort": effort} if sort else {})
                out.puzzle(entry.grid, record, place)


@click.command(cls=Command)
@options.many_inputs
@options.puzzles
def convert(inputs: Inputs, out: Output) -> None:
    """Write the same grids in another format.

    \b
    Example:
      norigen convert mine.csv --format url
    """
    with out:
        for place, entry, _ in inputs:
            if out.format == "text":
                out.puzzle(entry.grid, {}, place, entry.marks)
            elif out.format == "csv":
                out.keep_fields(entry.record)
                out.row(entry.grid, as_stored(entry.grid, entry.record))
            else:
                out.lines([api.convert(entry, out.format)])


@click.command(cls=Command)
@options.one_input
@options.marks
@options.reports
def verify(place: str, entry: Entry, marks: str | None, time_limit: float, out: Output) -> None:
    """Say whether marks solve a grid, and if not, which rule they break.

    \b
    Example:
      norigen verify "https://puzz.link/p?norinori/5/4/b5q0ec2" --marks "..##./##.../...##/.##.."
    """
    if marks is None and not entry.marks:
        raise InputError(f"{place} has no saved marks; give them with --marks")
    position = entry.marks if marks is None else marks
    with out:
        result = api.verify(entry, position)
        if out.format == "jsonl":
            out.record(result.record())
        else:
            rows = Board.from_marks(entry.grid, position).marks
            drawing = draw(entry.grid, out.glyphs, rows, result.cells, "!", True)
            out.lines([result.text, "", *drawing])
    sys.exit(0 if result else 1)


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


@click.command(cls=Command)
@options.many_inputs
@options.time_limit
@options.jobs_or_none
@options.format_and_file("text", "jsonl")
def report(
    inputs: Inputs, time_limit: float, jobs: int | None, format_: str | None, output: Path | None
) -> None:
    """Show a set's climb, repeats and rejects. With -o FILE.html, as a page.

    \b
    Example:
      norigen report output/starter
      norigen report output/daily -o year.html
    """
    page = output if output and output.suffix.lower() in (".html", ".htm") else None
    if page and format_:
        raise InputError("an .html report takes no --format")
    with Output(None if page else output, format_, ()) as out:
        found = api.report(inputs, time_limit=time_limit, jobs=inputs.workers(jobs))
        if page:
            write_file(page, found.html)
            say(f"Wrote the report on {counted(len(found.puzzles), 'puzzle')} to {page}")
        elif out.format == "jsonl":
            out.record(found.record())
        else:
            out.lines(found.lines())
    inputs.rejected = len(found.rejected)
