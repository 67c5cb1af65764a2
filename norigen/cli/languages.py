"""The `--lang` flag, and the command that starts a translation."""

from pathlib import Path

import click

from norigen.api import languages
from norigen.cli import options
from norigen.cli.messages import say
from norigen.core.errors import UnmetError
from norigen.formats.files import write_file
from norigen.formats.language import voice_for
from norigen.words.voice import LANGUAGES, Voice


def _voice(_context: click.Context, _option: click.Parameter, value: str | None) -> Voice | None:
    return None if value is None else voice_for(value, lambda text: say(f"Warning: {text}"))


lang = click.option(
    "--lang",
    metavar="CODE|FILE.po",
    callback=_voice,
    help=f"What solvers read: {', '.join(LANGUAGES)}, or your own catalog. Default: en.",
)


@click.command()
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
    text = languages.catalog(code)
    if output is None or str(output) == "-":
        click.echo(text.encode(), nl=False)
    elif output.suffix.lower() == ".po" and output.exists():
        raise UnmetError(f"{output} exists and may hold a translation; choose another name")
    else:
        write_file(output, text)
