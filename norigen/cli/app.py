"""The `norigen` command, and how errors become messages and exit codes."""

from typing import Any

import click

from norigen.cli import (
    INTERRUPTED,
    batches,
    completing,
    dailies,
    exporting,
    judging,
    languages,
    making,
    publishing,
    teaching,
)
from norigen.cli.messages import complain
from norigen.core.errors import InputError, NorigenError
from norigen.core.version import VERSION
from norigen.formats.files import job
from norigen.generator import GENERATOR_VERSION


class _App(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with job():
                return super().invoke(ctx)
        except NorigenError as error:
            complain(str(error))
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            complain(
                "; ".join([f"{place}{error.strerror or error}", *getattr(error, "__notes__", ())])
            )
            ctx.exit(1)
        except KeyboardInterrupt as error:
            click.echo("; ".join(["Interrupted", *getattr(error, "__notes__", ())]), err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_App,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=[
        making.generate,
        completing.complete,
        batches.batch,
        batches.replace,
        dailies.daily,
        judging.check,
        judging.solve,
        judging.grade,
        teaching.explain,
        teaching.hint,
        teaching.repair,
        judging.convert,
        publishing.render,
        exporting.export,
        publishing.print_,
        publishing.play,
        dailies.site,
        languages.catalog,
    ],
)
@click.version_option(VERSION, message=f"norigen %(version)s (generator {GENERATOR_VERSION})")
def app() -> None:
    """Generate, prove, grade, print and play Norinori puzzles.

    An INPUT is a file, a batch's folder, an archive, a puzzle URL, or - for standard input.
    Its format is detected.

    \b
    Example:
      norigen generate --size 8 --grade medium --count 4 -o mine.jsonl
      norigen print mine.jsonl -o mine.pdf
    """
