"""Making a set in a folder, and editing it."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from norigen.analysis.proof import Subject
from norigen.api.arguments import FilePath, GridLike, as_subject, checked, entries_in
from norigen.api.dailies import replace_days
from norigen.api.grids import grade
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.files import naming, own_store, will_read, will_write
from norigen.generator.request import whole_number
from norigen.publish.archive import is_archive
from norigen.publish.batch import run_batch
from norigen.publish.exclusions import excluded_ids
from norigen.publish.folder import JOURNAL, LOCK, MANIFEST, PUZZLES, STAGE
from norigen.publish.recipe import Recipe, default_folder, read_recipe
from norigen.publish.swap import replace_lines
from norigen.publish.update import run_update

Which = int | str | datetime.date


def _paths(exclude: FilePath | Iterable[FilePath]) -> list[Path]:
    names = [exclude] if isinstance(exclude, str | PathLike) else list(exclude)
    if not all(isinstance(name, str | PathLike) for name in names):
        raise InputError(f"exclude must list files, not {excerpt(names)}")
    will_read(*(paths := [Path(name) for name in names]))
    return paths


def _stores(folder: Path) -> list[Path]:
    return [folder / MANIFEST, folder / PUZZLES, folder / JOURNAL, folder / STAGE / MANIFEST]


@checked
def batch(
    recipe: FilePath | Recipe,
    folder: FilePath | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    exclude: FilePath | Iterable[FilePath] = (),
    update: bool = False,
    force: bool = False,
    progress: Callable[[], object] = lambda: None,
    warn: Callable[[str], object] = lambda _: None,
) -> dict[str, Any]:
    """Make or resume a recipe's set, and return its manifest.

    `update` brings a finished set up to a changed recipe. It drops puzzles only with `force`, and
    tells `warn` first.
    """
    paths = _paths(exclude)
    parsed = recipe if isinstance(recipe, Recipe) else read_recipe(Path(recipe))
    target = default_folder(parsed) if folder is None else Path(folder)
    jobs = whole_number("jobs", jobs, 1)
    will_read(*parsed.exclude_paths)
    will_write(*(target / name for name in (MANIFEST, JOURNAL, LOCK, *parsed.extras.names)))
    unfinished = (target / JOURNAL).exists()
    if force or unfinished:  # or else puzzles that are there stay
        will_write(target / PUZZLES)
    with own_store(*_stores(target)):
        if update and (target / MANIFEST).exists() and not unfinished:
            return run_update(parsed, target, jobs, scheduler, paths, force, progress, warn)
        if update and force and (unfinished or (target / PUZZLES).exists()):
            raise InputError(
                f"{target} holds no finished set to update; leave out --force to finish it,"
                " or --update to replace it"
            )
        return run_batch(parsed, target, jobs, scheduler, paths, force, progress, warn)


def _subjects(grids: GridLike | Iterable[GridLike]) -> list[Subject]:
    if isinstance(grids, str | PathLike | Mapping):
        return list(entries_in(grids))
    if isinstance(grids, Grid | Subject) or not isinstance(grids, Iterable):
        return [as_subject(grids)]
    many: Iterable[Any] = grids
    return list(map(as_subject, many))


def _line_numbers(names: list[str]) -> list[int]:
    for name in names:
        if not (name.isascii() and name.isdecimal() and len(name) < 20):
            raise InputError(f"{excerpt(name)} is no line of {PUZZLES}; give a number, from 1")
    numbers = list(map(int, names))
    if twice := [number for number, times in Counter(numbers).items() if times > 1]:
        raise InputError(f"line {twice[0]} is named twice")
    return numbers


@checked
def replace(
    folder: FilePath,
    which: Which | Iterable[Which],
    with_: FilePath | Grid | Subject | Iterable[Any] | None = None,
    *,
    exclude: FilePath | Iterable[FilePath] = (),
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    force: bool = False,
    time_limit: float | None = TIME_LIMIT,
    warn: Callable[[str], object] = lambda _: None,
) -> list[Puzzle]:
    """Give lines of a batch, or days of an archive, other puzzles, and return those.

    They are new ones, or else the grids of `with_`, one for each of `which`.
    """
    target, paths = Path(folder), _paths(exclude)
    named = [which] if isinstance(which, Which) else list(which)
    if not named or not all(isinstance(each, Which | Integral) for each in named):
        raise InputError(f"which must list lines or dates, not {excerpt(named)}")
    names = [str(each).strip() for each in named]
    own = None if with_ is None else _subjects(with_)
    if not any((target / name).exists() for name in (MANIFEST, JOURNAL)):
        if not is_archive(target):
            raise InputError(f"{target} is neither a batch's folder nor a daily archive")
        if paths:
            raise InputError(f"--exclude is for a batch, and {target} is a daily archive")

        return replace_days(
            target, names, own, config=config, tz=tz, force=force, time_limit=time_limit
        )
    if config is not None or tz is not None:
        raise InputError(f"--config and --tz are for a daily archive, and {target} is a batch")
    numbers, puzzles = _line_numbers(names), []
    if own is not None and len(own) != len(numbers):
        raise InputError(f"--with needs one grid for each line: {len(numbers)}, not {len(own)}")
    for number, subject in zip(numbers, own or (), strict=False):
        with naming(f"your puzzle for line {number}"):
            puzzles.append(grade(subject, time_limit=time_limit))
    given = excluded_ids(paths)
    will_write(target / LOCK)
    with own_store(*_stores(target)):
        return replace_lines(target, numbers, puzzles or None, given, force, warn)
