"""Worksheets as data for a design. `sheets.typ` describes it."""

from collections.abc import Iterator, Sequence

from norigen.book.boards import Data, board_data
from norigen.book.pagination import LARGE_PRINT_CELL, PENCIL_CELL, Body, Page
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene
from norigen.draw.lesson_figures import EXAMPLE, EXAMPLE_SOLUTION
from norigen.words import printing
from norigen.words.voice import Voice

HEAD_HEIGHT = 150  # about what the title, the name line and the rules take from the grids


def sheet_pages(
    body: Body, puzzles: Sequence[Puzzle], per_page: int | None, runs: Sequence[range]
) -> Iterator[Page]:
    """Six to a page where a pencil has room, or else four. Each of `runs` begins a page."""
    body = body._replace(height=body.height - HEAD_HEIGHT * (1 + body.large_print))
    least = LARGE_PRINT_CELL if body.large_print else PENCIL_CELL
    for left in runs:
        while left:
            for capacity in (per_page,) if per_page else (6, 4):
                grids = [puzzles[at].grid for at in left[:capacity]]
                across = body.across(capacity, grids)
                if len(grids) > 4 and all(body.cell(g, capacity, across) >= least for g in grids):
                    break
            yield Page(left[:capacity], capacity, across)
            left = left[capacity:]


def sheet_head(voice: Voice) -> Data:
    return {
        "blanks": [voice(printing.SHEET_NAME()), voice(printing.SHEET_DATE())],
        "rules": [voice(rule()) for rule in printing.SHEET_RULES],
        "example": board_data(Scene(EXAMPLE, EXAMPLE_SOLUTION)),
        "caption": voice(printing.SHEET_EXAMPLE()),
    }
