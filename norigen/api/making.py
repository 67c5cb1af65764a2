"""Making puzzles."""

from collections.abc import Generator
from typing import Any

from norigen.api.arguments import checked
from norigen.core.puzzle import Puzzle
from norigen.formats.files import check_keys
from norigen.generator.request import KEYS, Request, Size, whole_number
from norigen.publish.series import Series, fresh_seed, parse_seed
from norigen.workers.executors import all_cores, executor_for

WORTH_WORKERS = 1500  # cells; less work is done before workers could start


@checked
def generate(
    size: Size | None = 6,
    grade: str | None = "easy",
    *,
    seed: str | int | None = None,
    index: int = 0,
    **controls: Any,
) -> Puzzle:
    """One proved puzzle: the one at `index` of a seed's sequence.

    The controls are `needs`, `allow`, `min_score`, `max_score` and `max_region`.
    """
    return generate_many(1, size, grade, seed=seed, start=index, **controls)[0]


@checked
def generate_many(
    count: int,
    size: Size | None = 6,
    grade: str | None = "easy",
    *,
    seed: str | int | None = None,
    start: int = 0,
    jobs: int | None = 1,
    **controls: Any,
) -> list[Puzzle]:
    """Puzzles that differ under rotation and reflection, the same whatever `jobs` is."""
    return list(stream(count, seed, start, jobs, size=size, grade=grade, **controls))


def stream(
    count: int, seed: str | int | None, start: int, jobs: int | None, /, **fields: Any
) -> Generator[Puzzle, None, None]:
    """Check a request now, and yield each puzzle as it is made. No `jobs` means as many as pay."""
    request = Request.parse(check_keys(fields, KEYS))
    text = fresh_seed() if seed is None else parse_seed(seed)
    series = Series(
        request, text, whole_number("count", count, 1), whole_number("the index", start)
    )
    if jobs is None:
        jobs = all_cores() if count * request.cells >= WORTH_WORKERS else 1
    return _drawn(series, min(whole_number("jobs", jobs, 1), count))


def _drawn(series: Series, jobs: int) -> Generator[Puzzle, None, None]:
    with executor_for(jobs) as source:
        yield from series.draw(source, set())
