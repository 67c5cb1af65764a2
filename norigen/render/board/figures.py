"""A step as pictures and words, for a page or a book to lay out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.logic.step import Case, Step, Trial
from norigen.render.board.geometry import Ghost, Scene
from norigen.words import pages, reasons
from norigen.words.voice import ENGLISH, Voice

SUPPOSED = "?"
WHOLE_UP_TO = 12  # of a longer side, a step's picture shows only the part that it concerns
LEAST_SHOWN, LEAST_SHOWN_OF_CASE = 9, 5
NOT_WORTH_CUTTING = 2  # rows or columns
MOST_CASES = 4  # that get a picture
MOST_ALIKE = 12  # that are named


class Figure(NamedTuple):
    """A picture and its words, which read in the order `opening`, `lines`, `caption`."""

    scene: Scene
    description: str  # for those who cannot see it
    caption: str
    opening: str = ""
    lines: tuple[str, ...] = ()  # numbered from 1, as the ghosts are


def _stretch(places: list[int], side: int, least: int) -> range:
    low, high = min(places) - 1, max(places) + 2
    length = max(high - low, least)
    if length >= side - NOT_WORTH_CUTTING:
        return range(side)
    start = max(0, min((low + high - length) // 2, side - length))
    return range(start, start + length)


def _window(grid: Grid, cells: Sequence[Cell], close: bool) -> tuple[range, range]:
    def along(axis: int, side: int) -> range:
        least = LEAST_SHOWN_OF_CASE if close else side if side <= WHOLE_UP_TO else LEAST_SHOWN
        return _stretch([cell[axis] for cell in cells], side, least)

    return along(0, grid.height), along(1, grid.width)


def _cells_of(grid: Grid, regions: Iterable[int | None]) -> tuple[Cell, ...]:
    return grid.frame.cells(sum(grid.masks[each] for each in set(regions) if each is not None))


def _marked(board: Board, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    frame = board.grid.frame
    return frame.cells(frame.mask(cells) & ~board.open)


def step_scene(board: Board, step: Step) -> Scene:
    """The board after `step`, which was taken from `board`."""
    grid, written = board.grid, step.shade + step.dot
    tinted, hatched = _cells_of(grid, [step.region]), _cells_of(grid, step.others)
    return Scene(
        grid,
        board.after(step.shade, step.dot).marks,
        lit=written,
        relied=_marked(board, step.because),
        tinted=tinted,
        hatched=hatched,
        rulers=True,
        window=_window(grid, written + step.because + tinted + hatched, close=False),
    )


def _supposed(board: Board, branch: Case | Trial) -> list[Ghost]:
    if isinstance(branch, Trial):
        return [Ghost(branch.cell, branch.mark == "shade", SUPPOSED)]
    already = _marked(board, branch.shade)
    return [Ghost(cell, True, SUPPOSED) for cell in branch.shade if cell not in already]


def branch_scene(board: Board, step: Step, branch: Case | Trial) -> Scene:
    """One of a step's cases or trials, in ghosts on the board before the step."""
    grid, ghosts = board.grid, _supposed(board, branch)
    if isinstance(branch, Case):
        ghosts += [Ghost(cell, False) for cell in branch.dot]
    for number, link in enumerate(branch.chain, 1):
        ghosts += [Ghost(cell, cell in link.shade, str(number)) for cell in link.shade + link.dot]
    tinted, hatched = _cells_of(grid, [step.region]), _cells_of(grid, step.others)
    named = _cells_of(grid, (n for link in branch.chain for n in (link.region, *link.others)))
    concerned = [
        *(ghost.cell for ghost in ghosts),
        *(cell for link in branch.chain for cell in link.because),
        *branch.fails_at,
        *_cells_of(grid, (grid.regions[r][c] for r, c in branch.fails_at[:1])),
        *tinted,
        *hatched,
        *named,
    ]
    return Scene(
        grid,
        board.marks,
        tinted=tinted,
        hatched=hatched,
        ghosts=ghosts,
        failing=branch.fails_at,
        rulers=True,
        window=_window(grid, concerned, close=True),
    )


def sentence(step: Step, voice: Voice = ENGLISH) -> str:
    return voice.step(step.message) if step.message else step.text


def _alike(board: Board, case: Case, voice: Voice) -> str:
    already = _marked(board, case.shade)
    named = [[cell for cell in way if cell not in already] for way in case.alike[:MOST_ALIKE]]
    more = len(case.alike) - len(named)
    phrase = pages.ALIKE_AND_MORE if more else pages.ALIKE
    return voice(phrase(choices={"choices": named}, count=more))


def _branch_figure(board: Board, step: Step, branch: Case | Trial, voice: Voice) -> Figure:
    supposed = _supposed(board, branch)
    caption = voice(branch.message) if branch.message else branch.text
    if isinstance(branch, Case) and branch.alike:
        # The case's own words are about its whole group, and the picture is of one choice.
        choice = {"choices": [[ghost.cell for ghost in supposed]]}
        clause = reasons.CASE(choices=choice, ending=branch.message.args["text"].args["ending"])
        caption = f"{voice(reasons.SENTENCE(text=clause))} {_alike(board, branch, voice)}"
    phrase = pages.SUPPOSE_SHADED if supposed[0].shaded else pages.SUPPOSE_DOT
    opening = voice(phrase(cells=[ghost.cell for ghost in supposed])) if branch.chain else ""
    lines = tuple(sentence(link, voice) for link in branch.chain)
    scene = branch_scene(board, step, branch)
    return Figure(scene, voice(pages.SUPPOSING()), caption, opening, lines)


def figures_of(board: Board, step: Step, voice: Voice = ENGLISH) -> list[Figure]:
    """The step that is taken from `board`, and then its cases and trials."""
    branches: list[Case | Trial] = [*step.cases[:MOST_CASES], *step.trials]
    whole = Figure(step_scene(board, step), voice(pages.AFTER()), sentence(step, voice))
    return [whole, *(_branch_figure(board, step, branch, voice) for branch in branches)]
