"""The unit of work that executors run: one candidate puzzle."""

from typing import NamedTuple

from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.settings.request import Request


class Task(NamedTuple):
    request: Request
    seed: str
    place: int  # the index in the seed's sequence
    generator: int = GENERATOR_VERSION  # of the process that asks


class Result(NamedTuple):
    puzzle: Puzzle | str  # or why none was found
    rejected: dict[str, int]  # the attempts before it, by reason


def check_worker(name: str, version: int, wanted: int = GENERATOR_VERSION) -> None:
    if version != wanted:
        raise UnmetError(
            f"{name} has generator version {version}, but this run has {wanted};"
            " install the same norigen on every worker"
        )


def run(task: Task) -> Result:
    from norigen.generator.themes import make_any  # networkx is slow to import

    check_worker("a worker", GENERATOR_VERSION, task.generator)
    try:
        puzzle, rejected = make_any(task.request, task.seed, task.place)
    except UnmetError as error:
        return Result(str(error), {})
    _ = puzzle.id  # cached, so that the workers share this work too
    return Result(puzzle, rejected)
