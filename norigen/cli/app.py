"""The `norigen` command, and how errors become messages and exit codes."""

from collections import UserDict
from importlib import import_module
from typing import Any

import click

from norigen.cli import INTERRUPTED
from norigen.cli.help import Command
from norigen.cli.messages import complain, one_line, say
from norigen.core.errors import InputError, NorigenError
from norigen.core.version import BUILD, VERSION
from norigen.generator import GENERATOR_VERSION
from norigen.storage.files import guarding_inputs

# The commands of each module in this folder.
MODULES = {
    "make": ("generate", "complete", "batch", "replace", "daily", "edit"),
    "check": ("check", "solve", "grade", "convert", "verify", "repair", "report"),
    "explain": ("explain", "hint", "analyse", "catalog"),
    "publish": ("render", "print", "play", "design", "export", "site"),
}
# The headings under which --help lists the commands, the main ones first.
JOBS = {
    "Make puzzles": "batch daily generate replace report",
    "Judge a grid": "check grade solve verify explain hint",
    "Set your own": "edit complete analyse repair",
    "Publish": "print play site export render",
    "Convert and adapt": "convert design catalog",
}


class _Commands(UserDict[str, Any]):
    """Imports a command's module only when the command is needed, to start quickly."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"norigen.cli.{self.data[name]}"), name)


class _App(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, self.commands))
        for heading, names in JOBS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [
                        (name.ljust(widest), self.commands[name].get_short_help_str(limit=200))
                        for name in names.split()
                    ]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with guarding_inputs():
                return super().invoke(ctx)
        except NorigenError as error:
            complain(str(error))
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except click.UsageError as error:
            command = error.ctx.command if error.ctx else None
            message = one_line(error.format_message())  # a file's name may hold control characters
            if isinstance(command, Command):
                message = command.usage_message(error)
            raise click.UsageError(message, error.ctx) from None
        except BrokenPipeError:
            raise  # click exits quietly when the pipe has been closed
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            complain(
                "; ".join([f"{place}{error.strerror or error}", *getattr(error, "__notes__", ())])
            )
            ctx.exit(1)
        except KeyboardInterrupt as error:
            say("; ".join(["Interrupted", *getattr(error, "__notes__", ())]))
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_App,
    commands=_Commands({name: module for module, names in MODULES.items() for name in names}),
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
