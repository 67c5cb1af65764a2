"""Sets of puzzles, kept in folders."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from norigen.api.arguments import FilePath, checked
from norigen.core.errors import InputError, excerpt
from norigen.formats.files import own_store, will_read, will_write
from norigen.generator.request import whole_number
from norigen.publish.batch import JOURNAL, LOCK, MANIFEST, PUZZLES, run_batch
from norigen.publish.recipe import Recipe, default_folder, read_recipe

Progress = Callable[[], object]  # called for each puzzle or day that is done


@checked
def batch(
    recipe: FilePath | Recipe,
    folder: FilePath | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    exclude: FilePath | Iterable[FilePath] = (),
    force: bool = False,
    progress: Progress = lambda: None,
) -> dict[str, Any]:
    """Make or resume a recipe's set, and return its manifest."""
    names = [exclude] if isinstance(exclude, str | PathLike) else list(exclude)
    if not all(isinstance(name, str | PathLike) for name in names):
        raise InputError(f"exclude must list files, not {excerpt(names)}")
    parsed = recipe if isinstance(recipe, Recipe) else read_recipe(Path(recipe))
    target = default_folder(parsed) if folder is None else Path(folder)
    jobs = whole_number("jobs", jobs, 1)
    will_read(*map(Path, names))
    will_write(*(target / name for name in (MANIFEST, JOURNAL, LOCK, *parsed.extras.names)))
    if force or (target / JOURNAL).exists():  # or else puzzles that are there stay
        will_write(target / PUZZLES)
    with own_store(target / MANIFEST, target / PUZZLES, target / JOURNAL):
        return run_batch(parsed, target, jobs, scheduler, map(Path, names), force, progress)
