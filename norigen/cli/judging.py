"""Commands that go through many grids: check, solve, grade and convert."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar, cast

import click

from norigen.api import grids
from norigen.cli import options
from norigen.cli.inputs import Inputs, Source
from norigen.cli.messages import one_line, say
from norigen.cli.outputs import Output
from norigen.cli.verdicts import show_verdict
from norigen.core.clock import OutOfTime, limited
from norigen.core.errors import InputError, NotUniqueError
from norigen.core.puzzle import Puzzle
from norigen.formats.records import carried, grid_record, puzzle_record
from norigen.sat.verdict import Verdict

T = TypeVar("T")


def summary(puzzle: Puzzle) -> str:
    return f"{puzzle.grid.width}x{puzzle.grid.height} {puzzle.grade}, score {puzzle.score}"


def _accepted(
    job: Callable[..., T], inputs: Inputs, output: Output, time_limit: float
) -> Iterator[tuple[Source, T]]:
    """What a job of the library gives for each unique grid. The others get their verdict."""
    for source in inputs:
        with limited(time_limit):
            try:
                result: T | Verdict = job(source.entry, time_limit=None)
            except OutOfTime:
                result = Verdict(source.entry.grid, "unknown", complete=False)
            except NotUniqueError:
                result = grids.check(source.entry, time_limit=None)
        if isinstance(result, Verdict) and result.verdict != "unique":
            inputs.rejected += 1
            show_verdict(output, source.place, result)
        else:
            yield source, cast(T, result)


@click.command()
@options.many_inputs
@click.option(
    "--keep", type=options.FILE, help="Collect the accepted grids here, as graded records."
)
@options.time_limit
@options.reports
def check(
    inputs: Inputs, keep: Path | None, time_limit: float, format_: str | None, output: Path | None
) -> None:
    """Accept grids with exactly one solution, and show why the rest are rejected.

    \b
    Example:
      norigen check mine.txt --keep good.jsonl
    """
    if keep and output and keep.resolve() == output.resolve():
        raise InputError("--keep and -o name the same file")
    with Output(output, format_) as out, Output(keep, "jsonl") as kept:
        job: Callable[..., Puzzle | Verdict] = grids.grade if keep else grids.check
        for (place, _), found in _accepted(job, inputs, out, time_limit):
            if isinstance(found, Puzzle):
                kept.record(puzzle_record(found))
                found = grids.check(found)
            show_verdict(out, place, found)
        if inputs.count:
            kept.open()
        tally = f"{inputs.count - inputs.rejected} accepted, {inputs.rejected} rejected"
        tally += f", {inputs.unreadable} unreadable" * bool(inputs.unreadable)
        if inputs.count and out.format == "text":
            out.lines([tally])
        elif inputs.count:
            say(tally)
    inputs.exit()


@click.command()
@options.many_inputs
@options.time_limit
@options.puzzles
def solve(inputs: Inputs, time_limit: float, format_: str | None, output: Path | None) -> None:
    """Show the solution.

    \b
    Example:
      norigen solve "https://puzz.link/p?norinori/5/4/b5q0ec2"
    """
    with Output(output, format_) as out:
        for (place, entry), solution in _accepted(grids.solve, inputs, out, time_limit):
            record = grid_record(entry.grid, solution=solution) | carried(entry.record, entry.grid)
            out.puzzle(entry.grid, record, place, solution)
    inputs.exit()


@click.command()
@options.many_inputs
@options.time_limit
@options.puzzles
def grade(inputs: Inputs, time_limit: float, format_: str | None, output: Path | None) -> None:
    """Give the grade, the score and the count of each technique.

    \b
    Example:
      norigen grade mine.txt --format jsonl
    """
    with Output(output, format_) as out:
        for (place, entry), puzzle in _accepted(grids.grade, inputs, out, time_limit):
            if out.format == "text":
                counts = (f"  {count:4} {name}" for name, count in puzzle.techniques.items())
                out.lines([f"{one_line(place)}: {summary(puzzle)}", *counts])
            else:
                out.puzzle(entry.grid, puzzle_record(puzzle), place)
    inputs.exit()


@click.command()
@options.many_inputs
@options.puzzles
def convert(inputs: Inputs, format_: str | None, output: Path | None) -> None:
    """Write the same grids in another format.

    \b
    Example:
      norigen convert mine.csv --format url
    """
    with Output(output, format_) as out:
        for place, entry in inputs:
            if out.format == "text":
                out.puzzle(entry.grid, {}, place, entry.marks)
            else:
                out.lines([grids.convert(entry, out.format)])
    inputs.exit()
