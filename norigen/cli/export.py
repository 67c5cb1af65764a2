"""The command that hands puzzles to other programs."""

from pathlib import Path
from typing import Any

import click

from norigen.api import export as api
from norigen.cli import options, paths
from norigen.cli.flags import flags
from norigen.cli.help import Command
from norigen.cli.inputs import Inputs
from norigen.cli.messages import say, warn
from norigen.core.errors import counted
from norigen.draw.print_size import KINDS
from norigen.settings.export import WEB, Export


@click.command(cls=Command)
@options.many_inputs
@options.target("The folder. It remembers the settings below.", paths.FOLDER, required=True)
@click.option("--add", is_flag=True, help="Keep the earlier export, and add these puzzles to it.")
@options.force
@click.option(
    "--as",
    "kind",
    type=click.Choice((*KINDS, WEB), case_sensitive=False),
    help="Pictures, or web: puzzles to play in any page, with hints for apps. Default: svg.",
)
@flags(Export, negatable=True)
@options.days
@options.time_limit
@options.jobs
def export(inputs: Inputs, output: Path, **settings: Any) -> None:
    """Write each puzzle and its answer as files, with an index.csv. Every grid is proved first.

    \b
    Example:
      norigen export output/daily -o month --as pdf --width-mm 62 --caption
      norigen export levels.jsonl -o levels --as web --names set
      norigen export output/daily -o month --add --from 2031-05-06 --to 2031-05-06
    """
    given = {key: value for key, value in settings.items() if value is not None}
    count = api.export(inputs, output, warn=warn, **given)
    say(f"Wrote {counted(count, 'puzzle')} to {output}")
