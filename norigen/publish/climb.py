"""Choosing the puzzles of a climb, so that size, level and effort never fall.

Each stage of the climb has a pool of candidates. The efforts of neighbouring stages overlap, so a
cut between each two decides which of them serves which efforts. The pools grow until the candidates
between the cuts are enough, and have no large gap. Then the puzzles are picked from those.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from norigen.analysis.proof import effort_of, with_level
from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle, noted_effort
from norigen.publish.candidates import Source
from norigen.publish.series import RanOut, Series, Variety
from norigen.settings.climb import SMOOTH_COUNT, Climbing
from norigen.settings.request import Request

LARGEST_PERCENT, LARGEST_POINTS = 20, 4  # a gentle step raises the effort by at most one of these
# A climb stops this far up its last stage's efforts, which leaves room to add to the top. It
# starts this far up its first stage's, since the few candidates below that lie far apart.
TOP_SHARE, BOTTOM_SHARE = 0.65, 0.1
FIRST_POOL, MORE = 4, 4  # the fewest candidates of a stage, and that a pool grows by
MOST_CANDIDATES = 2000  # plus ten for each puzzle, before giving up


class Rung(NamedTuple):
    """A puzzle's position on a climb. None of the three may fall."""

    effort: int
    cells: int
    level: int

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Rung":
        grid, effort = puzzle.grid, puzzle.extra.get("effort")
        if type(effort) is not int or "climb" not in puzzle.extra:
            effort = effort_of(puzzle)
        return cls(effort, grid.width * grid.height, with_level(puzzle).level or 0)

    def reaches(self, other: "Rung") -> bool:
        return all(mine <= theirs for mine, theirs in zip(self, other, strict=True))


