"""Grades and scores."""

from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

from norigen.core.frame import indices
from norigen.core.names import GRADES, Grade
from norigen.logic.bulk import Outcome, settle, settle_medium
from norigen.logic.layout import Layout
from norigen.logic.position import Position
from norigen.logic.survivors import Survivors
from norigen.logic.techniques import TIER_OF, Stage
from norigen.logic.walks import ladder_walk


class Stalls(NamedTuple):
    """Where solving from the blank grid gets stuck, as more and more techniques are allowed."""

    counting: Outcome
    plain: Outcome  # with the partner techniques
    easy: Outcome
    medium: Outcome
    at_easy: Survivors  # the surviving ways at these two stalls; copy them before any update
    at_medium: Survivors

    def left_open(self, grade: Grade) -> int:
        """How many cells the tier below a medium or hard grade leaves open."""
        return (self.easy if grade == "medium" else self.medium).open.bit_count()


@dataclass(frozen=True)
class Tally:
    """What one walk of the ladder shows about a grid."""

    grade: Grade
    score: int
    level: int | None
    techniques: dict[str, int]
    chains: tuple[int, ...]  # the length of each chain of a failing trial
    shaded: int  # what the walk had shaded when it ended

    @property
    def top_steps(self) -> int:
        """How many steps are of the grade's own tier."""
        return sum(n for name, n in self.techniques.items() if TIER_OF[name] == self.grade)


def stalls(layout: Layout) -> Stalls:
    full = layout.frame.full
    counting = settle(layout, 0, full, full, Stage.COUNTING)
    plain = settle(layout, 0, full, full, Stage.PARTNERS)
    easy = settle(layout, plain.shaded, plain.open, plain.open)
    easy = easy._replace(waves=plain.waves + easy.waves - 1)
    at_easy = Survivors(layout)
    listed = 0 if easy.failed else at_easy.update(easy.shaded, easy.open)
    at_medium = at_easy.copy()
    medium = settle_medium(layout, easy, at_medium, unseen=listed)
    return Stalls(counting, plain, easy, medium, at_easy, at_medium)


def bare_grade(layout: Layout, solution: int, ends: Stalls) -> tuple[Grade, int]:
    """The grade, and how many cells the techniques leave open.

    Neither depends on the order of steps, so any failing trial will do.
    """
    if not (open_ := ends.medium.open):
        return "medium" if ends.easy.open else "easy", 0
    before = 0
    while open_ != before:
        before = open_
        for cell in (1 << index for index in indices(before)):
            wrong = solution & ~open_ | cell & ~solution
            if cell & open_ and settle(layout, wrong, open_ ^ cell, cell).failed:
                open_ = settle(layout, solution & (~open_ | cell), open_ ^ cell, cell).open
    position = Position(layout, solution & ~open_, open_, solution)
    for _ in ladder_walk(position):
        pass
    return "beyond" if position.open else "hard", position.open.bit_count()


def left_below(layout: Layout, level: int, ends: Stalls) -> int:
    """How many cells stay open with only the techniques below `level`, which is at least 2."""
    end = {2: ends.plain, 3: ends.easy, 4: ends.easy, 5: ends.medium}[level]
    if level > 3 and end.open:
        stall, end = end, settle(layout, end.shaded, end.open, end.open, Stage.PATTERNS)
        if level == 5 and end.open != stall.open:
            end = settle_medium(layout, end, ends.at_medium.copy(), Stage.PATTERNS)
    return end.open.bit_count()


def level_of(layout: Layout, grade: Grade, ends: Stalls | None = None) -> int | None:
    """The lowest level whose techniques finish the grid. A pattern may make a trial needless."""
    if grade == "beyond":
        return None
    ends, level = ends or stalls(layout), 5 if grade == "hard" else 4
    while level > 1 and not left_below(layout, level, ends):
        level -= 1
    return level


def score(cells: int, grade: Grade, ends: Stalls, left_open: int = 0) -> int:
    """100 points a grade, and up to 99 for the work within it.

    Every term comes from bulk solving, which knows no reading order, so the score is
    the same in all eight orientations.
    """
    side = isqrt(cells)
    counting, plain, easy, medium = (end.open.bit_count() for end in ends[:4])
    if grade == "easy":
        depth = min(ends.easy.waves, 6 * side) * cells // (6 * side)
        work = 35 * counting + 35 * plain + 29 * depth
    elif grade == "medium":
        depth = min(ends.medium.medium_waves, side) * cells // side
        work = 80 * easy + 19 * depth
    elif grade == "hard":
        work = 80 * medium + 19 * easy
    else:
        work = 99 * left_open
    return 100 * GRADES.index(grade) + work // cells


def grading(layout: Layout, solution: int | None = None, ends: Stalls | None = None) -> Tally:
    """Replay the ladder on a grid that has exactly one solution."""
    ends = ends or stalls(layout)
    position = Position(layout, 0, layout.frame.full, solution, ends.at_easy)
    used, chains = dict.fromkeys(TIER_OF, 0), []
    for use in ladder_walk(position):
        used[use.technique] += 1
        if use.technique == "other-mark" and use.chains[0].links:
            chains.append(len(use.chains[0].links))
    techniques = {name: count for name, count in used.items() if count}
    grade: Grade = "beyond" if position.open else TIER_OF[list(techniques)[-1]]
    points = score(layout.frame.full.bit_count(), grade, ends, position.open.bit_count())
    return Tally(
        grade, points, level_of(layout, grade, ends), techniques, tuple(chains), position.shaded
    )
