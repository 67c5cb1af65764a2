"""The page on which puzzles are played. It has no solver: it carries the steps found here."""

import hashlib
from collections.abc import Iterator, Sequence
from html import escape
from string import Template
from typing import Any

from norigen.core.board import FAULT_TEXT, Board
from norigen.core.errors import InputError
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.names import TECHNIQUES
from norigen.formats.puzzlink import PREFIX, write_url
from norigen.generator.proof import Proved
from norigen.logic.hints import STUCK_TEXT
from norigen.logic.steps import Step, steps_from
from norigen.render.assets import web_text
from norigen.render.geometry import Scene
from norigen.render.html import document, script_element
from norigen.render.svg import border_path
from norigen.render.walkthrough import rules_markup

_RANKS = {name: rank for rank, name in enumerate(TECHNIQUES)}


def progress_key(grid: Grid) -> str:
    """Saved progress is filed under this, so it must never change. Each orientation has its own."""
    return hashlib.sha256(write_url(grid).removeprefix(PREFIX).encode()).hexdigest()[:16]


def _with_premises(grid: Grid, solution: int) -> Iterator[tuple[Step, tuple[Cell, ...]]]:
    """Each step with the marked cells that it relies on.

    Where the ladder stalls, the walk goes on as if the player had found one more cell.
    """
    frame, known = grid.frame, 0
    while known != frame.full:
        for step in steps_from(Board(grid, known & solution, known & ~solution), solution):
            yield step, frame.cells(frame.mask(step.because) & known)
            known |= frame.mask(step.shade + step.dot)
        unknown = frame.full ^ known
        known |= unknown & -unknown


def puzzle_data(puzzle: Proved) -> dict[str, Any]:
    """Cells are numbered in reading order. Steps are listed simplest first."""
    grid, solution, _ = puzzle

    def numbers(cells: Sequence[Cell]) -> list[int]:
        return [row * grid.width + column for row, column in cells]

    steps = sorted(_with_premises(grid, solution), key=lambda each: _RANKS[each[0].technique])
    return {
        "key": progress_key(grid),
        "label": puzzle.label,
        "width": grid.width,
        "height": grid.height,
        "regions": [region for row in grid.regions for region in row],
        "borders": border_path(Scene(grid)),
        "solution": "".join(grid.frame.rows(solution)),
        "steps": [
            {
                "given": numbers(premises),
                "writes": numbers(step.shade + step.dot),
                "reason": step.reason,
                **({"chain": chain} if (chain := _chain(step)) else {}),
            }
            for step, premises in steps
        ],
    }


def _chain(step: Step) -> list[str]:
    lines = []
    for trial in step.trials:
        if trial.chain:
            lines += [*(link.text for link in trial.chain), trial.text]
    return lines


def player_document(
    title: str, aside: str, entry: str, data: dict[str, Any], below: str = ""
) -> str:
    """`aside` and `below` are markup; `entry` is the script that chooses what is played."""
    body = Template(web_text("player.html")).substitute(
        title=escape(title), aside=aside, below=below
    )
    script = script_element(entry, data | {"faults": FAULT_TEXT, "stuck": STUCK_TEXT})
    return document(title, body + script, "player.css", "board.css", "steps.css")


def to_page(puzzles: Sequence[Proved], title: str) -> str:
    if not puzzles:
        raise InputError("there are no puzzles to play")
    aside = f'<nav id="picker" aria-label="Puzzles"></nav><h2>Rules</h2>{rules_markup()}'
    return player_document(title, aside, "picker.js", {"puzzles": list(map(puzzle_data, puzzles))})
