"""The command that hands puzzles to other programs."""

from pathlib import Path
from typing import Any

import click

from norigen.api import exporting
from norigen.cli import options, paths
from norigen.cli.inputs import AllOrNone, Inputs
from norigen.cli.messages import counted, say
from norigen.render.board.artwork import KINDS


@click.command()
@options.many_inputs
@options.target("The folder. An earlier export in it is replaced.", paths.FOLDER, required=True)
@click.option(
    "--as",
    "kind",
    type=click.Choice(KINDS, case_sensitive=False),
    default="svg",
    help="Default: svg.",
)
@click.option("--width-mm", default=80.0, help="The width of each picture. Default: 80.")
@click.option("--line-pt", default=0.5, help="The weight of cell lines. Default: 0.5.")
@click.option("--border-pt", default=2.0, help="The weight of region borders. Default: 2.")
@click.option("--caption", is_flag=True, help="Put the date or number and the level below.")
@click.option("--steps", is_flag=True, help="Add a JSON file with each puzzle's simplest walk.")
@options.lang
@click.option("--font", type=paths.INPUT_FILE, help="A TrueType font for captions in PDF and PNG.")
@options.time_limit
@options.jobs
def export(inputs: Inputs, output: Path, **settings: Any) -> None:
    """Write each puzzle and its answer as files, with an index.csv. Every grid is proved first.

    \b
    Example:
      norigen export output/daily -o month --as pdf --width-mm 62 --caption
      norigen export levels.jsonl -o levels --steps
    """
    count = exporting.export(AllOrNone(inputs), output, **settings)
    say(f"Wrote {counted(count, 'puzzle')} to {output}")
