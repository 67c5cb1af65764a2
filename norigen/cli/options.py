"""Arguments and flags that several commands share."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import click

from norigen.cli.inputs import Inputs, one_source
from norigen.cli.messages import warn
from norigen.cli.paths import INPUT_FILE, OUTPUT_FILE
from norigen.core.clock import TIME_LIMIT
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


def _format(names: tuple[str, ...]) -> Callable[[F], F]:
    choice = click.Choice(names, case_sensitive=False)
    return click.option(
        "--format", "format_", type=choice, help="Default: text, or as a .jsonl or .csv name says."
    )


def target(help_: str, kind: click.Path = OUTPUT_FILE, required: bool = False) -> Callable[[F], F]:
    return click.option("-o", "--output", type=kind, required=required, help=help_)


def reports(command: F) -> F:
    return _format(("text", "jsonl"))(target("Write to this file.")(command))


def verdicts(command: F) -> F:
    return _format(("text", "jsonl", "csv"))(target("Write to this file.")(command))


def puzzles(command: F) -> F:
    return _format(("text", "csv", *WRITERS))(target("Write to this file.")(command))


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
    callback=lambda _context, _option, value: None if value is None else voice_for(value, warn),
    help=HELP,
)
force = click.option(
    "--force", is_flag=True, help="Agree to the loss or change that this command has refused."
)
config = click.option(
    "--config", type=INPUT_FILE, help="The daily config. Default: the one the archive last had."
)
date = click.option("--date", metavar="YYYY-MM-DD", help="Default: today.")
zone = click.option(
    "--tz", metavar="ZONE", help="The time zone of today, such as Asia/Tokyo. Default: UTC."
)


def many_inputs(command: Command, required: bool = True) -> Command:
    """The command gets them as its first argument, an `Inputs`."""

    @click.argument(
        "sources", metavar="INPUT..." if required else "[INPUT...]", nargs=-1, required=required
    )
    @width
    @wraps(command)
    def call(sources: tuple[str, ...], width: int | None, **given: Any) -> None:
        command(Inputs(sources, width), **given)

    return call


number = click.option(
    "-n", "--number", type=POSITIVE, help="Which grid of a file that holds several."
)


def one_input(command: Command) -> Command:
    """The command gets its place and its `Entry` as the first two arguments."""

    @click.argument("name", metavar="INPUT")
    @number
    @width
    @time_limit
    @wraps(command)
    def call(name: str, number: int | None, width: int | None, **given: Any) -> None:
        command(*one_source(name, number, width), **given)

    return call
