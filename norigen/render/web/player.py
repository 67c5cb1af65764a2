"""The page on which puzzles are played. It has no solver: it carries the steps that it is given."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from string import Template
from typing import Any

from norigen.core.errors import InputError
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.puzzlink import PREFIX, write_url
from norigen.logic.hints import STUCK_TEXT
from norigen.logic.step import Case, Step, Trial
from norigen.render.assets import web_text
from norigen.render.board.geometry import Scene
from norigen.render.board.svg import border_path
from norigen.render.web.html import document, script_element
from norigen.render.web.walkthrough import rules_markup
from norigen.words.phrase import Phrase
from norigen.words.reasons import FAULTS, REGION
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


def player_document(
    title: str, aside: str, entry: str, data: dict[str, Any], below: str = ""
) -> str:
    """`aside` and `below` are markup; `entry` is the script that chooses what is played."""
    body = Template(web_text("player.html")).substitute(
        title=escape(title), aside=aside, below=below
    )
    faults = {kind: phrase.text for kind, phrase in FAULTS.items()}
    script = script_element(entry, data | {"faults": faults, "stuck": STUCK_TEXT})
    return document(title, body + script, "player.css", "board.css", "steps.css")


def to_page(puzzles: Sequence[dict[str, Any]], title: str) -> str:
    """Each puzzle is given as its `puzzle_data`."""
    if not puzzles:
        raise InputError("there are no puzzles to play")
    aside = f'<nav id="picker" aria-label="Puzzles"></nav><h2>Rules</h2>{rules_markup()}'
    return player_document(title, aside, "picker.js", {"puzzles": puzzles})
