"""Dealing a set onto worksheets that are equally hard, and laying out their key."""

from collections.abc import Sequence
from math import ceil

from norigen.book.pagination import (
    ANSWER_CELL,
    GAP,
    LARGE_PRINT_ANSWER_CELL,
    LARGE_PRINT_CELL,
    PENCIL_CELL,
    Body,
    Page,
)
from norigen.core.puzzle import Puzzle

SHEET_HEAD = 150  # roughly the height of a worksheet's title, name line and rules, in points
KEY_HEAD, GROUP_HEAD = 60, 24  # and that of the key's title, and of a sheet's heading in the key


def _effort(puzzle: Puzzle) -> int:
    return int(puzzle.extra["effort"])


def _hands(puzzles: Sequence[Puzzle], count: int) -> list[list[Puzzle]]:
    """Deal in rounds from the hardest down. The easiest hand so far gets each round's hardest."""
    hands: list[list[Puzzle]] = [[] for _ in range(count)]
    deck = sorted(puzzles, key=_effort, reverse=True)
    for start in range(0, len(deck), count):
        by_need = sorted(hands, key=lambda hand: sum(map(_effort, hand)))
        for hand, puzzle in zip(by_need, deck[start : start + count], strict=False):
            hand.append(puzzle)
    return [sorted(hand, key=lambda each: (each.level or 6, _effort(each))) for hand in hands]


def deal(
    body: Body, puzzles: Sequence[Puzzle], per_page: int | None, runs: Sequence[range]
) -> tuple[list[Puzzle], list[Page]]:
    """The puzzles in their new order, and the sheets. Each run is dealt onto sheets of its own.

    A sheet has room for six grids if their cells are large enough, or else for four.
    """
    body = body._replace(height=body.height - SHEET_HEAD * (1 + body.large_print))
    least = LARGE_PRINT_CELL if body.large_print else PENCIL_CELL
    dealt: list[Puzzle] = []
    sheets = []
    for run in runs:
        grids = [puzzles[at].grid for at in run]
        across = body.across(6, grids)
        roomy = len(run) > 4 and all(body.cell(grid, 6, across) >= least for grid in grids)
        most = per_page or (6 if roomy else 4)
        for hand in _hands(puzzles[run.start : run.stop], ceil(len(run) / most)):
            capacity = most if per_page or len(hand) > 4 else 4
            places = range(len(dealt), len(dealt) + len(hand))
            sheets.append(Page(places, capacity, body.across(capacity, grids)))
            dealt += hand
    return dealt, sheets


def key_pages(body: Body, puzzles: Sequence[Puzzle], sheets: Sequence[Page]) -> list[Page]:
    """Each page of the key has the answers of whole sheets, each in one row if that fits."""
    least = LARGE_PRINT_ANSWER_CELL if body.large_print else ANSWER_CELL
    most = max(len(sheet.places) for sheet in sheets)
    width, height = (
        max(getattr(each.grid, side) for each in puzzles) for side in ("width", "height")
    )

    def cell(across: int) -> float:
        return float(((body.width + GAP) / across - GAP - 4) / width)

    across = next((n for n in ((6, 3) if most > 4 else (4,)) if cell(n) >= least), 2)
    rows = ceil(most / across)
    row = min(cell(across), 1.5 * least) * height + body.caption + GAP
    count = max(1, int((body.height - KEY_HEAD) / (GROUP_HEAD + rows * row)))
    groups = (sheets[at : at + count] for at in range(0, len(sheets), count))
    return [
        Page(range(group[0].places.start, group[-1].places.stop), count * rows * across, across)
        for group in groups
    ]
