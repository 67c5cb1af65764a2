"""Making puzzles."""

from collections.abc import Generator
from typing import Any

from norigen.api.arguments import checked
from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.files import check_keys
from norigen.generator.request import KEYS, Request, Size, whole_number
from norigen.publish.series import Series, fresh_seed, parse_distinct, parse_seed
from norigen.workers.executors import all_cores, executor_for

WORTH_WORKERS = 1500  # cells; less work is done before workers could start


@checked
def generate(
    size: Size | None = 6,
    grade: str | None = None,
    *,
    level: int | None = None,
    style: str | None = "natural",
    seed: str | int | None = None,
    index: int = 0,
    **controls: Any,
) -> Puzzle:
    """One proved puzzle: the one at `index` of a seed's sequence.

    The grade is that of the `level`, or else easy.
    The controls are `needs`, `allow`, `min_score`, `max_score` and `max_region`.
    """
    return generate_many(
        1, size, grade, level=level, style=style, seed=seed, start=index, **controls
    )[0]


@checked
def generate_many(
    count: int,
    size: Size | None = 6,
    grade: str | None = None,
    *,
    level: int | None = None,
    style: str | None = "natural",
    seed: str | int | None = None,
    start: int = 0,
    jobs: int | None = 1,
    distinct: str = "grids",
    **controls: Any,
) -> list[Puzzle]:
    """Puzzles that differ under rotation and reflection, the same whatever `jobs` is.

    With `distinct="solutions"` their answers differ too. If they run out, the `UnmetError`
    has those that were made as its `puzzles`.
    """
    fields = {"size": size, "grade": grade, "level": level, "style": style, **controls}
    made: list[Puzzle] = []
    try:
        made.extend(stream(count, seed, start, jobs, distinct=distinct, **fields))
    except UnmetError as error:
        vars(error).update(puzzles=made)
        raise
    return made


def stream(
    count: int,
    seed: str | int | None,
    start: int,
    jobs: int | None,
    /,
    distinct: str = "grids",
    **fields: Any,
) -> Generator[Puzzle, None, None]:
    """Check a request now, and yield each puzzle as it is made. No `jobs` means as many as pay."""
    request = Request.parse(check_keys(fields, KEYS))
    text = fresh_seed() if seed is None else parse_seed(seed)
    series = Series(
        request,
        text,
        whole_number("count", count, 1),
        whole_number("the index", start),
        parse_distinct(distinct),
    )
    if jobs is None:
        jobs = all_cores() if count * request.cells >= WORTH_WORKERS else 1
    return _drawn(series, min(whole_number("jobs", jobs, 1), count))


def _drawn(series: Series, jobs: int) -> Generator[Puzzle, None, None]:
    with executor_for(jobs) as source:
        yield from series.draw(source, set())
