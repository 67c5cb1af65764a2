"""Making puzzles, from nothing or around a setter's sketch."""

import dataclasses
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack, get_args

from norigen.api.arguments import FilePath, checked
from norigen.core.errors import InputError, UnmetError, excerpt, naming, one_of, whole_number
from norigen.core.limits import MAX_PUZZLES
from norigen.core.puzzle import Puzzle
from norigen.formats.records import after_edit, in_comments
from norigen.formats.sketch import Sketch, read_sketch, sketch_of
from norigen.publish.candidates import Result, Task, executor_for
from norigen.publish.climb import Climb
from norigen.publish.series import Series
from norigen.settings.climb import Climbing
from norigen.settings.request import Distinct, DistinctName, Grade, Request, Style, parse_seed
from norigen.storage.files import read_small
from norigen.storage.text import GRIDS
from norigen.workers import all_cores

WORTH_WORKERS = 1500  # a request for fewer cells in all is done before workers could start

Size = int | str | tuple[int, int]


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
    seed: str | int | None = None,
    index: int = 0,
    **controls: Unpack[MoreControls],
) -> Puzzle:
    """One proved puzzle: the one at `index` of a seed's sequence.

    The grade is that of the `level`, or else easy.
    """
    start = whole_number("index", index)
    return generate_many(
        1, size, grade, level=level, style=style, seed=seed, start=start, **controls
    )[0]


@checked
def generate_many(
    count: int,
    size: Size | None = 6,
    grade: Grade | None = None,
    *,
    level: int | None = None,
    style: Style | None = "natural",
    seed: str | int | None = None,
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
    top = {"to_size": to_size, "to_level": to_level}
    request = request_of(dict(size=size, grade=grade, level=level, style=style, **controls) | top)
    made: list[Puzzle] = []
    try:
        made.extend(drawn(series_of(request, seed, count, start, distinct), jobs))
    except UnmetError as error:
        vars(error).update(puzzles=made)
        raise
    return made


def request_of(fields: dict[str, Any]) -> Request:
    """Read the controls of `generate`, and refuse them if no search could meet them."""
    if (request := Climbing.parse(fields)).hopeless:
        raise InputError(request.hopeless)
    return request


def series_of(
    request: Request, seed: str | int | None, count: int, start: int, distinct: str = "varied"
) -> Series:
    count, start = whole_number("count", count, 1, MAX_PUZZLES), whole_number("start", start)
    rule: DistinctName = one_of("value of distinct:", distinct, get_args(DistinctName))
    if isinstance(request, Climbing) and request.climbs:
        request.check_count(count)
        return Climb(request, parse_seed("seed", seed), [None] * count, start, rule)
    return Series(request, parse_seed("seed", seed), count, start, rule)


def drawn(series: Series, jobs: int | None) -> Generator[Puzzle, None, None]:
    """Yield each puzzle as it is made. `jobs=None` uses every core only for a large request."""
    if jobs is None:
        jobs = all_cores() if series.count * series.request.cells >= WORTH_WORKERS else 1
    with executor_for(min(whole_number("jobs", jobs, 1), series.count)) as source:
        yield from series.draw(source, set())


SketchLike = FilePath | Sequence[str] | Sequence[Sequence[str | int]]


def _as_sketch(sketch: SketchLike) -> Sketch:
    if isinstance(sketch, str):
        return read_sketch(sketch)
    if isinstance(sketch, os.PathLike):
        with naming(os.fspath(sketch)):
            return read_sketch(read_small(Path(sketch), wording=GRIDS))
    if all(isinstance(row, str) for row in sketch):
        return read_sketch("\n".join(map(str, sketch)))
    if all(
        isinstance(row, Sequence) and all(isinstance(x, str | int) for x in row) for row in sketch
    ):
        return sketch_of([list(map(str, row)) for row in sketch])
    raise InputError(f"{excerpt(sketch)} is not a sketch: give a text, a path or rows of labels")


@checked
def complete(
    sketch: SketchLike,
    grade: Grade | None = None,
    *,
    level: int | None = None,
    seed: str | int | None = None,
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
    controls = {"grade": grade, "level": level, "style": style, "needs": needs}
    controls |= {"min_region": min_region, "opens_with": opens_with}
    start = whole_number("index", index)
    (puzzle,) = completions(_as_sketch(sketch), controls, 1, seed, start, split)
    return puzzle


def _with_fields(puzzle: Puzzle, sketch: Sketch) -> Puzzle:
    fields = after_edit(in_comments(sketch.comments), puzzle.grid)
    return dataclasses.replace(puzzle, extra={**fields, **puzzle.extra})._vouched()


def completions(
    sketch: Sketch,
    controls: dict[str, Any],
    count: int,
    seed: str | int | None,
    start: int,
    split: bool = False,
) -> Generator[Puzzle, None, None]:
    """Yield distinct puzzles as they are made."""
    # These are imported late, because networkx is slow to import.
    from norigen.generator.sketch.completion import as_drawn
    from norigen.generator.themes.choose import completion_for
    from norigen.sat.search import Search

    size = sketch.grid.width, sketch.grid.height
    request = Request.parse({"size": size, **controls})
    series = series_of(request, seed, count, start)
    with Search(sketch.grid, switched=True) as search:
        completion = completion_for(sketch, search, request, split)

        def source(tasks: Iterable[Task]) -> Iterator[Result]:
            for task in tasks:
                try:
                    yield Result(*completion.puzzle(request, task.seed, task.place))
                except UnmetError as error:
                    yield Result(str(error), {})

        if sketch.free or split:
            for puzzle in series.draw(source, set()):
                yield _with_fields(puzzle, sketch)
            return
    yield _with_fields(as_drawn(sketch, request), sketch)
    if count > 1:
        raise UnmetError(f"a sketch with no free cell is only one puzzle; made 1 of {count}")
