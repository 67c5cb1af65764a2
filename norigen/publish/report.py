"""A set of grids as a whole: its climb, its repeats and its rejects."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from norigen.analysis.proof import Subject, effort_of, grade_of
from norigen.core.errors import counted
from norigen.core.grid import Grid
from norigen.core.names import set_label
from norigen.core.puzzle import Puzzle, answer_key
from norigen.core.record import Record, write_url
from norigen.logic.techniques import TIER_OF
from norigen.web.report import Measured, to_page

MOST_NAMED = 12  # in one line of text


def measure(found: Subject) -> tuple[Puzzle, int]:
    """The proved and graded puzzle, and its effort."""
    puzzle = grade_of(found)
    return puzzle, effort_of(puzzle)


def _set_of(puzzle: Puzzle) -> str:
    """A batch's set or an archive's named puzzle. Any other puzzles make one set with no name."""
    return set_label(puzzle.extra.get("name" if "date" in puzzle.extra else "set"))


def _style(puzzle: Puzzle) -> str:
    fields = puzzle.other_fields()
    if "generator" not in fields:
        return "your own"
    controls = fields["controls"] if isinstance(fields.get("controls"), dict) else {}
    drawn = "motif" if "motif" in controls else "sketch" if "sketch" in fields else "natural"
    return str(fields.get("theme") or controls.get("style") or drawn)


def _summary(name: str, members: dict[int, Puzzle]) -> Record:
    """How many puzzles of a set have each size, level and style, and use each technique."""
    puzzles = members.values()
    grids = sorted((each.grid for each in puzzles), key=lambda grid: grid.width * grid.height)
    used = Counter(technique for each in puzzles for technique in each.techniques)
    return {
        "name": name,
        "places": list(members),
        "sizes": Counter(f"{grid.width}×{grid.height}" for grid in grids),
        "levels": Counter(sorted(str(each.level or "beyond") for each in puzzles)),
        "styles": Counter(map(_style, puzzles)),
        "techniques": {technique: used[technique] for technique in TIER_OF if technique in used},
    }


def _some(items: Iterable[object]) -> str:
    texts = list(map(str, items))
    more = f" and {len(texts) - MOST_NAMED} more" * (len(texts) > MOST_NAMED)
    return ", ".join(texts[:MOST_NAMED]) + more


@dataclass(frozen=True)
class Report:
    """`text` is a few lines, `html` one offline page, and `record()` the figures as JSON."""

    puzzles: Sequence[Measured]
    rejected: Sequence[tuple[int, Grid, str]]  # each one's place, grid and reason
    title: str = "Your puzzles"
    folder: Path | None = None  # the batch or archive that holds exactly these puzzles

    def _grouped(self, key: Callable[[Puzzle], str]) -> dict[str, dict[int, Puzzle]]:
        groups: dict[str, dict[int, Puzzle]] = {}
        for place, puzzle, _ in self.puzzles:
            groups.setdefault(key(puzzle), {})[place] = puzzle
        return groups

    def record(self) -> Record:
        answers = self._grouped(lambda puzzle: answer_key(puzzle.solution)).values()
        grids = self._grouped(lambda puzzle: puzzle.id).values()
        return {
            "count": len(self.puzzles),
            "answers": len(answers),
            "repeats": [list(places) for places in answers if len(places) > 1],
            "same_grids": [list(places) for places in grids if len(places) > 1],
            "falls": [
                now.place
                for before, now in pairwise(self.puzzles)
                if now.effort and (now.effort < before.effort or not before.effort)
            ],
            "rejected": [
                {"place": place, "url": write_url(grid), "text": reason}
                for place, grid, reason in self.rejected
            ],
            "sets": [_summary(*group) for group in self._grouped(_set_of).items()],
        }

    def lines(self) -> Iterator[str]:
        found = self.record()
        yield f"{counted(found['count'], 'puzzle')}, with {counted(found['answers'], 'answer')}"
        for each in found["sets"]:
            name = f"Set {each['name']}" if each["name"] else "All"
            level = "levels" if len(each["levels"]) > 1 else "level"
            sizes, levels, styles = (_some(each[key]) for key in ("sizes", "levels", "styles"))
            count = counted(len(each["places"]), "puzzle")
            yield f"{name}: {count}; {sizes}; {level} {levels}; {styles}"
        if efforts := [each.effort for each in self.puzzles if each.effort]:
            falls = f"falls at {_some(found['falls'])}" if found["falls"] else "never falls"
            yield f"Effort is {min(efforts)} to {max(efforts)}, and {falls}"
        for what, groups in (("grid", found["same_grids"]), ("answer", found["repeats"])):
            if groups:
                yield f"The same {what}: {_some('='.join(map(str, group)) for group in groups)}"
        for place, _, reason in self.rejected:
            yield f"Rejected: {place}, as {reason}"

    @property
    def text(self) -> str:
        return "\n".join(self.lines())

    @property
    def html(self) -> str:
        return to_page(self.puzzles, self.record(), self.title, self.folder)
