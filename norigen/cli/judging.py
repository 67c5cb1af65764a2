"""Commands that go through many grids: check, solve, grade and convert."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from norigen.cli import options
from norigen.cli.inputs import Inputs, Source
from norigen.cli.messages import one_line, say
from norigen.cli.outputs import Output
from norigen.cli.verdicts import show_verdict
from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.formats.entry import Entry
from norigen.formats.records import Record, carried, grid_record, puzzle_record, stored_puzzle
from norigen.generator.proof import graded
from norigen.sat.verdict import judge

Rows = tuple[str, ...]


def summary(puzzle: Puzzle) -> str:
    return f"{puzzle.grid.width}x{puzzle.grid.height} {puzzle.grade}, score {puzzle.score}"


def _regraded(entry: Entry, solution: Rows) -> tuple[Puzzle, Record]:
    puzzle = graded(entry.grid, entry.grid.frame.read(solution))
    return puzzle, puzzle_record(puzzle) | carried(entry.record, entry.grid)


def _solved(inputs: Inputs, output: Output, time_limit: float) -> Iterator[tuple[Source, Rows]]:
    """The unique grids. The others get their verdict."""
    for source in inputs:
        verdict = judge(source.entry.grid, time_limit)
        if verdict.verdict == "unique":
            yield source, verdict.solutions[0]
        else:
            inputs.rejected += 1
            show_verdict(output, source.place, verdict)


@click.command()
@options.many_inputs
@click.option(
    "--keep", type=options.FILE, help="Collect the accepted grids here, as graded records."
)
@options.time_limit
@options.reports
def check(
    names: tuple[str, ...],
    width: int | None,
    keep: Path | None,
    time_limit: float,
    format_: str | None,
    output: Path | None,
) -> None:
    """Accept grids with exactly one solution, and show why the rest are rejected.

    \b
    Example:
      norigen check mine.txt --keep good.jsonl
    """
    inputs = Inputs(names, width, keep, output)
    if keep and output and keep.resolve() == output.resolve():
        raise InputError("--keep and -o name the same file")
    with Output(output, format_) as out, Output(keep, "jsonl") as kept:
        for place, entry in inputs:
            verdict = judge(entry.grid, time_limit)
            show_verdict(out, place, verdict)
            kept.open()
            if verdict.verdict != "unique":
                inputs.rejected += 1
            elif keep:
                kept.record(_regraded(entry, verdict.solutions[0])[1])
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
def solve(
    names: tuple[str, ...],
    width: int | None,
    time_limit: float,
    format_: str | None,
    output: Path | None,
) -> None:
    """Show the solution.

    \b
    Example:
      norigen solve "https://puzz.link/p?norinori/5/4/b5q0ec2"
    """
    inputs = Inputs(names, width, output)
    with Output(output, format_) as out:
        for (place, entry), solution in _solved(inputs, out, time_limit):
            record = grid_record(entry.grid, solution=solution) | carried(entry.record, entry.grid)
            out.puzzle(entry.grid, record, place, solution)
    inputs.exit()


@click.command()
@options.many_inputs
@options.time_limit
@options.puzzles
def grade(
    names: tuple[str, ...],
    width: int | None,
    time_limit: float,
    format_: str | None,
    output: Path | None,
) -> None:
    """Give the grade, the score and the count of each technique.

    \b
    Example:
      norigen grade mine.txt --format jsonl
    """
    inputs = Inputs(names, width, output)
    with Output(output, format_) as out:
        for (place, entry), solution in _solved(inputs, out, time_limit):
            puzzle, record = _regraded(entry, solution)
            if out.format == "text":
                counts = (f"  {count:4} {name}" for name, count in puzzle.techniques.items())
                out.lines([f"{one_line(place)}: {summary(puzzle)}", *counts])
            else:
                out.puzzle(entry.grid, record, place)
    inputs.exit()


def _as_stored(entry: Entry) -> Record:
    """A record keeps its solution and grade, as long as they still belong to its grid."""
    with suppress(InputError):
        if entry.record:
            stored_puzzle(entry.grid, entry.record)
            return dict(entry.record) | grid_record(entry.grid)
    return grid_record(entry.grid) | carried(entry.record, entry.grid)


@click.command()
@options.many_inputs
@options.puzzles
def convert(
    names: tuple[str, ...], width: int | None, format_: str | None, output: Path | None
) -> None:
    """Write the same grids in another format.

    \b
    Example:
      norigen convert mine.csv --format url
    """
    inputs = Inputs(names, width, output)
    with Output(output, format_) as out:
        for place, entry in inputs:
            out.puzzle(entry.grid, _as_stored(entry), place, entry.marks)
    inputs.exit()
