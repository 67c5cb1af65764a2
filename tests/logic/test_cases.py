"""Every case of every step, replayed on a plain board that holds only the marks it may use."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings

import norigen
from norigen.core.board import Board
from norigen.formats.records import step_record
from norigen.logic.step import Case
from norigen.logic.walks import ORDERS, steps_from
from norigen.words.voice import Voice
from tests.support.grids import HARD, puzzles

# What each ending says is wrong. The rest say that every choice of a region fails.
FAULTS = {
    "too-long": ("ends.joined", "ends.any-joined"),
    "too-many": ("ends.too-many", "ends.any-count"),
    "too-few": ("ends.one-left", "ends.none-left", "ends.any-count"),
    "alone": ("ends.alone", "ends.last", "ends.any-alone"),
}
SPLITS = ("ends.no-way", "ends.no-way-at-all", "ends.no-room", "ends.any-region")


class Replay:
    """A board is a table from each marked cell to `#` or `+`."""

    def __init__(self, grid):
        self.grid, self.seen = grid, Counter()
        self.regions = [grid.frame.cells(mask) for mask in grid.masks]

    def around(self, cell):
        r, c = cell
        near = [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]
        return [(r, c) for r, c in near if 0 <= r < self.grid.height and 0 <= c < self.grid.width]

    def written(self, board, shade, dot):
        assert board.keys().isdisjoint([*shade, *dot])
        return board | dict.fromkeys(shade, "#") | dict.fromkeys(dot, "+")

    def faults(self, board):
        marked = ([cell for cell in board if board[cell] == mark] for mark in "#+")
        return list(Board(self.grid).after(*marked).faults())

    def choices(self, board, region):
        cells = self.regions[region]
        shaded = {cell for cell in cells if board.get(cell) == "#"}
        live = [cell for cell in cells if board.get(cell) != "+"]
        return [pair for pair in combinations(live, 2) if shaded <= set(pair)]

    def step(self, whole, step):
        board = {cell: whole[cell] for cell in step.because if cell in whole}
        if step.cases:
            against = [
                pair
                for pair in self.choices(board, step.region)
                if not set(step.shade) <= set(pair) or set(step.dot) & set(pair)
            ]
            self.cases(board, step.region, step.cases, against)
        for trial in step.trials:
            marks = ([trial.cell], []) if trial.mark == "shade" else ([], [trial.cell])
            end = self.supposed(self.written(board, *marks), trial)
            assert trial.fails_at or self.written({}, step.shade, step.dot).items() <= end.items()
        if step.level == 1:  # the other mark, on any cell that it writes, breaks a rule
            for cell in step.shade:
                assert self.faults(board | {cell: "+"})
            for cell in step.dot:
                assert self.faults(board | {cell: "#"})
        assert step.cases or step.technique not in ("one-way", "every-pair", "no-pair")
        return self.written(whole, step.shade, step.dot)

    def cases(self, board, region, cases, expected):
        every = [each for case in cases for each in (case, *case.more)]
        assert sorted(case.shade for case in every) == expected
        for case in cases:
            assert case.alike == tuple(each.shade for each in case.more)
            clause, group = case.message.args["text"], (case, *case.more)
            assert len(clause.args["choices"]["choices"]) + clause.args.get("count", 0) == len(
                group
            )
            said = clause.args["ending"]
            for each in group:
                kin = [ids for ids in (*FAULTS.values(), SPLITS) if each.ending.id in ids]
                assert said == each.ending or said.id == kin[0][-1]
        for case in every:
            assert set(case.dot) <= set(self.regions[region]) and not (case.dot and case.chain)
            fresh = [cell for cell in case.shade if board.get(cell) != "#"]
            self.supposed(self.written(board, fresh, case.dot), case)

    def supposed(self, board, each):
        for link in each.chain:
            self.seen["link with cases"] += bool(link.cases)
            board = self.step(board, link)
        self.seen[each.ending.id] += 1
        if each.ending.id in SPLITS:
            assert each.cases and set(self.regions[each.region]) <= set(each.fails_at)
            self.cases(board, each.region, each.cases, self.choices(board, each.region))
        elif each.fails_at or isinstance(each, Case):
            assert each.region is None and not each.cases
            assert any(
                fault.cells == each.fails_at and each.ending.id in FAULTS[fault.kind]
                for fault in self.faults(board)
            )
        return board


def steps_of(puzzle, order="simplest"):
    return steps_from(Board(puzzle.grid), puzzle.grid.frame.read(puzzle.solution), order)


def replayed(puzzle, order):
    replay, board = Replay(puzzle.grid), {}
    for step in steps_of(puzzle, order):
        board = replay.step(board, step)
    return replay.seen


@pytest.mark.parametrize("order", ORDERS)
@settings(max_examples=15)
@given(puzzle=puzzles(("6", "8", "9x6")))
def test_the_cases_are_complete_and_each_ends_as_it_says(order, puzzle):
    replayed(puzzle, order)


@pytest.fixture(scope="module")
def tangled():
    return norigen.grade("https://puzz.link/p?norinori/8/8/megfc8daqqi05plr8vhl1gog")


def test_cases_within_cases(tangled):
    seen = replayed(tangled, "ladder") + replayed(tangled, "simplest")
    assert seen["link with cases"] and any(seen[ending] for ending in SPLITS)


def texts(record):
    if isinstance(record, dict):
        yield from [record["text"]] if "message" in record else []
        record = list(record.values())
    for each in record if isinstance(record, list) else ():
        yield from texts(each)


def test_every_text_is_said_again(tangled):
    class Shouting(Voice):
        def __call__(self, message):
            return super().__call__(message).upper()

    for step in steps_of(tangled):
        said = texts(step_record(step.said(Shouting())))
        assert list(said) == [text.upper() for text in texts(step_record(step))]


def test_a_record_leaves_out_what_a_case_lacks():
    step = next(step for step in steps_of(norigen.grade(HARD)) if step.others and step.cases)
    fields = {"shade", "dot", "alike", "chain", "fails_at", "text", "message", "ending"}
    assert set(step_record(step)["cases"][0]) == fields
