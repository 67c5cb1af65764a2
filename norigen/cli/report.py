"""The command that shows a set as a whole: report."""

from pathlib import Path

import click

from norigen.api import report as api
from norigen.cli import options
from norigen.cli.help import Command
from norigen.cli.inputs import Inputs
from norigen.cli.messages import say
from norigen.cli.outputs import Output
from norigen.core.errors import InputError, counted
from norigen.storage.files import write_file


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
