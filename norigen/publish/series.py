"""Distinct puzzles with varied answers from one seed, the same whichever executor makes them."""

import heapq
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle, answer_key
from norigen.publish.candidates import Result, Source, Task
from norigen.settings.request import DistinctName, Request

# A set waits long for a new answer until it has this many: on a grid of so many cells or more.
PROMISED = {36: 365, 25: 40}
# It waits for this many candidates, and this many more for each answer that it has, up to a limit.
LEAST_WAIT, WAIT_PER_ANSWER, LONGEST_WAIT = 12, 6, 400
# After that, it may pass over this many candidates for each puzzle, which bounds the extra time.
SPARE_CANDIDATES = 1.3
MOST_WAITING = 2000  # candidates that are kept in reserve

MOST_REPEATS = 200  # in a row, before a size counts as run out
MOST_MISSES = 5  # candidates in a row for which the generator found nothing
# Work is attempts times cells, and never the clock, so that every machine stops at the same place.
MOST_WORK = 18_000  # some seconds of one core
HOPELESS_WORK = 11_000  # where the few puzzles met would have to more than double
FEWEST_REPEATS = 15  # in a row; fewer may be bad luck, however much work they took
REPEATS_PER_PUZZLE = 3  # in a row, for each puzzle met, show that there are few to meet

Wear = tuple[int, int, int]  # an answer's uses in this set and in all, and when it was last used


