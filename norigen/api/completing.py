"""Completing a setter's sketch."""

import dataclasses
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from norigen.api.arguments import FilePath, checked
from norigen.api.making import series_of
from norigen.core.errors import InputError, UnmetError, excerpt, naming, whole_number
from norigen.core.puzzle import Puzzle
from norigen.formats.fields import after_edit, in_comments
from norigen.formats.sketch import Sketch, read_sketch, sketch_of
from norigen.settings.request import Grade, Request
from norigen.storage.files import read_small
from norigen.storage.text import GRIDS
from norigen.workers.tasks import Result, Task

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
    min_region: int | None = None,
    opens_with: str | None = None,
) -> Puzzle:
    """A proved puzzle that keeps each drawn region of a sketch, whose free cells are `.`.

    The sketch is a text (a `str`), a file (a `Path`) or rows. The default grade is easy.
    With `split`, a drawn shape keeps its outline, but may be cut into several regions.
    Raises InputError if it can never work, and UnmetError on giving up.
    """
    controls = {"grade": grade, "level": level, "min_region": min_region, "opens_with": opens_with}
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
    from norigen.generator.completion import Completion, as_drawn  # networkx is slow to import
    from norigen.generator.sketch_rules import SketchRules
    from norigen.generator.splitting import Splitting
    from norigen.sat.search import Search

    size = sketch.grid.width, sketch.grid.height
    request = Request.parse({"size": size, **controls})
    series = series_of(request, seed, count, start)
    least = max(2, request.min_region or 2)
    with Search(sketch.grid, switched=True) as search:
        completion = (
            Splitting(sketch, search, least) if split else Completion(SketchRules(sketch, search))
        )
        completion.rules.check(least)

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
