"""One picture of a puzzle, its solution, a position or a rejected grid."""

from collections.abc import Sequence

from norigen.core.board import Board
from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.generator.proof import only_solution
from norigen.logic.hints import broken_hint
from norigen.render.geometry import Scene
from norigen.render.svg import to_svg
from norigen.sat.verdict import TIME_LIMIT, Verdict, judge

KINDS = ("svg", "png")
SMALLEST_CELL, LARGEST_CELL = 8, 400


def conflict_cells(verdict: Verdict) -> tuple[Cell, ...]:
    grid = verdict.grid
    return grid.frame.cells(sum(grid.masks[region] for region in verdict.conflict))


def scene_of(
    grid: Grid,
    solution: bool = False,
    marks: str | Sequence[str] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> tuple[Scene, Verdict | None]:
    """Given neither `solution` nor `marks`, the grid is judged, and its verdict returned too."""
    if solution and marks is not None:
        raise InputError("draw the solution or the marks, not both")
    if solution:
        return Scene(grid, grid.frame.rows(only_solution(grid, time_limit))), None
    if marks is not None:
        board = Board.from_marks(grid, marks)
        broken = broken_hint(board)
        return Scene(grid, board.marks, broken.cells if broken else (), "!"), None
    verdict = judge(grid, time_limit)
    if verdict.conflict:
        return Scene(grid, flagged=conflict_cells(verdict), flag="!"), verdict
    return Scene(grid, flagged=verdict.undecided), verdict


def to_picture(scene: Scene, kind: str, cell: int | None = None) -> bytes:
    if kind not in KINDS:
        raise unknown("kind of picture", kind, KINDS)
    if cell is None:
        cell = max(20, min(60, 1600 // max(scene.grid.width, scene.grid.height)))
    if not SMALLEST_CELL <= cell <= LARGEST_CELL:
        raise InputError(f"a cell is {SMALLEST_CELL} to {LARGEST_CELL} pixels, not {excerpt(cell)}")
    if kind == "svg":
        return to_svg(scene, cell).encode() + b"\n"
    from norigen.render.png import to_png

    return to_png(scene, cell)
