"""The command that starts a translation."""

from pathlib import Path

import click

from norigen.api import catalog as api
from norigen.cli import options
from norigen.cli.help import Command
from norigen.core.errors import UnmetError
from norigen.storage.files import write_file


@click.command(cls=Command)
@click.argument("code", required=False)
@options.target("Write to this file, as FILE.po.")
def catalog(code: str | None, output: Path | None) -> None:
    """Write a gettext catalog to translate or reword, for use with --lang.

    For a language that ships it comes filled in, and otherwise empty.

    \b
    Example:
      norigen catalog it -o it.po
      norigen catalog de -o mine.po
    """
    text = api.catalog(code)
    if output is None or str(output) == "-":
        click.echo(text.encode(), nl=False)
    elif output.suffix.lower() == ".po" and output.exists():
        raise UnmetError(f"{output} exists and may hold a translation; choose another name")
    else:
        write_file(output, text)
