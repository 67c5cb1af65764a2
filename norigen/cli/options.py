"""Arguments and flags that several commands share."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from norigen.cli.inputs import Inputs, one_source
from norigen.cli.messages import warn
from norigen.cli.outputs import Output
from norigen.cli.paths import INPUT_FILE, OUTPUT_FILE
from norigen.core.clock import TIME_LIMIT
from norigen.formats.table import PUZZLES, VERDICTS
from norigen.formats.writers import WRITERS
from norigen.settings.language import HELP, voice_for
from norigen.workers import all_cores

F = TypeVar("F", bound=Callable[..., Any])
Command = Callable[..., None]

POSITIVE = click.IntRange(min=1)


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if not value > 0:  # also catches nan
        raise click.BadParameter("it must be more than 0 seconds")
    return value


def target(help_: str, kind: click.Path = OUTPUT_FILE, required: bool = False) -> Callable[[F], F]:
    return click.option("-o", "--output", type=kind, required=required, help=help_)


def format_and_file(*formats: str) -> Callable[[F], F]:
    """Add --format and -o."""
    choice = click.Choice(formats, case_sensitive=False)
    format_ = click.option(
        "--format", "format_", type=choice, help="Default: text, or as a .jsonl or .csv name says."
    )
    return lambda command: format_(target("Write to this file.")(command))


def _output(formats: Sequence[str], columns: Sequence[str], command: Command) -> Command:
    """Add --format and -o, and give the command the `Output` that they describe, as `out`."""

    @format_and_file(*formats)
    @wraps(command)
    def call(*args: Any, format_: str | None, output: Path | None, **given: Any) -> None:
        command(*args, out=Output(output, format_, columns), **given)

    return call


reports = partial(_output, ("text", "jsonl"), ())
verdicts = partial(_output, ("text", "jsonl", "csv"), VERDICTS)
puzzles = partial(_output, ("text", "csv", *WRITERS), PUZZLES)


def days(command: F) -> F:
    first = click.option("--from", "from_", metavar="DATE", help="Only the days from this one on.")
    return first(click.option("--to", metavar="DATE", help="Only those up to this one.")(command))


width = click.option("--width", type=POSITIVE, help="The width of a grid given as one flat list.")
time_limit = click.option(
    "--time-limit",
    type=float,
    default=TIME_LIMIT,
    callback=_seconds,
    metavar="SECONDS",
    help=f"Give up on one grid after this long. Default: {TIME_LIMIT:g}.",
)
_jobs = partial(
    click.option, "-j", "--jobs", type=POSITIVE, help="Worker processes. Default: all cores."
)
jobs, jobs_or_none = _jobs(default=all_cores), _jobs()
lang = click.option(
    "--lang",
    metavar="CODE|FILE.po",
    callback=lambda _context, _option, value: voice_for(value, warn),
    help=HELP,
)
chains = click.option("--chains", is_flag=True, help="Show the steps within each trial and case.")
count = click.option("-c", "--count", type=POSITIVE, default=1, help="How many. Default: 1.")
seed = click.option("--seed", help="The same seed gives the same puzzles. Default: a fresh one.")
force = click.option(
    "--force", is_flag=True, help="Agree to the loss or change that this command has refused."
)
config = click.option(
    "--config", type=INPUT_FILE, help="The daily config. Default: the one the archive last had."
)
marks = click.option(
    "--marks", help="Rows joined by /, of # shaded, + dot and . open. Default: the file's."
)
date = click.option("--date", metavar="YYYY-MM-DD", help="Default: today.")
zone = click.option(
    "--tz", metavar="ZONE", help="The time zone of today, such as Asia/Tokyo. Default: UTC."
)


def many_inputs(command: Command, required: bool = True) -> Command:
    """Give the command its `Inputs` first, and afterwards exit with the code that they call for."""

    @click.argument(
        "sources", metavar="INPUT..." if required else "[INPUT...]", nargs=-1, required=required
    )
    @width
    @wraps(command)
    def call(sources: tuple[str, ...], width: int | None, **given: Any) -> None:
        command(inputs := Inputs(sources, width), **given)
        inputs.exit_if_failed()

    return call


number = click.option(
    "-n", "--number", type=POSITIVE, help="Which grid of a file that holds several."
)


def one_input(command: Command) -> Command:
    """Give the command one grid's place and its `Entry` as the first two arguments."""

    @click.argument("name", metavar="INPUT")
    @number
    @width
    @time_limit
    @wraps(command)
    def call(name: str, number: int | None, width: int | None, **given: Any) -> None:
        place, entry, _ = one_source(name, number, width)
        command(place, entry, **given)

    return call
