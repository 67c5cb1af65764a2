"""Holds `square` and `dominoes` to the solution and to the reference."""

import norigen
from tests.support.reference import Reference


def confirmed_stand_ins(puzzle):
    """The name of each stand-in of the simplest walk, once it has been checked."""
    reference, names = Reference(puzzle.grid), []
    board, steps = reference.board(), norigen.explain(puzzle, order="simplest")
    for step in steps:
        marks, args = (
            dict.fromkeys(step.shade, "#") | dict.fromkeys(step.dot, "+"),
            step.message.args,
        )
        assert all((puzzle.solution[r][c] == "#") == (m == "#") for (r, c), m in marks.items())
        if step.technique == "square":
            assert step.level == 4
            assert marks.items() <= reference.square(board, args["square"]).items()
            names.append(step.technique)
        if step.technique == "dominoes":
            (cell,) = args.get("cell", [None])
            ways, agreed = reference.dominoes(board, step.region, cell, step.others)
            assert step.level == 5 and sorted(ways) == sorted(step.ways)
            assert marks.items() <= agreed.items() and args["count"] == len(ways)
            names.append(step.technique)
        board |= marks
    assert ("." in board.values()) == (puzzle.level is None)
    assert puzzle.level in (None, max((step.level for step in steps), default=None))
    return names
