"""Distinct puzzles from one seed, the same whichever executor makes them."""

import secrets
from collections import Counter
from collections.abc import Container, Iterator

from norigen.core.errors import InputError, UnmetError, excerpt
from norigen.core.puzzle import Puzzle
from norigen.generator.request import Request
from norigen.workers.executors import Source
from norigen.workers.tasks import Task

MOST_REPEATS = 200  # in a row, before a size counts as run out
MOST_MISSES = 5  # candidates in a row for which the generator found nothing


def parse_seed(seed: object, name: str = "seed") -> str:
    if isinstance(seed, bool) or not isinstance(seed, str | int) or seed == "":
        raise InputError(f"{name} must be some text or a whole number, not {excerpt(seed)}")
    return str(seed)


def fresh_seed() -> str:
    return secrets.token_hex(5)


class Series:
    def __init__(self, request: Request, seed: str, count: int, start: int = 0) -> None:
        self.request, self.seed, self.count, self.start = request, seed, count, start
        self.made = 0
        self.dry = False  # whether it stopped for want of puzzles
        self.rejected: Counter[str] = Counter()

    def draw(
        self, source: Source, seen: set[str], excluded: Container[str] = ()
    ) -> Iterator[Puzzle]:
        """Yield `count` puzzles whose ids are new, adding each to `seen`.

        Raises UnmetError, after those that were found, if the request runs dry.
        """
        place, repeats, misses = self.start, 0, 0
        while self.made < self.count:
            places = range(place, place + self.count - self.made)
            place = places.stop
            for puzzle, rejected in source(Task(self.request, self.seed, at) for at in places):
                self.rejected.update(rejected)
                if isinstance(puzzle, str):
                    self.rejected["out of attempts"] += 1
                    misses += 1
                    if misses > min(self.made, MOST_MISSES - 1):
                        raise self._run_dry(puzzle)
                elif puzzle.id in seen or puzzle.id in excluded:
                    self.rejected["duplicate" if puzzle.id in seen else "excluded"] += 1
                    repeats, misses = repeats + 1, 0
                    if repeats == MOST_REPEATS:
                        reason = f"the last {repeats} candidates were all repeats"
                        raise self._run_dry(f"ran out of new {self.request} puzzles: {reason}")
                else:
                    seen.add(puzzle.id)
                    self.made, repeats, misses = self.made + 1, 0, 0
                    yield puzzle

    def _run_dry(self, reason: str) -> UnmetError:
        self.dry = True
        return UnmetError(
            f"{reason}; made {self.made} of {self.count}" if self.count > 1 else reason
        )
