"""Making puzzles: from nothing, around a sketch, as a batch, or for each day."""

import dataclasses
import datetime
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack, get_args

from norigen.analysis.proof import Subject, grade_of
from norigen.api.arguments import FilePath, checked, entries_in, from_text
from norigen.api.inputs import Inputs
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, UnmetError, excerpt, one_of, whole_number
from norigen.core.grid import Grid
from norigen.core.job import Job, Progress, Warn, ignore
from norigen.core.limits import MAX_DAYS, MAX_PUZZLES
from norigen.core.puzzle import Puzzle
from norigen.formats.reading import read_sketch
from norigen.formats.records import after_edit, in_comments
from norigen.formats.sketch import Sketch, sketch_of
from norigen.publish.batch.folder import JOURNAL, PUZZLES, ids_in
from norigen.publish.candidates import Result, Task, executor_for
from norigen.publish.climb import Climb
from norigen.publish.daily.archive import DEFAULT_FOLDER, Archive, dated_files
from norigen.publish.daily.days import puzzles_from, replace_stored
from norigen.publish.ownership import MANIFEST
from norigen.publish.series import Series
from norigen.settings.climb import Climbing
from norigen.settings.request import Distinct, DistinctName, Grade, Request, Style, parse_seed
from norigen.workers import all_cores

WORTH_WORKERS = 1500  # a request for fewer cells in all is done before workers could start

Seed = str | int | None
Size = int | str | tuple[int, int]
SketchLike = FilePath | Sequence[str] | Sequence[Sequence[str | int]]
Which = int | str | datetime.date


class MoreControls(TypedDict, total=False):
    """For type checkers: the keys of `Request` that have no parameter of their own."""

    motif: str | None
    needs: str | Iterable[str] | None
    allow: str | Iterable[str] | None
    min_score: int | None
    max_score: int | None
    max_region: int | None
    min_region: int | None
    opens_with: str | None


@checked
def generate(
    size: Size | None = 6,
    grade: Grade | None = None,
    *,
    level: int | None = None,
    style: Style | None = "natural",
    seed: Seed = None,
    index: int = 0,
    **controls: Unpack[MoreControls],
) -> Puzzle:
    """One proved puzzle: the one at `index` of a seed's sequence.

    The grade is that of the `level`, or else easy.
    """
    fields = dict(size=size, grade=grade, level=level, style=style, **controls)
    (puzzle,) = drawn(series_of(1, seed, whole_number("index", index), "varied", **fields), jobs=1)
    return puzzle


@checked
def generate_many(
    count: int,
    size: Size | None = 6,
    grade: Grade | None = None,
    *,
    level: int | None = None,
    style: Style | None = "natural",
    seed: Seed = None,
    start: int = 0,
    jobs: int | None = 1,
    distinct: Distinct = "varied",
    to_size: Size | None = None,
    to_level: int | None = None,
    **controls: Unpack[MoreControls],
) -> list[Puzzle]:
    """Puzzles that differ under rotation and reflection, the same whatever `jobs` is.

    Their answers differ too while new ones come easily, or always with `distinct="solutions"`.
    With `to_size` or `to_level` they climb, from `size` and `level` to those.
    If they run out, the `UnmetError` has the puzzles that were made, as its `puzzles`.
    """
    fields = dict(size=size, grade=grade, level=level, style=style, **controls)
    series = series_of(count, seed, start, distinct, to_size=to_size, to_level=to_level, **fields)
    made: list[Puzzle] = []
    try:
        made.extend(drawn(series, jobs))
    except UnmetError as error:
        vars(error).update(puzzles=made)
        raise
    return made


def series_of(count: int, seed: Seed, start: int, distinct: str, **controls: Any) -> Series:
    """Read the arguments of `generate_many`, and refuse them if no search could meet them."""
    if (request := Climbing.parse(controls)).hopeless:
        raise InputError(request.hopeless)
    count, start = whole_number("count", count, 1, MAX_PUZZLES), whole_number("start", start)
    rule: DistinctName = one_of("value of distinct:", distinct, get_args(DistinctName))
    if request.climbs:
        request.check_count(count)
        return Climb(request, parse_seed("seed", seed), count, start, rule)
    return Series(request, parse_seed("seed", seed), count, start, rule)


def drawn(series: Series, jobs: int | None) -> Generator[Puzzle, None, None]:
    """Yield each puzzle as it is made. `jobs=None` uses every core only for a large request."""
    if jobs is None:
        jobs = all_cores() if series.count * series.request.cells >= WORTH_WORKERS else 1
    with executor_for(min(whole_number("jobs", jobs, 1), series.count)) as source:
        yield from series.draw(source, set())


def _as_sketch(sketch: SketchLike) -> Sketch:
    if isinstance(sketch, str | PathLike):
        return from_text(sketch, read_sketch)
    if all(isinstance(row, str) for row in sketch):
        return read_sketch("\n".join(map(str, sketch)))
    return sketch_of([list(map(str, row)) for row in sketch])


