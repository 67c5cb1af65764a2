"""Arguments and flags that several commands share."""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from norigen.cli.inputs import NamedInputs, one_expanded, with_home
from norigen.cli.messages import warn
from norigen.cli.outputs import Output
from norigen.core.clock import TIME_LIMIT
from norigen.formats.table import PUZZLES, VERDICTS
from norigen.formats.writers import WRITERS
from norigen.settings.language import HELP, voice_for
from norigen.storage.files import will_read, will_write
from norigen.workers import all_cores

if TYPE_CHECKING:
    from norigen.settings.model import Settings

F = TypeVar("F", bound=Callable[..., Any])
Command = Callable[..., bool | None]  # it returns True if the answer is no


class _Input(click.Path):
    """A name that is registered as an input, so that no output can replace it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        will_read(path := Path(one_expanded(str(value))))
        return super().convert(path, param, ctx)


class Target(click.Path):
    """A name that is registered as an output. If there are `suffixes`, it must have one."""

    def __init__(self, *suffixes: str, folder: bool = False) -> None:
        super().__init__(path_type=Path, file_okay=not folder, dir_okay=folder)
        self.suffixes = suffixes

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(with_home(str(value)))
        if self.suffixes and path.suffix.lower() not in self.suffixes:
            self.fail(f"the name of {path} must end in {' or '.join(self.suffixes)}")
        if ctx and value != "-":
            will_write(path)
            if (first := ctx.meta.setdefault(f"output {realpath(path)}", param)) != param:
                self.fail(f"{first.opts[0]} names the same file")
        return super().convert(path, param, ctx)


INPUT, INPUT_FILE = _Input(path_type=Path), _Input(path_type=Path, dir_okay=False)
FILE, FOLDER, PDF = Target(), Target(folder=True), Target(".pdf")
POSITIVE = click.IntRange(min=1)


def _seconds(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if not value > 0:  # also catches nan
        raise click.BadParameter("it must be more than 0 seconds")
    return value


def target(help_: str, kind: Target = FILE, required: bool = False) -> Callable[[F], F]:
    return click.option("-o", "--output", type=kind, required=required, help=help_)


def _output(formats: Sequence[str], columns: Sequence[str], command: Command) -> Command:
    """Add --format and -o, and give the command the `Output` that they describe, as `out`.

    The output is closed when the command returns. If its answer is no, the exit code is then 1.
    """
    choice = click.Choice([each for each in formats if each != "html"], case_sensitive=False)

    @click.option("--format", type=choice, help="Default: text, or as a .jsonl or .csv name says.")
    @target("Write to this file.")
    @wraps(command)
    def call(*args: Any, format: str | None, output: Path | None, **given: Any) -> None:
        with Output(output, format, formats, columns) as out:
            failed = command(*args, out=out, **given)
        if failed:
            sys.exit(1)

    return call


reports = partial(_output, ("text", "jsonl"), ())
pages = partial(_output, ("text", "jsonl", "html"), ())  # only the name FILE.html asks for a page
verdicts = partial(_output, ("text", "jsonl", "csv"), VERDICTS)
puzzles = partial(_output, ("text", "csv", *WRITERS), PUZZLES)


width = click.option("--width", type=POSITIVE, help="The width of a grid given as one flat list.")
number = click.option("-n", "--number", type=POSITIVE, help="Which grid of a file with several.")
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


def proving_days(command: F) -> F:
    """The flags of a command that proves many grids, which may be the days of an archive."""
    first = click.option("--from", "from_", metavar="DATE", help="Only the days from this one on.")
    last = click.option("--to", metavar="DATE", help="Only those up to this one.")
    return first(last(time_limit(jobs(command))))


def many_inputs(command: Command, required: bool = True) -> Command:
    """Give the command its inputs first, and afterwards exit with the code that they call for."""
    metavar = "INPUT..." if required else "[INPUT...]"

    @click.argument("sources", metavar=metavar, nargs=-1, required=required)
    @width
    @wraps(command)
    def call(sources: tuple[str, ...], width: int | None, **given: Any) -> None:
        command(inputs := NamedInputs(sources, width), **given)
        inputs.exit_if_failed()

    return call


def one_input(command: Command) -> Command:
    """Give the command one grid's place and its `Entry` as the first two arguments."""

    @click.argument("name", metavar="INPUT")
    @number
    @width
    @time_limit
    @wraps(command)
    def call(name: str, number: int | None, width: int | None, **given: Any) -> None:
        place, entry, _ = NamedInputs([one_expanded(name)], width).one(number)
        command(place, entry, **given)

    return call


def flags(model: "type[Settings]", *only: str, negatable: bool = False) -> Callable[[F], F]:
    """Add a flag for each field that has a description. A flag that is not given passes None.

    A switch has a --no- form if it is on by default. With `negatable`, every switch has one.
    """
    from norigen.settings.model import is_file, kinds_of  # pydantic is slow to import

    def decorate(command: F) -> F:
        for key, field in reversed(model.model_fields.items()):
            if not field.description or (only and key not in only):
                continue
            kinds, shown = kinds_of(field.annotation), cast(dict[str, Any], field.json_schema_extra)
            options: dict[str, Any] = {"help": field.description, "metavar": shown["metavar"]}
            if bool in kinds:
                options |= {"is_flag": True, "default": None}
            elif kinds & {tuple, dict}:
                options["multiple"] = True
                options["callback"] = lambda _context, _option, values: values or None
            if is_file(field.annotation) and not shown["metavar"]:
                options["type"] = INPUT_FILE
            elif numbers := kinds & {int, float}:
                options["type"] = numbers.pop()
            name = key.replace("_", "-")
            two_way = field.default is True or (negatable and bool in kinds)
            flag = f"--{name}/--no-{name}" if two_way else f"--{name}"
            names = filter(None, (shown["short"], flag))
            command = click.option(*names, **options)(command)
        return command

    return decorate
