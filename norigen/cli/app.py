"""The `norigen` command: it loads the others, and turns errors into messages and exit codes."""

import inspect
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from norigen.cli import INTERRUPTED
from norigen.cli.help import GroupedCommands, GroupedFlags, usage_message
from norigen.cli.messages import complain, say
from norigen.core.errors import InputError, NorigenError
from norigen.core.version import BUILD, VERSION
from norigen.generator import GENERATOR_VERSION
from norigen.storage.files import guarding_inputs

# For each module of this folder, the functions that are commands.
MODULES = {
    "make": "batch daily generate replace complete edit",
    "check": "check grade solve verify repair convert",
    "explain": "explain hint analyse catalog",
    "publish": "print play site export report render design",
}


class _Commands(UserDict[str, Any]):
    """Each name maps to its module until the command is needed, so that the start is quick."""

    def __getitem__(self, name: str) -> Any:
        if isinstance(module := self.data[name], str):
            function = getattr(import_module(f"norigen.cli.{module}"), name)
            # click does not wrap a paragraph that follows \b, so the examples keep their lines.
            text = inspect.cleandoc(function.__doc__).replace("Example:", "\b\nExample:")
            self.data[name] = click.command(cls=GroupedFlags, help=text)(function)
        return self.data[name]


class _App(GroupedCommands):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with guarding_inputs():
                return super().invoke(ctx)
        except NorigenError as error:
            complain(str(error))
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except click.UsageError as error:
            name = ctx.invoked_subcommand  # click leaves out the context if a flag lacks its value
            failed = error.ctx or (click.Context(self.commands[name], ctx, name) if name else ctx)
            raise click.UsageError(usage_message(error, failed.command), failed) from None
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
    commands=_Commands({name: module for module in MODULES for name in MODULES[module].split()}),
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