@checked
def complete(
    sketch: SketchLike,
    grade: Grade | None = None,
    *,
    level: int | None = None,
    seed: Seed = None,
    index: int = 0,
    split: bool = False,
    style: Style | None = "natural",
    needs: str | Iterable[str] | None = None,
    min_region: int | None = None,
    opens_with: str | None = None,
) -> Puzzle:
    """A proved puzzle that keeps each drawn region of a sketch, whose free cells are `.`.

    The sketch is a text (a `str`), a file (a `Path`) or rows. The default grade is easy.
    With `split`, a drawn shape keeps its outline, but may be cut into several regions.
    The `style` may be mirror or turn, if the sketch has that symmetry.
    Raises InputError if it can never work, and UnmetError on giving up.
    """
    given: dict[str, Any] = dict(locals(), sketch=_as_sketch(sketch))
    (puzzle,) = completions(count=1, **given)
    return puzzle


def _with_fields(puzzle: Puzzle, sketch: Sketch) -> Puzzle:
    fields = after_edit(in_comments(sketch.comments), puzzle.grid)
    return dataclasses.replace(puzzle, extra={**fields, **puzzle.extra})._vouched()


def completions(
    sketch: Sketch, count: int, seed: Seed, index: int = 0, split: bool = False, **controls: Any
) -> Generator[Puzzle, None, None]:
    """Yield distinct puzzles as they are made."""
    # These are imported late, because networkx is slow to import.
    from norigen.generator.sketch.completion import as_drawn
    from norigen.generator.themes.choose import completion_for
    from norigen.sat.search import Search

    size = sketch.grid.width, sketch.grid.height
    request = Request.parse({"size": size, **controls})
    count = whole_number("count", count, 1, MAX_PUZZLES)
    series = Series(request, parse_seed("seed", seed), count, whole_number("index", index))
    with Search(sketch.grid, switched=True) as search:
        completion = completion_for(sketch, search, request, split)

        def source(tasks: Iterable[Task]) -> Iterator[Result]:
            for task in tasks:
                try:
                    yield Result(*completion(task.seed, task.place))
                except UnmetError as error:
                    yield Result(str(error), {})

        if sketch.free or split:
            for puzzle in series.draw(source, set()):
                yield _with_fields(puzzle, sketch)
            return
    yield _with_fields(as_drawn(sketch, request), sketch)
    if count > 1:
        raise UnmetError(f"a sketch with no free cell is only one puzzle; made 1 of {count}")


@checked
def daily(
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    name: str | None = None,
    catch_up: bool = False,
    force: bool = False,
) -> Puzzle:
    """A day's first puzzle, or the one called `name`. The default day is today.

    A day that the archive lacks is made and stored. A day off raises an InputError.
    """
    given = dict(locals())
    notes: list[str] = []
    if not (puzzles := daily_many(1, **given, warn=notes.append)):
        raise InputError(notes[-1])
    return puzzles[0]


@checked
def daily_many(
    days: int,
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    name: str | None = None,
    catch_up: bool = False,
    force: bool = False,
    progress: Progress = ignore,
    warn: Warn = ignore,
) -> list[Puzzle]:
    """The puzzles of `days` days from a date, or only the puzzles called `name`.

    Without `config`, the archive's last config is used.
    `catch_up` also stores the days that were missed before them.
    `warn` is told of each damaged day on file, and of each that the config no longer asks for.
    """
    opened = Archive(Path(archive), config, Job(warn, progress=progress, force=force))
    first = opened.schedule.day(date, tz)
    return puzzles_from(opened, first, whole_number("days", days, 1, MAX_DAYS), name, catch_up)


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
    from norigen.publish.batch.build import build  # its packs and pages are slow to import

    if reorder and not update:
        raise InputError("`reorder` needs `update`")
    job = Job(warn, jobs=jobs, progress=progress, force=force, scheduler=scheduler)
    target = None if folder is None else Path(folder)
    return build(Path(recipe), target, _paths(exclude), update, reorder, job)


def _own_puzzles(grids: Any, count: int, job: Job) -> list[Puzzle]:
    if isinstance(grids, str | Mapping):
        grids = entries_in(grids)
    inputs = Inputs.of([grids] if isinstance(grids, Grid | Subject) else grids)
    if len(puzzles := list(inputs.accepted(grade_of, job))) != count:
        raise InputError(f"give one grid for each line or day: {count}, not {len(puzzles)}")
    return puzzles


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
    from norigen.publish.batch.replace import replace_lines  # it is slow to import too

    target, paths = Path(folder), _paths(exclude)
    named = [which] if isinstance(which, Which) else list(which)
    if not named or not all(isinstance(each, Which | Integral) for each in named):
        raise InputError(f"which must list lines or dates, not {excerpt(named)}")
    names = [str(each).strip() for each in named]
    job = Job(warn, time_limit, jobs, force=force)
    own = None if with_ is None else _own_puzzles(with_, len(names), job)
    if any((target / name).exists() for name in (MANIFEST, JOURNAL)):
        if config is not None or tz is not None:
            raise InputError(f"`config` and `tz` are for a daily archive, and {target} is a batch")
        return replace_lines(target, _line_numbers(names), own, ids_in(paths), job)
    if not dated_files(target):
        raise InputError(f"{target} is neither a batch's folder nor a daily archive")
    if paths:
        raise InputError(f"`exclude` is for a batch, and {target} is a daily archive")
    archive = Archive(target, config, job)
    return replace_stored(archive, names, own, archive.schedule.day(None, tz))
