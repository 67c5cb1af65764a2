"""A lesson for each technique: a position from a real puzzle, and the step that it allows."""

from functools import cache
from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.grid import Grid
from norigen.logic.position import Position
from norigen.logic.step import Step
from norigen.logic.steps import step_of
from norigen.logic.techniques import with_patterns
from norigen.words.lessons import LESSONS, NAMES
from norigen.words.phrase import Message

# The regions and the marks of each.
POSITIONS = {
    "two-cells": ("AAABB/AACCC/AACDC/EECDC/EECCC", "...../...../...../...../....."),
    "two-left": ("AABBB/ACCCD/AAAAD/EEEAD/EEEAA", "....#/...+./...../...../....."),
    "already-two": ("ABBCD/ABCCD/ABDDD/AAAEE/AAEEE", "..+#./+..#+/...../...../....."),
    "beside-pair": ("ABBCC/ABCCD/EBEDD/EEEEE/EEEEE", "#..../#..../...../...../....."),
    "no-partner": ("ABBBC/ADDBC/AADEC/EEEEE/EEEEE", "...#./...+./.+#.#/...../....."),
    "only-partner": ("AABBB/AABCB/AACCD/AACDD/AEEEE", "...../..+#./..#+./..+../....+"),
    "one-way": ("ABBBB/AAABC/DDEEC/DEECC/CCCCC", "...../+.#../...../.+.+./....."),
    "corner": ("ABBCC/ADBBC/ADEBC/DDEEC/EEECC", "#..../...../...../...../....."),
    "inside": ("AABBB/CABBB/CAADD/EEDDD/EEDDD", "+##+./#++../#+#../+..+./....."),
    "elbow": ("AAABC/ADBBC/ADCCC/ADCCE/AEEEE", "...../...../...../...../....."),
    "neighbours-leave": ("ABBBC/ABBDC/AEEDC/CECDC/CCCCC", "#..../.+.../.#..+/..+../....."),
    "every-pair": ("ABBBB/AAABC/DDEEC/DEECC/CCCCC", "...../+..../...../.+.+./....."),
    "no-pair": ("ABBBB/ACCDE/AACDE/AEEDE/EEEEE", "...../.#.../.+.../#..../....."),
    "square": ("AAAAA/BCDDA/BCDEA/BCBEE/BBBEE", "...../...../...+./...../....."),
    "dominoes": ("AAAAA/ABBAA/BBCDD/EECCD/EEEED", "...../...../...+./...../....."),
    "other-mark": ("ABBBB/AAACD/EFACD/EFFCD/EFCCD", "...../...../...../.+.../....."),
    "both-marks": ("ABBAC/AAAAC/DDDAC/DEEEC/DCCCC", "+##+./.++../...../...../..+.."),
}


class Lesson(NamedTuple):
    name: Message
    text: Message
    board: Board  # before the step
    step: Step


@cache
def lesson_for(technique: str) -> Lesson:
    regions, marks = POSITIONS[technique]
    board = Board.from_marks(Grid(regions.split("/")), marks)
    position = Position.of(board)
    use = next(with_patterns().by_name[technique].find(position))
    return Lesson(NAMES[technique](), LESSONS[technique](), board, step_of(position, use))


def lessons() -> list[Lesson]:
    """All of them, easiest first."""
    return list(map(lesson_for, POSITIONS))
