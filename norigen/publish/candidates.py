"""Making the candidate puzzles of a series, in this process or on workers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.logic.walks import effort_of_grid
from norigen.settings.request import Request
from norigen.workers import Cluster, Pool

# This is sent as an expression, so that a worker without norigen answers with an ImportError.
_WORKER_VERSION = f"__import__('importlib').import_module('{__name__}').GENERATOR_VERSION"


class Task(NamedTuple):
    request: Request
    seed: str
    place: int  # the index in the seed's sequence
    for_climb: bool = False  # whether the puzzle's record gets its effort
    generator: int = GENERATOR_VERSION  # the version of the process that made the task


class Result(NamedTuple):
    puzzle: Puzzle | str  # or why none was found
    rejected: dict[str, int]  # how many attempts were rejected, by reason


Source = Callable[[Iterable[Task]], Iterator[Result]]  # results keep the order of their tasks


def _check_version(name: str, version: int, wanted: int = GENERATOR_VERSION) -> None:
    if version != wanted:
        raise UnmetError(
            f"{name} has generator version {version}, but this run has {wanted};"
            " install the same norigen on every worker"
        )


def run(task: Task) -> Result:
    from norigen.generator.themes.choose import make_any  # networkx is slow to import

    _check_version("a worker", GENERATOR_VERSION, task.generator)
    try:
        puzzle, rejected = make_any(task.request, task.seed, task.place)
    except UnmetError as error:
        return Result(str(error), {})
    if task.for_climb:
        effort = effort_of_grid(puzzle.grid, puzzle.grid.frame.read(puzzle.solution))
        puzzle = replace(puzzle, extra={**puzzle.extra, "effort": effort, "climb": True})._vouched()
    _ = puzzle.id  # the id is cached, so the worker computes it instead of the parent
    return Result(puzzle, rejected)


def inline(tasks: Iterable[Task]) -> Iterator[Result]:
    return map(run, tasks)


def _check_workers(cluster: Cluster) -> None:
    """Check the workers that are there now. Each task checks any that join later."""
    for name, version in cluster.evaluate(_WORKER_VERSION).items():
        if isinstance(version, ImportError):
            raise UnmetError(f"worker {name} does not have norigen installed, or has an old one")
        if isinstance(version, int):
            _check_version(f"worker {name}", version)


@contextmanager
def executor_for(jobs: int, scheduler: str | None = None) -> Iterator[Source]:
    """Leaving the block stops all work at once."""
    if scheduler is not None:
        with closing(Cluster(scheduler)) as cluster:
            _check_workers(cluster)
            yield partial(cluster.map, run)
    elif jobs > 1:
        with closing(Pool(jobs, ahead=16 * jobs)) as pool:
            yield partial(pool.map, run)
    else:
        yield inline
