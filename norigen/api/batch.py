"""Making a set in a folder, and editing it."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from norigen.analysis.proof import Subject
from norigen.api.arguments import FilePath, GridLike, as_subject, checked, entries_in
from norigen.api.check import grade
from norigen.api.daily import replace_days
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, excerpt, naming
from norigen.core.grid import Grid
from norigen.core.job import Job, Progress, Warn, ignore
from norigen.core.puzzle import Puzzle
from norigen.publish.batch.build import Build
from norigen.publish.batch.exclusions import ids_in
from norigen.publish.batch.extras import Extras
from norigen.publish.batch.folder import JOURNAL, MANIFEST, PUZZLES
from norigen.publish.batch.replace import replace_lines
from norigen.publish.daily.archive import dated_files
from norigen.settings.recipe import read_recipe

Which = int | str | datetime.date


def _paths(exclude: FilePath | Iterable[FilePath]) -> list[Path]:
    names = [exclude] if isinstance(exclude, str | PathLike) else list(exclude)
    if not all(isinstance(name, str | PathLike) for name in names):
        raise InputError(f"exclude must list files, not {excerpt(names)}")
    return [Path(name) for name in names]


@checked
def batch(
    recipe: FilePath,
    folder: FilePath | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    exclude: FilePath | Iterable[FilePath] = (),
    update: bool = False,
    reorder: bool = False,
    force: bool = False,
    progress: Progress = ignore,
    warn: Warn = ignore,
) -> dict[str, Any]:
    """Make or resume a recipe's set, and return its manifest.

    `update` brings a finished set up to a changed recipe. It drops puzzles only with `force`, and
    tells `warn` first.
    """
    if reorder and not update:
        raise InputError("`reorder` needs `update`")
    job = Job(warn, jobs=jobs, progress=progress, force=force, scheduler=scheduler)
    paths, parsed = _paths(exclude), read_recipe(path := Path(recipe))
    with naming(path):
        extras = Extras(parsed, path.parent)
    target = parsed.default_folder() if folder is None else Path(folder)
    return Build(parsed, path.parent, extras, paths, job, reorder).run(target, update)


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
    warn: Warn = ignore,
    jobs: int = 1,
) -> list[Puzzle]:
    """Replace the puzzles on lines of a batch, or on days of an archive. Returns the new puzzles.

    They are generated, unless `with_` gives one grid for each item of `which`.
    """
    target, paths = Path(folder), _paths(exclude)
    named = [which] if isinstance(which, Which) else list(which)
    if not named or not all(isinstance(each, Which | Integral) for each in named):
        raise InputError(f"which must list lines or dates, not {excerpt(named)}")
    names = [str(each).strip() for each in named]
    own = None if with_ is None else _subjects(with_)
    job = Job(warn, time_limit, jobs, force=force)
    if not any((target / name).exists() for name in (MANIFEST, JOURNAL)):
        if not dated_files(target):
            raise InputError(f"{target} is neither a batch's folder nor a daily archive")
        if paths:
            raise InputError(f"`exclude` is for a batch, and {target} is a daily archive")
        return replace_days(target, names, own, config, tz, job)
    if config is not None or tz is not None:
        raise InputError(f"`config` and `tz` are for a daily archive, and {target} is a batch")
    numbers, puzzles = _line_numbers(names), []
    if own is not None and len(own) != len(numbers):
        raise InputError(f"`with_` needs one grid for each line: {len(numbers)}, not {len(own)}")
    for number, subject in zip(numbers, own or (), strict=False):
        with naming(f"your puzzle for line {number}"):
            puzzles.append(grade(subject, time_limit=time_limit))
    return replace_lines(target, numbers, puzzles or None, ids_in(paths), job)
