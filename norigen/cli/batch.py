"""Commands that make and edit a set in a folder: batch and replace."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import click

from norigen.api import batch as api
from norigen.api.each_grid import warn_of_repeats
from norigen.cli import options, paths
from norigen.cli.help import Command
from norigen.cli.inputs import Inputs
from norigen.cli.messages import one_line, progress, say_repeats, warn
from norigen.cli.outputs import Output
from norigen.core.errors import InputError, UnmetError, counted
from norigen.formats.records import own_field
from norigen.publish.batch.folder import PUZZLES, labels
from norigen.settings.recipe import read_recipe
from norigen.workers import all_cores


@contextmanager
def _noting(place: Path | None, advice: str) -> Iterator[None]:
    """Add advice to an interruption or a disk error, and name `place` if the error names none."""
    try:
        yield
    except (OSError, KeyboardInterrupt) as error:
        if isinstance(error, OSError) and place and not error.filename:
            error.filename = str(place)
        error.add_note(advice)
        raise


def _table(sets: list[dict[str, Any]], levels: Iterator[int | None]) -> Iterator[str]:
    """A row for each set of the manifest. `levels` has the level of every puzzle, in order."""
    row = "{:<13}{:<8}{:<11}{:>11}{:>10}{:>10}{}".format
    named = any("name" in each or "set" in each for each in sets)
    yield row("size", "grade", "levels", "made", "scores", "rejected", "  set" * named)
    for each, label in zip(sets, labels(sets), strict=True):
        made = (
            each["made"] if each["made"] == each["count"] else f"{each['made']} of {each['count']}"
        )
        scores = "{}-{}".format(*each["scores"]) if each["scores"] else "-"
        found = ",".join(map(str, sorted(filter(None, set(islice(levels, each["made"]))))))
        rejected = sum(each["rejected"].values())
        climbs = "to_size" in each or "to_level" in each
        size = "-".join(filter(None, (each["size"], each.get("to_size"))))
        name = f"  {one_line(label)}" * named
        yield row(
            size, "climb" if climbs else each["grade"], found or "-", made, scores, rejected, name
        )


@click.command(cls=Command)
@click.argument("recipe_path", metavar="RECIPE.toml", type=paths.INPUT)
@options.target("The set's folder. Default: output/<name>.", paths.FOLDER)
@options.jobs_or_none
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--exclude", multiple=True, type=paths.INPUT, help="Repeat no puzzle of this file or batch."
)
@click.option("--update", is_flag=True, help="Follow a changed recipe, keeping what is made.")
@click.option("--reorder", is_flag=True, help="With --update: sort each set, and number it anew.")
@click.option(
    "--force", is_flag=True, help="Replace the set in the folder. With --update: allow drops."
)
@click.option(
    "--format", "format_", type=click.Choice(["text", "jsonl"]), help="jsonl prints the manifest."
)
def batch(
    recipe_path: Path, output: Path | None, jobs: int | None, format_: str | None, **given: Any
) -> None:
    """Make a whole set from a recipe. If it is interrupted, the same command resumes it.

    \b
    Example:
      norigen batch configs/starter.toml
      norigen batch book.toml --update
      norigen batch two.toml --exclude output/one/puzzles.jsonl
    """
    if jobs and given["scheduler"]:
        raise InputError("give --jobs or --scheduler, not both: a cluster has its own workers")
    recipe = read_recipe(recipe_path)
    folder = output or recipe.default_folder()
    with (
        _noting(folder, "the same command resumes from where it stopped"),
        progress(None if given["update"] else recipe.total, "puzzles") as advance,
    ):
        manifest = api.batch(
            recipe_path, folder, jobs=jobs or all_cores(), progress=advance, warn=warn, **given
        )
    with Output(None, format_) as out:
        if out.format == "jsonl":
            out.record(manifest)
        else:
            made, files = counted(manifest["count"], "puzzle"), ", ".join(manifest["files"])
            out.lines(
                [
                    *_table(manifest["sets"], own_field(folder / PUZZLES, "level")),
                    one_line(f"{made} in {folder}: {files}"),
                ]
            )
    say_repeats(manifest["count"], manifest.get("answers", manifest["count"]))
    short = [
        f"set {n}: {each['shortfall']}"
        for n, each in enumerate(manifest["sets"], 1)
        if "shortfall" in each
    ]
    if short:
        raise UnmetError("; ".join([*short, "what was made is kept"]))


@click.command(cls=Command)
@click.argument("folder", type=paths.FOLDER)
@click.argument("which", metavar="WHICH...", nargs=-1, required=True)
@click.option(
    "--with", "own", multiple=True, metavar="INPUT", help="Your own grids, one for each WHICH."
)
@options.width
@click.option(
    "--exclude", multiple=True, type=paths.INPUT, help="For a batch: bring in none of these."
)
@options.config
@options.zone
@click.option(
    "--force", is_flag=True, help="Change today or a past day, or take back a replaced puzzle."
)
@options.time_limit
@options.jobs
@options.puzzles
def replace(
    folder: Path,
    which: tuple[str, ...],
    own: tuple[str, ...],
    width: int | None,
    out: Output,
    **given: Any,
) -> None:
    """Swap puzzles of a batch or days of an archive for others. Nothing else moves.

    WHICH is a line of the batch's puzzles.jsonl, from 1, or an archive's DATE or DATE/NAME.

    \b
    Example:
      norigen replace output/book 17 42
      norigen replace output/book 200 --with finale.txt
      norigen replace output/daily 2031-05-01 --config configs/weekdays.toml
    """
    if out.path and out.path.resolve().parent == folder.resolve() and out.path.exists():
        raise InputError(f"{out.path} is a file of {folder}, and is left as it is; write elsewhere")
    grids = None
    if own:
        inputs = Inputs(own, width)
        grids = [source.subject for source in warn_of_repeats(inputs, warn)]
        inputs.exit_if_failed()
    with ExitStack() as stack:
        stack.enter_context(out).open()  # an output that cannot be written is refused first
        with _noting(folder, "the same command finishes the job"):
            puzzles = api.replace(folder, which, with_=grids, warn=warn, **given)
        with _noting(out.path, "the puzzles are replaced all the same, so do not run this again"):
            for place, puzzle in enumerate(puzzles):
                name = puzzle.extra.get("date") or which[place]
                out.graded(puzzle, f"{name}:")
            stack.close()
