"""Arguments and flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from norigen.core.clock import TIME_LIMIT
from norigen.formats.writers import WRITERS

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
POSITIVE = click.IntRange(min=1)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if not value > 0:  # also catches nan
        raise click.BadParameter("it must be more than 0 seconds")
    return value


def _format(names: tuple[str, ...]) -> Callable[[F], F]:
    choice = click.Choice(names, case_sensitive=False)
    return click.option(
        "--format", "format_", type=choice, help="Default: text, or jsonl into a .jsonl file."
    )


def target(help_: str, kind: click.Path = FILE, required: bool = False) -> Callable[[F], F]:
    return click.option("-o", "--output", type=kind, required=required, help=help_)


def reports(command: F) -> F:
    return together(_format(("text", "jsonl")), target("Write to this file."))(command)


def puzzles(command: F) -> F:
    return together(_format(("text", *WRITERS)), target("Write to this file."))(command)


width = click.option("--width", type=POSITIVE, help="The width of a grid given as one flat list.")
time_limit = click.option(
    "--time-limit",
    type=float,
    default=TIME_LIMIT,
    callback=_seconds,
    metavar="SECONDS",
    help=f"Give up on one grid after this long. Default: {TIME_LIMIT:g}.",
)
jobs = click.option("-j", "--jobs", type=POSITIVE, help="Worker processes. Default: all cores.")
date = click.option("--date", metavar="YYYY-MM-DD", help="Default: today.")
zone = click.option(
    "--tz", metavar="ZONE", help="The time zone of today, such as Asia/Tokyo. Default: UTC."
)


def many_inputs(command: F) -> F:
    return together(click.argument("names", metavar="INPUT...", nargs=-1, required=True), width)(
        command
    )


def one_input(command: F) -> F:
    number = click.option(
        "-n", "--number", type=POSITIVE, help="Which grid of a file that holds several."
    )
    return together(click.argument("name", metavar="INPUT"), number, width, time_limit)(command)
