"""The command that starts a design of the user's own."""

from pathlib import Path

import click

from norigen.api import designs
from norigen.cli import options, paths
from norigen.cli.messages import say


@click.command()
@click.argument("name", required=False)
@options.target("The folder to write it to.", paths.FOLDER, required=True)
def design(name: str | None, output: Path) -> None:
    """Write a copy of a design, classic or modern, to edit and then give to print --design.

    \b
    Example:
      norigen design modern -o house
    """
    designs.design(name, folder=output)
    say(f"Wrote a design to {output}; its common choices are at the top of design.typ")
