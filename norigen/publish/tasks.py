"""The unit of work that executors run: one candidate puzzle."""

import json
from typing import NamedTuple

from norigen.core.errors import UnmetError
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.records import puzzle_record, stored_puzzle, to_line
from norigen.generator import GENERATOR_VERSION
from norigen.generator.request import Request


class Task(NamedTuple):
    request: Request
    seed: str
    place: int  # the index in the seed's sequence
    generator: int = GENERATOR_VERSION  # of the process that asks


class Candidate(NamedTuple):
    """Plain values, which cross a process boundary or go into a journal as they are."""

    id: str  # empty where no puzzle was found
    score: int
    text: str  # the record as a line of JSON, or why there is none
    rejected: dict[str, int]

    def puzzle(self) -> Puzzle:
        record = json.loads(self.text)
        return stored_puzzle(Grid(record["regions"]), record)


def check_worker(name: str, version: int, wanted: int = GENERATOR_VERSION) -> None:
    if version != wanted:
        raise UnmetError(
            f"{name} has generator version {version}, but this run has {wanted};"
            " install the same norigen on every worker"
        )


def run(task: Task) -> Candidate:
    from norigen.generator.maker import make  # networkx is slow to import

    check_worker("a worker", GENERATOR_VERSION, task.generator)
    try:
        puzzle, rejected = make(task.request, task.seed, task.place)
    except UnmetError as error:
        return Candidate("", 0, str(error), {})
    return Candidate(puzzle.id, puzzle.score, to_line(puzzle_record(puzzle)), rejected)
