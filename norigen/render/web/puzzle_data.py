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
from norigen.words.phrase import Phrase
from norigen.words.reasons import REGION
from norigen.words.voice import ENGLISH


def progress_key(grid: Grid) -> str:
    """Saved progress is filed under this, so it must never change. Each orientation has its own."""
    return hashlib.sha256(write_url(grid).removeprefix(PREFIX).encode()).hexdigest()[:16]


def _template(phrase: Phrase) -> str:
    """A local step's reason. The script fills in its cell, and the others that it relies on."""
    region = REGION(cells="{cell}")
    return ENGLISH(phrase(region=region, cell="{cell}", partner="{others}", cells="{others}"))


def puzzle_data(
    puzzle: Puzzle,
    steps: Iterable[tuple[Step, Sequence[Cell]]],
    local: Iterable[tuple[Phrase, Cell, Sequence[Cell], Sequence[Cell]]],
) -> dict[str, Any]:
    """Each step of the walk comes with the marked cells that it relies on.

    A local step is a reason, the cell that it names, the cells it relies on and those it writes.
    """
    grid = puzzle.grid

    def numbers(cells: Sequence[Cell]) -> list[int]:
        return [row * grid.width + column for row, column in cells]

    rows = defaultdict(list)
    for phrase, cell, given, writes in local:
        rows[phrase].append([*numbers([cell]), numbers(given), numbers(writes)])
    return {
        "key": progress_key(grid),
        "label": puzzle.label,
        "level": puzzle.level,
        "width": grid.width,
        "height": grid.height,
        "regions": [region for row in grid.regions for region in row],
        "borders": border_path(Scene(grid)),
        "solution": "".join(puzzle.solution),
        "steps": [
            {
                "given": numbers(premises),
                "writes": numbers(step.shade + step.dot),
                "reason": step.reason,
                **({"chain": chain} if (chain := _chain(step)) else {}),
            }
            for step, premises in steps
        ],
        "local": {_template(phrase): each for phrase, each in rows.items()},
    }


def _chain(step: Step) -> list[str]:
    lines = []
    supposed: list[Trial | Case] = [*step.trials, *step.cases]
    for each in supposed:
        if each.chain:
            lines += [*(link.text for link in each.chain), each.text]
    return lines
