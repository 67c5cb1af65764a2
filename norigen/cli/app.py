"""The `norigen` command: its help, and how errors become messages and exit codes."""

import inspect
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from norigen.cli import INTERRUPTED
from norigen.cli.messages import complain, one_line, say
from norigen.core.errors import InputError, NorigenError
from norigen.core.version import BUILD, VERSION
from norigen.generator import GENERATOR_VERSION
from norigen.storage.files import guarding_inputs

# For each module of this folder: its heading in --help, and the functions that are commands.
JOBS = {
    "make": ("Make puzzles", "batch daily generate replace complete edit"),
    "check": ("Judge, mend and convert grids", "check grade solve verify repair convert"),
    "explain": ("Explain the solving", "explain hint analyse catalog"),
    "publish": ("Publish", "print play site export report render design"),
}
# The headings under which a long list of flags is shown. Any other flag comes first.
FLAG_GROUPS = {
    "Themes and controls": "style motif needs allow min-score max-score max-region min-region"
    " opens-with",
    "A climb": "to-size to-level",
    "Words": "title subtitle author lang chapter font",
    "Pages": "paper book per-page large-print sheets lessons nudges answers answers-file imprint"
    " front back",
    "The cover": "cover stock spine-mm blurb cover-art accent",
    "Pictures": "width-mm line-pt border-pt caption block beside design tint",
    "Choosing and running": "from to width start distinct time-limit jobs help",
}
LONG_LIST = 16  # flags

# Flags that newcomers try, and those that a command may have for the same purpose.
_OTHER_NAMES = {
    "--difficulty": "--grade",
    "-n": "--count",
    "--number": "--count",
    "--count": "--days",
    "--format": "--as",
    "--to": "--format",
    "--as": "--format",
}
_PUZZLE_FLAGS = ("--size", "-s", "--grade", "-g", "--level", "--style", "--count", "-c")
_CONFIG = """A daily puzzle's kind is set in a config, so that every run asks for the same.
Save this as daily.toml, and run `norigen daily --config daily.toml`:

  size = 8
  grade = "medium\""""
_RECIPE = """A batch's puzzles are set in its recipe.
Save this as club.toml, and run `norigen batch club.toml`:

  [[set]]
  size = 8
  grade = "medium"
  count = 20"""


class _Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        rows = [(each, row) for each in options if (row := each.get_help_record(ctx))]
        groups: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Options", *FLAG_GROUPS)}
        for option, row in rows:
            flag = max(option.opts, key=len).lstrip("-")
            homes = (name for name, flags in FLAG_GROUPS.items() if flag in flags.split())
            groups[next(homes, "Options") if len(rows) >= LONG_LIST else "Options"].append(row)
        for heading, members in groups.items():
            if members:
                with formatter.section(heading):
                    formatter.write_dl(members)


def _usage_message(error: click.UsageError, failed: click.Command) -> str:
    """The error with what to type instead: another flag, a file, or the command's examples."""
    message = error.format_message()
    advice = inspect.cleandoc(failed.help or "").partition("\b\n")[2]
    if isinstance(error, click.NoSuchOption):
        flags = {flag for each in failed.params for flag in each.opts}
        if (other := _OTHER_NAMES.get(error.option_name)) in flags:
            message = f"{error.message} Did you mean '{other}'?"
        elif error.option_name in _PUZZLE_FLAGS and failed.name in ("daily", "batch"):
            message, advice = error.message, _CONFIG if failed.name == "daily" else _RECIPE
    return f"{one_line(message)}\n\n{advice}"


class _Commands(UserDict[str, Any]):
    """Each name maps to its module until the command is needed, so that the start is quick."""

    def __getitem__(self, name: str) -> Any:
        if isinstance(module := self.data[name], str):
            function = getattr(import_module(f"norigen.cli.{module}"), name)
            # click does not wrap a paragraph that follows \b, so the examples keep their lines.
            text = inspect.cleandoc(function.__doc__).replace("Example:", "\b\nExample:")
            self.data[name] = click.command(cls=_Command, help=text)(function)
        return self.data[name]


class _App(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, self.commands))
        summaries = {name: each.get_short_help_str(200) for name, each in self.commands.items()}
        for heading, names in JOBS.values():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(widest), summaries[name]) for name in names.split()]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with guarding_inputs():
                return super().invoke(ctx)
        except NorigenError as error:
            complain(str(error))
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except click.UsageError as error:
            failed = error.ctx or ctx
            raise click.UsageError(_usage_message(error, failed.command), failed) from None
        except BrokenPipeError:
            raise  # click exits quietly when the pipe has been closed
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            notes = getattr(error, "__notes__", ())
            complain("; ".join([f"{place}{error.strerror or error}", *notes]))
            ctx.exit(1)
        except KeyboardInterrupt as error:
            say("; ".join(["Interrupted", *getattr(error, "__notes__", ())]))
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_App,
    commands=_Commands({name: module for module in JOBS for name in JOBS[module][1].split()}),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    VERSION, message=f"norigen %(version)s (generator {GENERATOR_VERSION}, {BUILD} build)"
)
def app() -> None:
    """Generate, prove, grade, print and play Norinori puzzles.

    An INPUT is a file, a batch's folder, an archive, a puzzle URL, or - for standard input.
    Its format is detected.

    \b
    Example:
      norigen generate --size 8 --grade medium --count 4 -o mine.jsonl
      norigen print mine.jsonl -o mine.pdf
      norigen daily
      norigen check mine.jsonl
    """