def _highest_after(effort: int) -> int:
    return max(effort * (100 + LARGEST_PERCENT) // 100, effort + LARGEST_POINTS)


def _is_gentle(effort: int, following: int) -> bool:
    return following <= _highest_after(effort)


def _evenly(items: Sequence[int], count: int) -> list[int]:
    """So many of the items, from the middles of equal parts."""
    return [items[(2 * part + 1) * len(items) // (2 * count)] for part in range(count)]


def _cut(lower: list[int], upper: list[int]) -> int:
    """The effort at which two sorted pools lose the same share of their candidates."""

    def larger_loss(effort: int) -> float:
        lost_above = 1 - bisect_right(lower, effort) / len(lower)
        return max(lost_above, bisect_left(upper, effort) / len(upper))

    return min(sorted({*lower, *upper}), key=larger_loss)


@dataclass(eq=False)
class _Stage(Series):
    """The candidates of one size and level."""

    for_climb = True
    pool: list[Puzzle] = field(default_factory=list)  # by rising effort
    usable: list[Puzzle] = field(default_factory=list)  # those between the stage's two cuts


def _cut_pools(stages: list[_Stage], floor: int) -> None:
    """Choose each stage's usable candidates. None has an effort below `floor`."""
    pools = (map(noted_effort, stage.pool) for stage in stages)
    efforts = [[effort for effort in pool if effort >= floor] or [floor] for pool in pools]
    cuts = [floor or efforts[0][int(BOTTOM_SHARE * len(efforts[0]))]]
    for lower, upper in pairwise(efforts):
        cuts.append(max(cuts[-1], _cut(lower, upper)))
    above = efforts[-1][bisect_left(efforts[-1], cuts[-1]) :] or cuts[-1:]
    cuts.append(above[int(TOP_SHARE * len(above))])
    for stage, (low, high) in zip(stages, pairwise(cuts), strict=True):
        stage.usable = [each for each in stage.pool if low <= noted_effort(each) <= high]


def _by_level(stages: list[_Stage]) -> list[list[_Stage]]:
    return [list(group) for _, group in groupby(stages, lambda stage: stage.request.level)]


def _thinned(stages: list[_Stage], count: int) -> list[_Stage]:
    """So many stages, with the last and then the first among them, spread over the levels."""
    if count == 1:
        return stages[-1:]
    levels = _by_level(stages)
    spots = [at * (len(levels) - 1e-9) / (count - 1) for at in range(count)]
    picks = (levels[int(spot)][int(spot % 1 * len(levels[int(spot)]))] for spot in spots)
    return list(dict.fromkeys(picks))


@dataclass(eq=False)
class Climb(Series):
    request: Climbing
    # If the climb joins puzzles that it keeps: those, with None for each that is to be made.
    slots: list[Puzzle | None] = field(default_factory=list)

    def draw(
        self, source: Source, seen: set[str], excluded: Container[str] = ()
    ) -> Iterator[Puzzle]:
        """Yield the new puzzles in the order of their slots."""
        slots = self.slots = self.slots or [None] * self.count
        self._smooth = len(slots) >= SMOOTH_COUNT
        self._stages: dict[str, _Stage] = {}
        # These are copies, as candidates that are not chosen must not count against other sets.
        self._drawing = source, set(seen), excluded
        self._answers = Counter(self.variety.everywhere)
        for at in range(len(slots)):
            if slots[at] is None:
                below, above = slots[at - 1] if at else None, next(filter(None, slots[at:]), None)
                new = [self._between(below, above)] if above else self._up(below, len(slots) - at)
                slots[at : at + len(new)] = new
                yield from (self._accept(each, seen) for each in new)
        for stage in self._stages.values():
            self.rejected.update(stage.rejected + Counter({"not needed": stage.made}))
        self.rejected["not needed"] -= self.made

    def _stage(self, request: Request) -> _Stage:
        new = _Stage(request, self.seed, 0, self.start, self.distinct, Variety((), self._answers))
        return self._stages.setdefault(str(request), new)

    def _grow(self, stages: Sequence[_Stage], more: int, problem: str) -> None:
        """Make so many more candidates in each stage, or else give up with `problem`."""
        drawn = sum(stage.made for stage in self._stages.values())
        if drawn > MOST_CANDIDATES + 10 * self.count:
            raise UnmetError(f"{problem} among {drawn:,} candidates; loosen the controls")
        if all(stage.ran_out for stage in stages):
            raise UnmetError(f"{problem}: {stages[0].ran_out}")
        for stage in (stage for stage in stages if not stage.ran_out):
            stage.count += more
            with suppress(RanOut):
                stage.pool.extend(stage.draw(*self._drawing))
            stage.pool.sort(key=noted_effort)

    def _between(self, below: Puzzle | None, above: Puzzle) -> Puzzle:
        """A puzzle for a slot below `above`. Both steps are gentle, if one slot allows that."""
        low, high = Rung.of(below).effort if below else 0, Rung.of(above).effort
        gentle = self._smooth and (not below or _is_gentle(_highest_after(low), high))
        ends = map(self.request.request_for, (below, above)) if below else self.request.stages[:1]
        stages = [self._stage(each) for each in ends if each]
        while stages:
            for puzzle in (each for stage in stages for each in reversed(stage.pool)):
                effort = noted_effort(puzzle)
                both_gentle = _is_gentle(low or effort, effort) and _is_gentle(effort, high)
                if (
                    low <= effort <= high
                    and (both_gentle or not gentle)
                    and puzzle not in self.slots
                ):
                    return puzzle
            self._grow(stages, MORE, f"found no puzzle with an effort from {low} to {high}")
        raise UnmetError("its neighbours are not part of the climb")

    def _up(self, below: Puzzle | None, count: int) -> list[Puzzle]:
        """The puzzles from above `below`, or else from the first stage, to the top."""
        floor = Rung.of(below) if below else Rung(0, 0, 0)
        stages = [
            self._stage(each)
            for each in self.request.stages
            if each.cells >= floor.cells and each.top_level >= floor.level
        ]
        if not stages:
            raise UnmetError("its last puzzle is already past the top of the climb")
        if count < 2 * len(stages):  # too few to visit each, so the first and last matter most
            stages = _thinned(stages, max(count // 2, min(count, 5)))
        levels = _by_level(stages)
        shares = [(count + at) // len(levels) for at in reversed(range(len(levels)))]
        # A top-up takes the easier half of its candidates, to leave room for the next one.
        tops_up = below and len(stages) == 1
        for group, share in zip(levels, shares, strict=True):
            wanted = 2 * share + 8 if tops_up else share
            self._grow(group, max(FIRST_POOL, ceil(wanted / len(group))), "")
        while self._mend(stages, shares, floor.effort):
            pass
        chain = [puzzle for stage in stages for puzzle in stage.usable]
        return chain[:count] if tops_up else self._picked(chain, shares, floor.effort)

    def _mend(self, stages: list[_Stage], shares: list[int], floor: int) -> bool:
        """Make more candidates where the climb lacks some. Returns whether it lacked any."""
        _cut_pools(stages, floor)
        lacks = False
        for group, share in zip(_by_level(stages), shares, strict=True):
            if (missing := share - sum(len(stage.usable) for stage in group)) > 0:
                lacks = True
                problem = f"found too few puzzles for level {group[0].request.level} of the climb"
                self._grow(group, ceil(missing / len(group)) + 1, problem)
        for stage in (stages[0], stages[-1]):
            if not lacks and not stage.usable:
                lacks = True
                self._grow([stage], MORE, f"found no {stage.request} puzzle that fits the climb")
        steps = [(floor, 0)] if floor else []
        steps += [
            (noted_effort(each), at) for at, stage in enumerate(stages) for each in stage.usable
        ]
        for (low, lower), (high, upper) in pairwise(steps if self._smooth and not lacks else ()):
            if not _is_gentle(low, high):
                lacks = True
                problem = f"found no puzzle with an effort from {low} to {high}"
                self._grow(stages[lower : upper + 1], MORE, problem)
        return lacks

    def _picked(self, chain: list[Puzzle], shares: list[int], floor: int) -> list[Puzzle]:
        """Those that keep every step gentle, and then others evenly, up to each level's share."""
        efforts, last = list(map(noted_effort, chain)), len(chain) - 1
        chosen = {last} if floor else {0, last}
        if self._smooth:
            needed, at = set(chosen), 0
            while at < last:
                needed.add(at)
                at = max(n for n in range(at + 1, last + 1) if _is_gentle(efforts[at], efforts[n]))
            # A small top-up over a long way cannot be gentle.
            chosen = needed if len(needed) <= sum(shares) else chosen
        places = [list(group) for _, group in groupby(range(last + 1), lambda n: chain[n].level)]
        counts = [len(chosen.intersection(group)) for group in places]
        extra = [0] * len(places)
        for _ in range(sum(shares) - len(chosen)):
            extra[max(range(len(places)), key=lambda n: shares[n] - counts[n] - extra[n])] += 1
        for group, more in zip(places, extra, strict=True):
            chosen.update(_evenly([n for n in group if n not in chosen], more))
        return [chain[n] for n in sorted(chosen)]
