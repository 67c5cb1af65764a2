"""Distinct puzzles from one seed, the same whichever executor makes them."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.publish.candidates import Result, Source, Task
from norigen.settings.request import Request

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


def answer_key(solution: Sequence[str]) -> str:
    """A text that all eight orientations of a solution share."""
    rows = list(solution)
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return min(
        "/".join(line[::across] for line in lines[::down])
        for lines in (rows, columns)
        for down in (1, -1)
        for across in (1, -1)
    )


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
    def __init__(self, request: Request, seed: str, count: int, start: int = 0) -> None:
        self.request, self.seed, self.count, self.start = request, seed, count, start
        self.made = 0
        self.rejected: Counter[str] = Counter()
        self._answers: set[str] | None = None
        self._by_answer = False

    def compare_answers(self, answers: set[str], avoid: bool = True) -> None:
        """Add each new puzzle's answer to `answers`, and `avoid` those that are there."""
        self._answers, self._by_answer = answers, avoid

    def _admit(self, puzzle: Puzzle, seen: set[str], excluded: Container[str]) -> bool:
        """Count a candidate as made, or as rejected."""
        if puzzle.id in seen or puzzle.id in excluded:
            self.rejected["duplicate" if puzzle.id in seen else "excluded"] += 1
            return False
        if self._answers is not None:
            answer = answer_key(puzzle.solution)
            if self._by_answer and answer in self._answers:
                self.rejected["same answer"] += 1
                return False
            self._answers.add(answer)
        seen.add(puzzle.id)
        self.made += 1
        return True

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
        return puzzle if self._admit(puzzle, seen, excluded) else None

    def draw(
        self, source: Source, seen: set[str], excluded: Container[str] = ()
    ) -> Iterator[Puzzle]:
        """Yield puzzles whose ids are new until `count` are made, adding each to `seen`.

        Raises RanOut, after those that were found, if there are no more.
        """
        place, repeats, misses = self.start, 0, 0
        supply = _Supply(self.request.cells)
        while self.made < self.count:
            places = range(place, place + self.count - self.made)
            place = places.stop
            for puzzle, rejected in source(Task(self.request, self.seed, at) for at in places):
                self.rejected.update(rejected)
                if isinstance(puzzle, str):
                    supply.note(None, rejected)
                    self.rejected["out of attempts"] += 1
                    misses += 1
                    if misses > min(self.made, MOST_MISSES - 1):
                        raise RanOut(puzzle, self.made, self.count)
                    continue
                supply.note(answer_key(puzzle.solution) if self._by_answer else puzzle.id, rejected)
                repeats, misses = repeats + 1, 0
                if self._admit(puzzle, seen, excluded):
                    repeats = 0
                    yield puzzle
                elif repeats == MOST_REPEATS or supply.used_up(self.count - self.made):
                    raise RanOut(
                        f"ran out of new {'answers for ' if self._by_answer else ''}{self.request}"
                        f" puzzles: the last {repeats} candidates were all repeats",
                        self.made,
                        self.count,
                    )
