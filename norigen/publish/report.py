"""The report on a set, as text and as a page."""

import os
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from norigen.analysis.proof import Subject, grade_of
from norigen.core.errors import counted
from norigen.core.grid import Grid
from norigen.core.names import set_label
from norigen.core.puzzle import Puzzle, answer_key
from norigen.core.record import Record, write_url
from norigen.logic.techniques import TIER_OF
from norigen.logic.walks import effort_of_grid
from norigen.web.report import Card, to_report


class Measured(NamedTuple):
    place: int  # in the input, from 1
    puzzle: Puzzle
    effort: int  # 0 if the techniques cannot finish it


class Rejected(NamedTuple):
    place: int
    grid: Grid
    reason: str


class SetSummary(NamedTuple):
    name: str
    places: list[int]
    # How many puzzles have each size, level and style, and use each technique.
    sizes: Counter[str]
    levels: Counter[str]
    styles: Counter[str]
    techniques: dict[str, int]


def measure(found: Subject) -> tuple[Puzzle, int]:
    """The proved and graded puzzle, and its effort."""
    puzzle = grade_of(found)
    return puzzle, effort_of_grid(puzzle.grid, puzzle.grid.frame.read(puzzle.solution))


def _style(puzzle: Puzzle) -> str:
    fields = puzzle.other_fields()
    if "generator" not in fields:
        return "your own"
    controls = fields["controls"] if isinstance(fields.get("controls"), dict) else {}
    drawn = "motif" if "motif" in controls else "sketch" if "sketch" in fields else "natural"
    return str(fields.get("theme") or controls.get("style") or drawn)


def _summary(name: str, members: list[Measured]) -> SetSummary:
    puzzles = [each.puzzle for each in members]
    grids = sorted((each.grid for each in puzzles), key=lambda grid: grid.width * grid.height)
    used = Counter(technique for each in puzzles for technique in each.techniques)
    return SetSummary(
        name,
        [each.place for each in members],
        Counter(f"{grid.width}×{grid.height}" for grid in grids),
        Counter(sorted(str(each.level or "beyond") for each in puzzles)),
        Counter(map(_style, puzzles)),
        {technique: used[technique] for technique in TIER_OF if technique in used},
    )


@dataclass(frozen=True)
class Survey:
    puzzles: Sequence[Measured]
    rejected: Sequence[Rejected]

    def _grouped(self, key: Callable[[Puzzle], str]) -> dict[str, list[Measured]]:
        groups: dict[str, list[Measured]] = {}
        for each in self.puzzles:
            groups.setdefault(key(each.puzzle), []).append(each)
        return groups

    def _sharing(self, key: Callable[[Puzzle], str]) -> list[list[int]]:
        groups = self._grouped(key).values()
        return [[each.place for each in group] for group in groups if len(group) > 1]

    @cached_property
    def repeats(self) -> list[list[int]]:
        """The places of the puzzles that share each repeated answer, in any orientation."""
        return self._sharing(lambda puzzle: answer_key(puzzle.solution))

    @cached_property
    def same_grids(self) -> list[list[int]]:
        return self._sharing(lambda puzzle: puzzle.id)

    @property
    def answers(self) -> int:
        """How many different answers there are."""
        return len(self.puzzles) - sum(len(places) - 1 for places in self.repeats)

    @cached_property
    def falls(self) -> list[int]:
        """The places of the puzzles that take less effort than the one before."""
        return [
            now.place
            for before, now in pairwise(self.puzzles)
            if now.effort and (now.effort < before.effort or not before.effort)
        ]

    @cached_property
    def sets(self) -> list[SetSummary]:
        """A batch's sets, an archive's named puzzles, or else all the puzzles as one."""

        def name(puzzle: Puzzle) -> str:
            return set_label(puzzle.extra.get("name" if "date" in puzzle.extra else "set"))

        return [_summary(*group) for group in self._grouped(name).items()]

    def record(self) -> Record:
        return {
            "count": len(self.puzzles),
            "answers": self.answers,
            "repeats": self.repeats,
            "same_grids": self.same_grids,
            "falls": self.falls,
            "rejected": [
                {"place": place, "url": write_url(grid), "text": reason}
                for place, grid, reason in self.rejected
            ],
            "sets": [each._asdict() for each in self.sets],
        }


MOST_NAMED = 12  # in one line of text


def _some(items: Iterable[object]) -> str:
    texts = list(map(str, items))
    more = f" and {len(texts) - MOST_NAMED} more" * (len(texts) > MOST_NAMED)
    return ", ".join(texts[:MOST_NAMED]) + more


@dataclass(frozen=True)
class Report(Survey):
    """`text` is a few lines, `html` one offline page, and `record()` the figures as JSON."""

    title: str = "Your puzzles"
    folder: Path | None = None  # the batch or archive that holds exactly these puzzles

    def lines(self) -> Iterator[str]:
        yield f"{counted(len(self.puzzles), 'puzzle')}, with {counted(self.answers, 'answer')}"
        for each in self.sets:
            name = f"Set {each.name}" if each.name else "All"
            level = "levels" if len(each.levels) > 1 else "level"
            kinds = f"{_some(each.sizes)}; {level} {_some(each.levels)}; {_some(each.styles)}"
            yield f"{name}: {counted(len(each.places), 'puzzle')}; {kinds}"
        if efforts := [each.effort for each in self.puzzles if each.effort]:
            falls = f"falls at {_some(self.falls)}" if self.falls else "never falls"
            yield f"Effort is {min(efforts)} to {max(efforts)}, and {falls}"
        for what, groups in (("grid", self.same_grids), ("answer", self.repeats)):
            if groups:
                yield f"The same {what}: {_some('='.join(map(str, group)) for group in groups)}"
        for place, _, reason in self.rejected:
            yield f"Rejected: {place}, as {reason}"

    @property
    def text(self) -> str:
        return "\n".join(self.lines())

    def _command(self, each: Measured) -> str:
        """The command that replaces a puzzle, quoted for a shell."""
        if not self.folder:
            return ""
        extra, which = each.puzzle.extra, str(each.place)
        if "date" in extra:
            which = str(extra["date"]) + f"/{extra.get('name')}" * ("place" in extra)
        return shlex.join(["norigen", "replace", os.fspath(self.folder), which])

    @property
    def html(self) -> str:
        cards = [Card(*each, self._command(each)) for each in self.puzzles]
        return to_report(self.title, self.record(), cards)
