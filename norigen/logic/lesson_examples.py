"""A lesson for each technique, on a position from a real puzzle, and one puzzle worked through."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.grid import Grid
from norigen.logic.explaining import step_of
from norigen.logic.finders import FINDERS
from norigen.logic.position import Position
from norigen.logic.stand_ins import dominoes, squares
from norigen.logic.step import Step
from norigen.logic.trials import Trials
from norigen.logic.walks import steps_from
from norigen.words.lessons import LESSONS, NAMES, WHOLE_DOMINO
from norigen.words.phrase import Message

# Each example is a grid and its marks. It has only the marks that its step needs.
POSITIONS = {
    "two-cells": ["AAAAA/AAAAA/BBBBC/DEECC/DEECC ...../...../...../...../....."],
    "two-left": ["AAAAA/BCDDA/BCBDA/BCBEE/BBBEE ...../...../...+./...../....."],
    "already-two": ["AAABB/AABBB/CCCDD/CCEED/FFEED ..#../#..../...../...../....."],
    "beside-pair": ["AABBC/AABBC/DAAAA/DEEDA/DDDDA ...../...../...../.##../....."],
    "no-partner": [
        "AAAAA/BBCAD/BCCCD/EEEED/EEFFF ...../.#.../..#../...../.....",
        "AABCC/ADBCC/ADBEE/ADDEA/AAAAA ...../...../...../+..../.+...",
    ],
    "only-partner": ["AAAAA/BBCAD/BCCCD/EEEED/EEFFF ...../...../...../#+.../+...."],
    "one-way": ["AABCC/AABBC/DDECC/DDEEC/DFFFF ...../...../..#../...../....."],
    "corner": ["AAAAB/CCDBB/CCDDB/CEEFF/CCEFF #..../...../...../...../....."],
    "inside": ["AAAAA/BACDA/BCCDE/BFFDE/FFFDD #..../...../...../...../....."],
    "elbow": ["AAAAA/ABBCD/AABCD/EEDCD/EEDDD ...../...../...../...../....."],
    "neighbours-leave": ["AAABB/CDABB/CDDBE/CFFFE/CFEEE ...../#..../...../+..../....."],
    "every-pair": ["ABBBB/AACDB/EACDF/ECCDF/EECDF ...../...../...../...../...#."],
    "no-pair": ["AABBB/ACCBB/CCDDD/CEEFD/EEEFF ...#./...+./...../...../....."],
    "square": ["AAAAA/AABAA/CABBD/CCCCD/EEDDD ...../...../...../...#./....."],
    "dominoes": ["AAAAA/ABBAA/BBCDD/EECCD/EEEED ...../...../...+./...../....."],
    "other-mark": ["ABBBB/AAACB/AADCE/DDDCE/FFFCE ...../...../...../.+.+./....."],
    "both-marks": ["AABBB/CAABD/CCDDD/EEDFD/EEFFF #..../.+.../.#.../...../....."],
}
WORKED = "AAAAB/CADBB/CADBE/BABBE/BBBBB"
_FINDERS = FINDERS | {
    "no-pair": FINDERS["every-pair"],
    # A square may also shade a cell outside it, but its lesson is the dot within.
    "square": lambda position: (use for use in squares(position, position.open) if use.dot),
    "dominoes": lambda position: dominoes(Trials(position)),
    "other-mark": lambda position: Trials(position).other_mark(),
    "both-marks": lambda position: Trials(position).both_marks(),
}


class Example(NamedTuple):
    board: Board  # before the step
    step: Step


class Lesson(NamedTuple):
    name: Message
    text: Message
    examples: tuple[Example, ...]  # one for each form of the technique

    @property
    def board(self) -> Board:
        return self.examples[0].board

    @property
    def step(self) -> Step:
        return self.examples[0].step


class Stretch(NamedTuple):
    """Consecutive steps that only write dots, or that shade by the same technique."""

    steps: tuple[Step, ...]
    after: Board


def _around_both_halves(board: Board, half: Step) -> Step:
    """A walk takes a step for each half of a domino, but a person dots all around it at once."""
    frame = board.grid.frame
    dot = frame.cells(frame.beside(frame.mask(half.because)) & board.open)
    message = WHOLE_DOMINO(cells=half.because, shade=(), dot=dot)
    return replace(half, dot=dot, message=message)


def steps_on(board: Board, technique: str) -> Iterator[Step]:
    """Each use of a technique, as a lesson would show it."""
    position = Position.of(board)
    for use in _FINDERS[technique](position):
        if use.technique == technique:
            step = step_of(position.layout, use)
            yield _around_both_halves(board, step) if technique == "beside-pair" else step


@cache
def lesson_for(technique: str) -> Lesson:
    examples = []
    for regions, marks in map(str.split, POSITIONS[technique]):
        board = Board.from_marks(Grid(regions.split("/")), marks)
        examples.append(Example(board, next(steps_on(board, technique))))
    return Lesson(NAMES[technique](), LESSONS[technique](), tuple(examples))


def lessons() -> list[Lesson]:
    """Every lesson, easiest first."""
    return list(map(lesson_for, POSITIONS))


@cache
def worked_puzzle() -> tuple[Stretch, ...]:
    """The simplest walk of a small puzzle, as far as its last shaded cell."""
    board, stretches = Board(Grid(WORKED.split("/"))), []
    walk = steps_from(board, None, "simplest")
    for _, group in groupby(walk, lambda step: step.technique if step.shade else None):
        for step in (steps := tuple(group)):
            board = board.after(step.shade, step.dot)
        stretches.append(Stretch(steps, board))
        if board.solved:
            break
    return tuple(stretches)
