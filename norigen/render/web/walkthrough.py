"""Steps with a picture and a sentence each."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from norigen.core.board import Board
from norigen.core.clock import check_time
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.logic.hints import STUCK_TEXT
from norigen.logic.step import Step, Trial
from norigen.logic.techniques import tiers
from norigen.render.board.geometry import Scene
from norigen.render.board.svg import to_svg
from norigen.render.rules import NOTES, RULES
from norigen.render.web.html import document

WHOLE_UP_TO = 12  # of a longer side, a picture shows only the part that its step concerns
PICTURE_PIXELS = 300


def _stretch(places: list[int], side: int) -> range:
    low, high = min(places) - 1, max(places) + 2
    length = side if side <= WHOLE_UP_TO else min(side, max(high - low, 9))
    start = max(0, min((low + high - length) // 2, side - length))
    return range(start, start + length)


def _window(grid: Grid, cells: Sequence[Cell]) -> tuple[range, range]:
    return _stretch([r for r, _ in cells], grid.height), _stretch([c for _, c in cells], grid.width)


def _svg(scene: Scene, description: str) -> str:
    return to_svg(scene, max(24, PICTURE_PIXELS // (len(scene.view[1]) + 1)), description)


def _trial(board: Board, trial: Trial, step: Step) -> str:
    tried = [trial.cell]
    board = board.after(tried, ()) if trial.mark == "shade" else board.after((), tried)
    for link in trial.chain:
        board = board.after(link.shade, link.dot)
        tried += link.shade + link.dot
    window = _window(board.grid, [*tried, *step.because])
    scene = Scene(board.grid, board.marks, trial.fails_at, "!", tried[:1], tried[1:], True, window)
    links = "".join(f"<li>{escape(link.text)}</li>" for link in trial.chain)
    picture = _svg(scene, "The board at the end of the trial")
    return f"<details><summary>{escape(trial.text)}</summary>{picture}<ol>{links}</ol></details>"


def illustrated(grid: Grid, steps: Iterable[Step]) -> Iterator[tuple[Step, str, Board]]:
    """Each step of a walk, its list item, and the board after it."""
    board = Board(grid)
    for number, step in enumerate(steps, 1):
        check_time("the steps were drawn")
        trials = "".join(_trial(board, trial, step) for trial in step.trials)
        board = board.after(step.shade, step.dot)
        written = step.shade + step.dot
        window = _window(grid, written + step.because)
        scene = Scene(
            grid, board.marks, lit=written, relied=step.because, rulers=True, window=window
        )
        picture = _svg(scene, f"The board after step {number}")
        name = f"Step {number}: {step.technique} <small>{tiers()[step.technique]}</small>"
        yield step, f"<li><h3>{name}</h3>{picture}<p>{escape(step.text)}</p>{trials}</li>\n", board


def rules_markup() -> str:
    return f"<ol>{''.join(f'<li>{escape(rule)}</li>' for rule in RULES)}</ol><p>{escape(NOTES)}</p>"


def to_walkthrough(grid: Grid, steps: Iterable[Step], title: str) -> str:
    items, board = [], Board(grid)
    for _, item, after in illustrated(grid, steps):
        items.append(item)
        board = after
    if board.open:
        end = f"<h2>Where the ladder stops</h2><p>{STUCK_TEXT}</p>"
    else:
        end, board = "<h2>The solution</h2>", Board(grid, board.shaded)
    body = (
        f"<main><h1>{escape(title)}</h1>{rules_markup()}"
        f"{_svg(Scene(grid, rulers=True), 'The puzzle')}"
        f"<h2>{len(items)} steps</h2><p>The cells that a step writes are ringed in amber, and those"
        " that it relies on are blue. A dot marks a cell that stays empty. A region is named after"
        f' its first cell.</p><ol class="steps">\n{"".join(items)}</ol>'
        f"{end}{_svg(Scene(grid, board.marks), 'The board at the end')}</main>"
    )
    return document(title, body, "steps.css")
