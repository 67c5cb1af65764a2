"""Making puzzles, sets and dailies."""

import datetime
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from norigen.api.grids import FilePath
from norigen.core.puzzle import Puzzle
from norigen.generator.request import CONTROLS, Request, Size, whole_number
from norigen.publish.archive import DEFAULT_FOLDER, Archive
from norigen.publish.batch import run_batch
from norigen.publish.daily import Schedule, chosen_date
from norigen.publish.executors import executor_for
from norigen.publish.files import check_keys
from norigen.publish.recipe import default_folder, read_recipe
from norigen.publish.series import Series, fresh_seed, parse_seed


def generate(
    size: Size = 6,
    grade: str = "easy",
    *,
    seed: str | int | None = None,
    index: int = 0,
    **controls: Any,
) -> Puzzle:
    """One proved puzzle: the one at `index` of a seed's sequence.

    The controls are `needs`, `allow`, `min_score`, `max_score` and `max_region`.
    """
    return generate_many(1, size, grade, seed=seed, start=index, **controls)[0]


def generate_many(
    count: int,
    size: Size = 6,
    grade: str = "easy",
    *,
    seed: str | int | None = None,
    start: int = 0,
    jobs: int = 1,
    **controls: Any,
) -> list[Puzzle]:
    """Puzzles that differ under rotation and reflection, the same whatever `jobs` is."""
    request = Request.parse({**check_keys(controls, CONTROLS), "size": size, "grade": grade})
    text = fresh_seed() if seed is None else parse_seed(seed)
    series = Series(
        request, text, whole_number("count", count, 1), whole_number("the index", start)
    )
    with executor_for(whole_number("jobs", jobs, 1)) as executor:
        return [candidate.puzzle() for candidate in series.draw(executor.map, set())]


def batch(
    recipe: FilePath,
    folder: FilePath | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    exclude: Iterable[FilePath] = (),
    force: bool = False,
) -> dict[str, Any]:
    """Make or resume a recipe's set, and return its manifest."""
    parsed = read_recipe(Path(recipe))
    target = default_folder(parsed) if folder is None else Path(folder)
    return run_batch(
        parsed, target, whole_number("jobs", jobs, 1), scheduler, map(Path, exclude), force
    )


def daily(
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | None = None,
) -> Puzzle:
    """The puzzle of a day, by default today's. It is stored in the archive if it is new."""
    schedule = Schedule.read(None if config is None else Path(config))
    day = chosen_date(date, schedule.tz if tz is None else tz)
    store = Archive(Path(archive))
    store.fill([day], schedule)
    return store.read(day).puzzle
