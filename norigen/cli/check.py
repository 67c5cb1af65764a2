"""Commands that go through many grids: check, solve, grade and convert."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from pathlib import Path
from typing import TypeVar, cast

import click

from norigen.api import check as api
from norigen.api.keep import keep as keep_puzzles
from norigen.cli import options, paths
from norigen.cli.inputs import Inputs, Source
from norigen.cli.messages import counted, say, warn
from norigen.cli.outputs import Output, check_text_name, show_verdict, summary
from norigen.core.clock import OutOfTime, limited
from norigen.core.errors import InputError, NotUniqueError
from norigen.core.puzzle import Puzzle
from norigen.formats.entry import Entry
from norigen.formats.records import as_stored, carried, puzzle_record, solved_record
from norigen.formats.table import PUZZLES, VERDICTS
from norigen.sat.verdict import Verdict
from norigen.storage.files import guarding_inputs
from norigen.workers import all_cores, spread

T = TypeVar("T")


def _judged(job: Callable[..., T], time_limit: float, source: Source) -> tuple[Source, T | Verdict]:
    with guarding_inputs(), limited(time_limit):
        try:
            return source, job(source.entry, time_limit=None)
        except OutOfTime:
            return source, Verdict(source.entry.grid, "unknown", complete=False)
        except NotUniqueError:
            return source, api.check(source.entry, time_limit=None)


def _accepted(
    job: Callable[..., T],
    inputs: Inputs,
    output: Output,
    time_limit: float,
    jobs: int = 1,
    keeps_fields: bool = True,
) -> Iterator[tuple[Source, T]]:
    """What a job of the library gives for each unique grid. The others get their verdict."""
    results = spread(partial(_judged, job, time_limit), inputs, jobs)
    for source, result in output.closing(results):
        record = source.entry.record if keeps_fields else None
        if keeps_fields:
            output.keep_fields(record)
        if isinstance(result, Verdict) and not result:
            inputs.rejected += 1
            show_verdict(output, source.place, result, carried(record))
        else:
            yield source, cast(T, result)


def _checked(inputs: Inputs, out: Output, time_limit: float, graded: bool) -> Iterator[Puzzle]:
    """Show every verdict. If `graded`, yield the accepted puzzles."""
    job: Callable[..., Puzzle | Verdict] = api.grade if graded else api.check
    for (place, _), found in _accepted(job, inputs, out, time_limit, keeps_fields=False):
        if isinstance(found, Puzzle):
            yield found
            found = api.check(found)
        show_verdict(out, place, found, {})
    if not inputs.count:
        inputs.exit()  # with nothing read, no file is replaced


@click.command()
@options.many_inputs
@click.option(
    "--keep",
    type=paths.OUTPUT_FILE,
    help="Write the accepted grids to this file, as graded records.",
)
@click.option("--append", is_flag=True, help="Add to the --keep file instead, with no repeats.")
@options.force
@options.time_limit
@options.verdicts
def check(
    inputs: Inputs,
    keep: Path | None,
    append: bool,
    force: bool,
    time_limit: float,
    format_: str | None,
    output: Path | None,
) -> None:
    """Accept grids with exactly one solution, and show why the rest are rejected.

    \b
    Example:
      norigen check mine.txt --keep good.jsonl
    """
    if keep and output and keep.resolve() == output.resolve():
        raise InputError("--keep and -o name the same file")
    to_file = keep and str(keep) != "-"
    if append and not to_file:
        raise InputError("--append needs --keep FILE")
    check_text_name(keep)
    inputs.warn_of_repeats()
    with Output(output, format_, VERDICTS) as out:
        puzzles = _checked(inputs, out, time_limit, graded=bool(keep))
        if keep and to_file:
            kept = keep_puzzles(puzzles, keep, append=append, force=force, warn=warn)
            if append:
                say(f"Added {counted(len(kept), 'puzzle')} to {keep}")
        else:
            for puzzle in puzzles:
                Output(None, "jsonl").record(puzzle_record(puzzle))
        tally = f"{inputs.count - inputs.rejected} accepted, {inputs.rejected} rejected"
        tally += f", {inputs.unreadable} unreadable" * bool(inputs.unreadable)
        if out.format == "text":
            out.lines([tally])
        else:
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
        for (place, entry), solution in _accepted(api.solve, inputs, out, time_limit):
            record = solved_record(entry.grid, entry.record, solution)
            out.puzzle(entry.grid, record, place, solution)
    inputs.exit()


def _graded(entry: Entry, time_limit: float | None, weighed: bool) -> tuple[Puzzle, int | None]:
    """The puzzle and, if `weighed`, its effort."""
    puzzle = api.grade(entry, time_limit=time_limit)
    return puzzle, api.effort(puzzle, time_limit=time_limit) if weighed else None


@click.command()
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
    inputs: Inputs,
    sort: str | None,
    time_limit: float,
    jobs: int | None,
    format_: str | None,
    output: Path | None,
) -> None:
    """Give the grade, the score, the level and the count of each technique.

    \b
    Example:
      norigen grade mine.txt --format jsonl
    """
    jobs = jobs or (1 if inputs.live else all_cores())
    with Output(output, format_, (*PUZZLES, "effort") if sort else PUZZLES) as out:
        graded = _accepted(partial(_graded, weighed=bool(sort)), inputs, out, time_limit, jobs)
        if sort:
            graded = iter(sorted(graded, key=lambda each: each[1][1] or inf))
        for (place, entry), (puzzle, effort) in graded:
            if out.format == "text":
                counts = (f"  {count:4} {name}" for name, count in puzzle.techniques.items())
                weight = f", effort {effort}" if effort else ""
                out.lines([f"{place}: {summary(puzzle)}{weight}", *counts])
            else:
                record = puzzle_record(puzzle) | ({"effort": effort} if sort else {})
                out.puzzle(entry.grid, record, place)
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
            elif out.format == "csv":
                out.keep_fields(entry.record)
                out.row(entry.grid, as_stored(entry.grid, entry.record))
            else:
                out.lines([api.convert(entry, out.format)])
    inputs.exit()
