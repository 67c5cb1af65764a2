"""A puzzle as a page carries it. A page has no solver, so that includes its steps."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.puzzlink import PREFIX, write_url
from norigen.logic.step import Case, Step, Trial
from norigen.render.board.geometry import Scene
from norigen.render.board.svg import border_path
from norigen.words.phrase import PHRASES, Message, Phrase
from norigen.words.voice import placeholders


def progress_key(grid: Grid) -> str:
    """Saved progress is filed under this, so it must never change. Each orientation has its own."""
    return hashlib.sha256(write_url(grid).removeprefix(PREFIX).encode()).hexdigest()[:16]


class _Packer:
    """Steps and messages with no words in them, and cells as their numbers in reading order."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def cells(self, cells: Iterable[Cell]) -> list[int]:
        return [row * self.grid.width + column for row, column in cells]

    def argument(self, value: Any) -> Any:
        match value:
            case Message():
                phrase = PHRASES[value.id]
                names = sorted(placeholders(phrase.plural or phrase.text))
                return {"id": value.id, "args": {n: self.argument(value.args[n]) for n in names}}
            case [Message(), *_]:
                return {"all": list(map(self.argument, value))}
            case [*cells]:
                return self.cells(cells)
            case {"regions": starts}:
                return {"regions": [self.grid.regions[row][column] for row, column in starts]}
            case {"any": cells}:
                return {"any": self.cells(cells)}
            case {"choices": choices}:
                return {"choices": list(map(self.cells, choices))}
        return value

    def branch(self, branch: Case | Trial, marked: Sequence[Cell]) -> dict[str, Any]:
        supposed: dict[str, list[int]]
        if isinstance(branch, Trial):
            supposed = {branch.mark: self.cells([branch.cell])}
        else:
            shade = (cell for cell in branch.shade if cell not in marked)
            supposed = {"shade": self.cells(shade), "forced": self.cells(branch.dot)}
        chain = [
            {
                "why": self.argument(e.message),
                "shade": self.cells(e.shade),
                "dot": self.cells(e.dot),
            }
            for e in branch.chain
        ]
        ending = {"fails": self.cells(branch.fails_at), "why": self.argument(branch.message)}
        return {**supposed, "chain": chain, **ending}

    def step(self, step: Step, premises: Sequence[Cell]) -> dict[str, Any]:
        branches: list[Case | Trial] = [*step.cases, *step.trials]
        fields = {
            "region": step.region,
            "others": step.others or None,
            "branches": [self.branch(each, premises) for each in branches] or None,
        }
        return {
            "given": self.cells(premises),
            "writes": self.cells(step.shade + step.dot),
            "why": self.argument(step.message),
            **{key: value for key, value in fields.items() if value is not None},
        }


def puzzle_data(
    puzzle: Puzzle,
    steps: Iterable[tuple[Step, Sequence[Cell]]],
    local: Iterable[tuple[Phrase, Cell, Sequence[Cell], Sequence[Cell]]],
) -> dict[str, Any]:
    """Each step of the walk comes with the marked cells that it relies on.

    A local step is a reason, the cell that it names, the cells it relies on and those it writes.
    """
    grid, packer = puzzle.grid, _Packer(puzzle.grid)
    rows = defaultdict(list)
    for phrase, cell, given, writes in local:
        rows[phrase.id].append([*packer.cells([cell]), packer.cells(given), packer.cells(writes)])
    chapter = str(puzzle.extra.get("set", ""))
    return {
        "key": progress_key(grid),
        "label": puzzle.label,
        "grade": puzzle.grade,
        "level": puzzle.level,
        **({} if not chapter or chapter.isdecimal() else {"set": chapter}),
        "width": grid.width,
        "height": grid.height,
        "regions": [region for row in grid.regions for region in row],
        "borders": border_path(Scene(grid)),
        "solution": "".join(puzzle.solution),
        "steps": [packer.step(*each) for each in steps],
        "local": rows,
    }
