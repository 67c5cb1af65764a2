"""Choosing among candidates so that the answers of a set vary."""

import heapq
from collections import Counter
from collections.abc import Sequence

from norigen.core.puzzle import Puzzle

# A set waits long for a new answer until it has this many: on a grid of so many cells or more.
PROMISED = {36: 365, 25: 40}
# It waits for this many candidates, and this many more for each answer that it has, up to a limit.
LEAST_WAIT, WAIT_PER_ANSWER, LONGEST_WAIT = 12, 6, 400
# After that, it may pass over this many candidates for each puzzle, which bounds the extra time.
SPARE_CANDIDATES = 1.3
MOST_WAITING = 2000  # candidates that are kept in reserve

Wear = tuple[int, int, int]  # an answer's uses in this set and in all, and when it was last used


class Variety:
    """The answers of one set, and the candidates that wait because their answers are used."""

    def __init__(self, cells: int, everywhere: Counter[str], own: Sequence[str] = ()) -> None:
        """`everywhere` counts the answers of all sets of a batch, `own` among them."""
        self.everywhere, self.own = everywhere, Counter(own)
        self.waiting: set[str] = set()  # the ids of the candidates in reserve
        self._promised = next((n for least, n in PROMISED.items() if cells >= least), 0)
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

    def may_wait(self) -> bool:
        """Whether to try another candidate before taking one from the reserve."""
        stage = 2 if self._least_wear()[0] else 1
        if self._failed_waits < stage and len(self.own) < self._promised:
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