class Variety:
    """The answers of one set, and the candidates that wait because their answers are used."""

    def __init__(self, own: Sequence[str] = (), everywhere: Counter[str] | None = None) -> None:
        """`everywhere` counts the answers of all sets of a batch, `own` among them."""
        self.own = Counter(own)
        self.everywhere = Counter(own) if everywhere is None else everywhere
        self.waiting: set[str] = set()  # the ids of the candidates in reserve
        self._reserve: list[tuple[Wear, int, str, Puzzle]] = []  # a heap; wear may be out of date
        self._last_used: dict[str, int] = {}
        self._clock = self._waited = 0
        self._spare = float(min(len(own), LONGEST_WAIT))
        # The long wait ends for good once it fails: first for answers that no set has, and then
        # for answers that this set lacks.
        self._failed_waits = 0

    def use(self, answer: str) -> None:
        self.own[answer] += 1
        self.everywhere[answer] += 1
        self._clock += 1
        self._last_used[answer], self._waited = self._clock, 0
        self._spare += SPARE_CANDIDATES

    def _wear(self, answer: str) -> Wear:
        return self.own[answer], self.everywhere[answer], self._last_used.get(answer, 0)

    def hold(self, puzzle: Puzzle, answer: str) -> None:
        self._clock += 1
        self._waited += 1
        heapq.heappush(self._reserve, (self._wear(answer), self._clock, answer, puzzle))
        self.waiting.add(puzzle.id)
        if len(self._reserve) > MOST_WAITING:
            self._reserve = heapq.nsmallest(MOST_WAITING // 2, self._reserve)
            self.waiting = {entry[-1].id for entry in self._reserve}

    def _least_wear(self) -> Wear:
        while (first := self._reserve[0])[0] != (wear := self._wear(first[2])):
            heapq.heapreplace(self._reserve, (wear, *first[1:]))
        return wear

    def may_wait(self, cells: int) -> bool:
        """Whether to try another candidate before taking one from the reserve."""
        promised = next((n for least, n in PROMISED.items() if cells >= least), 0)
        stage = 2 if self._least_wear()[0] else 1
        if self._failed_waits < stage and len(self.own) < promised:
            if self._waited < min(LONGEST_WAIT, LEAST_WAIT + WAIT_PER_ANSWER * len(self.own)):
                return True
            self._failed_waits = stage
        elif self._spare >= 1:
            self._spare -= 1
            return True
        return False

    def take(self) -> Puzzle:
        """The waiting candidate whose answer is least used."""
        self._least_wear()
        puzzle = heapq.heappop(self._reserve)[-1]
        self.waiting.remove(puzzle.id)
        return puzzle


class RanOut(UnmetError):
    """A request has no more puzzles to give."""

    def __init__(self, reason: str, made: int = 0, count: int = 1) -> None:
        super().__init__(f"{reason}; made {made} of {count}" if count > 1 else reason)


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


@dataclass(eq=False)
class Series:
    request: Request
    seed: str
    count: int
    start: int = 0  # the next index of the seed's sequence
    distinct: DistinctName = "varied"
    variety: Variety = field(default_factory=Variety)  # has the answers of any puzzles so far
    rejected: Counter[str] = field(default_factory=Counter)
    made = 0
    repeated = 0  # how many of those have an answer that was used before
    ran_out = ""  # the reason, once there are no more puzzles to make
    for_climb = False  # whether the puzzles are candidates for a climb

    def _accept(self, puzzle: Puzzle, seen: set[str]) -> Puzzle:
        answer = answer_key(puzzle.solution)
        self.repeated += answer in self.variety.everywhere
        self.variety.use(answer)
        seen.add(puzzle.id)
        self.made += 1
        return puzzle

    def _from_reserve(self, seen: set[str]) -> Puzzle:
        self.rejected["same answer"] -= 1
        return self._accept(self.variety.take(), seen)

    def _repeats(self, puzzle: Puzzle, seen: set[str], excluded: Container[str]) -> bool:
        """Whether a candidate repeats what must be distinct. If so, it is counted as rejected."""
        if puzzle.id in seen or puzzle.id in self.variety.waiting:
            reason = "duplicate"
        elif puzzle.id in excluded:
            reason = "excluded"
        elif (
            self.distinct == "solutions" and answer_key(puzzle.solution) in self.variety.everywhere
        ):
            reason = "same answer"
        else:
            return False
        self.rejected[reason] += 1
        return True

    def inherit(self, result: Result, seen: set[str], excluded: Container[str]) -> Puzzle | None:
        """Take over an earlier generator's candidate, if it was made for this series."""
        puzzle = result.puzzle
        if isinstance(puzzle, str) or not puzzle.origin or self.made == self.count:
            return None
        if puzzle.origin.seed != self.seed or not self.request.admits(puzzle):
            return None
        self.start = puzzle.origin.index + 1
        self.rejected.update(result.rejected)
        return None if self._repeats(puzzle, seen, excluded) else self._accept(puzzle, seen)

    def _candidates(self, source: Source) -> Iterator[Result]:
        while self.made < self.count:
            places = range(self.start, self.start + self.count - self.made)
            self.start = places.stop
            yield from source(Task(self.request, self.seed, at, self.for_climb) for at in places)

    def draw(
        self, source: Source, seen: set[str], excluded: Container[str] = ()
    ) -> Iterator[Puzzle]:
        """Yield puzzles whose ids are new until `count` are made, adding each to `seen`.

        Raises RanOut, after those that were found, if there are no more.
        """
        reason, repeats, misses = "", 0, 0
        supply, by_answer = _Supply(self.request.cells), self.distinct == "solutions"
        for puzzle, rejected in self._candidates(source):
            self.rejected.update(rejected)
            if isinstance(puzzle, str):
                supply.note(None, rejected)
                self.rejected["out of attempts"] += 1
                reason, misses = puzzle, misses + 1
                if misses > min(self.made, MOST_MISSES - 1):
                    break
                continue
            answer, misses = answer_key(puzzle.solution), 0
            supply.note(answer if by_answer else puzzle.id, rejected)
            repeats = repeats + 1 if self._repeats(puzzle, seen, excluded) else 0
            if repeats:
                if repeats == MOST_REPEATS or supply.used_up(self.count - self.made):
                    what = f"answers for {self.request}" if by_answer else self.request
                    reason = f"ran out of new {what} puzzles"
                    reason += f": the last {repeats} candidates were all repeats"
                    break
            elif self.distinct == "grids" or answer not in self.variety.everywhere:
                yield self._accept(puzzle, seen)
            else:
                self.rejected["same answer"] += 1
                self.variety.hold(puzzle, answer)
                if not self.variety.may_wait(self.request.cells):
                    yield self._from_reserve(seen)
        while self.made < self.count and self.variety.waiting:
            yield self._from_reserve(seen)
        if self.made < self.count:
            self.ran_out = reason
            raise RanOut(reason, self.made, self.count)
