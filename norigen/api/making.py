"""Making puzzles."""

from collections.abc import Generator, Iterable
from typing import TypedDict, Unpack

from norigen.api.arguments import checked
from norigen.core.errors import UnmetError, one_of, whole_number
from norigen.core.limits import MAX_PUZZLES
from norigen.core.puzzle import Puzzle
from norigen.publish.series import Series
from norigen.settings.request import Distinct, Grade, Request, Style, parse_seed
from norigen.workers.executors import all_cores, executor_for

WORTH_WORKERS = 1500  # cells; less work is done before workers could start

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
    distinct: Distinct = "grids",
    **controls: Unpack[MoreControls],
) -> list[Puzzle]:
    """Puzzles that differ under rotation and reflection, the same whatever `jobs` is.

    With `distinct="solutions"` their answers differ too. If they run out, the `UnmetError`
    has those that were made as its `puzzles`.
    """
    request = Request.parse(dict(size=size, grade=grade, level=level, style=style, **controls))
    made: list[Puzzle] = []
    try:
        made.extend(drawn(series_of(request, seed, count, start, distinct), jobs))
    except UnmetError as error:
        vars(error).update(puzzles=made)
        raise
    return made


def series_of(
    request: Request, seed: str | int | None, count: int, start: int, distinct: str = "grids"
) -> Series:
    count, start = whole_number("count", count, 1, MAX_PUZZLES), whole_number("start", start)
    series = Series(request, parse_seed("seed", seed), count, start)
    if one_of("value of distinct:", distinct, ("grids", "solutions")) == "solutions":
        series.compare_answers(set())
    return series


def drawn(series: Series, jobs: int | None) -> Generator[Puzzle, None, None]:
    """Yield each puzzle as it is made. No `jobs` means as many as pay."""
    if jobs is None:
        jobs = all_cores() if series.count * series.request.cells >= WORTH_WORKERS else 1
    with executor_for(min(whole_number("jobs", jobs, 1), series.count)) as source:
        yield from series.draw(source, set())
