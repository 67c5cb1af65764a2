"""Distinct puzzles from one seed, the same whichever executor makes them."""

from collections import Counter
from collections.abc import Container, Generator, Iterator, Mapping

from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle, answer_key
from norigen.publish.candidates import Result, Source, Task
from norigen.publish.variety import Variety
from norigen.settings.request import DistinctName, Request

MOST_REPEATS = 200  # in a row, before a size counts as run out
MOST_MISSES = 5  # candidates in a row for which the generator found nothing

# Work is attempts times cells, and never the clock, so that every machine stops at the same place.
MOST_WORK = 18_000  # some seconds of one core
HOPELESS_WORK = 11_000  # where the few puzzles met would have to more than double
FEWEST_REPEATS = 15  # in a row; fewer may be bad luck, however much work they took
REPEATS_PER_PUZZLE = 3  # in a row, for each puzzle met, show that there are few to meet


class RanOut(UnmetError):
    """A request has no more puzzles to give."""

    def __init__(self, reason: str, made: int = 0, count: int = 1) -> None:
        super().__init__(f"{reason}; made {made} of {count}" if count > 1 else reason)
        self.reason = reason


class _Supply:
    """Tells when a sequence has stopped giving puzzles that it has not given before.

    Those that are merely excluded count as given: a second volume from one seed starts with them.
    """

    def __init__(self, cells: int) -> None:
        self._cells = cells
        self._met: set[str] = set()
        self._work = self._work_at_last_find = self._repeats = 0

    def note(self, key: str | None, rejected: Mapping[str, int]) -> None:
        """`key` is the candidate's id or answer, or None where no puzzle was found."""
        if key is None:
            self._work += MOST_WORK  # a miss carries no counts, but used up all its attempts
            return
        self._work += (1 + sum(rejected.values())) * self._cells
        self._repeats += 1
        if key not in self._met:
            self._met.add(key)
            self._work_at_last_find, self._repeats = self._work, 0

    def used_up(self, missing: int) -> bool:
        few = self._repeats >= REPEATS_PER_PUZZLE * len(self._met)
        spent = self._work if few else self._work - self._work_at_last_find
        limit = HOPELESS_WORK if few and missing > len(self._met) else MOST_WORK
        return self._repeats >= FEWEST_REPEATS and spent >= limit


class Series:
    for_climb = False  # whether the puzzles are candidates for a climb

    def __init__(
        self,
        request: Request,
        seed: str,
        count: int,
        start: int = 0,
        distinct: DistinctName = "varied",
        variety: Variety | None = None,
    ) -> None:
        """`variety` has the answers of any puzzles that the new ones join."""
        self.request, self.seed, self.count, self.start = request, seed, count, start
        self.distinct = distinct
        self.variety = variety or Variety(request.cells, Counter())
        self.made = self.repeated = 0  # the second counts those whose answer was used before
        self.rejected: Counter[str] = Counter()

    def _is_new(self, puzzle: Puzzle, seen: set[str], excluded: Container[str]) -> bool:
        """Whether a candidate's grid is new. If it is not, it is counted as rejected."""
        is_duplicate = puzzle.id in seen or puzzle.id in self.variety.waiting
        if is_duplicate or puzzle.id in excluded:
            self.rejected["duplicate" if is_duplicate else "excluded"] += 1
            return False
        return True

    def _accept(self, puzzle: Puzzle, answer: str, seen: set[str]) -> Puzzle:
        self.repeated += answer in self.variety.everywhere
        self.variety.use(answer)
        seen.add(puzzle.id)
        self.made += 1
        return puzzle

    def _from_reserve(self, seen: set[str]) -> Puzzle:
        self.rejected["same answer"] -= 1
        puzzle = self.variety.take()
        return self._accept(puzzle, answer_key(puzzle.solution), seen)

    def inherit(self, result: Result, seen: set[str], excluded: Container[str]) -> Puzzle | None:
        """Take over an earlier generator's candidate, if it was made for this series.

        `draw` then goes on from the next index.
        """
        puzzle = result.puzzle
        if isinstance(puzzle, str) or not puzzle.origin or self.made == self.count:
            return None
        if puzzle.origin.seed != self.seed or not self.request.admits(puzzle):
            return None
        self.start = puzzle.origin.index + 1
        self.rejected.update(result.rejected)
        if not self._is_new(puzzle, seen, excluded):
            return None
        answer = answer_key(puzzle.solution)
        if self.distinct == "solutions" and answer in self.variety.everywhere:
            self.rejected["same answer"] += 1
            return None
        return self._accept(puzzle, answer, seen)

    def draw(
        self, source: Source, seen: set[str], excluded: Container[str] = ()
    ) -> Iterator[Puzzle]:
        """Yield puzzles whose ids are new until `count` are made, adding each to `seen`.

        Raises RanOut, after those that were found, if there are no more.
        """
        reason = yield from self._draw(source, seen, excluded)
        while self.made < self.count and self.variety.waiting:
            yield self._from_reserve(seen)
        if self.made < self.count:
            raise RanOut(reason, self.made, self.count)

    def _draw(
        self, source: Source, seen: set[str], excluded: Container[str]
    ) -> Generator[Puzzle, None, str]:
        """Returns why it stopped short, if it did."""
        repeats = misses = 0
        supply, by_answer = _Supply(self.request.cells), self.distinct == "solutions"
        while self.made < self.count:
            places = range(self.start, self.start + self.count - self.made)
            self.start = places.stop
            tasks = (Task(self.request, self.seed, at, self.for_climb) for at in places)
            for puzzle, rejected in source(tasks):
                self.rejected.update(rejected)
                if isinstance(puzzle, str):
                    supply.note(None, rejected)
                    self.rejected["out of attempts"] += 1
                    misses += 1
                    if misses > min(self.made, MOST_MISSES - 1):
                        return puzzle
                    continue
                answer = answer_key(puzzle.solution)
                supply.note(answer if by_answer else puzzle.id, rejected)
                repeats, misses = repeats + 1, 0
                if not self._is_new(puzzle, seen, excluded):
                    pass
                elif self.distinct == "grids" or answer not in self.variety.everywhere:
                    repeats = 0
                    yield self._accept(puzzle, answer, seen)
                else:
                    self.rejected["same answer"] += 1
                    if not by_answer:
                        repeats = 0
                        self.variety.hold(puzzle, answer)
                        if not self.variety.may_wait():
                            yield self._from_reserve(seen)
                if repeats and (repeats == MOST_REPEATS or supply.used_up(self.count - self.made)):
                    return (
                        f"ran out of new {'answers for ' if by_answer else ''}{self.request}"
                        f" puzzles: the last {repeats} candidates were all repeats"
                    )
        return ""
