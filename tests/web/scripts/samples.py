"""Prints puzzles, words and Python's own answers as JSON, for the tests of the scripts."""

import json
import random

import norigen
from norigen.core.board import Board
from norigen.publish.playable import playable
from norigen.web.html import page_phrases
from norigen.words.catalogs import shipped
from tests.support.grids import BEYOND_URL, EASY, WIDE, made

WITH_CASES = "https://puzz.link/p?norinori/8/8/2te5snp4rsi0f1qf8bisp8rg"


def judged_boards(grid):
    chance = random.Random(1)
    for _ in range(60):
        weights = [chance.random(), 2 * chance.random(), 3 * chance.random()]
        rows = ["".join(chance.choices("#+.", weights, k=grid.width)) for _ in range(grid.height)]
        faults = Board.from_marks(grid, rows).faults()
        broken = {row * grid.width + column for each in faults for row, column in each.cells}
        yield {"marks": "".join(rows), "broken": sorted(broken)}


if __name__ == "__main__":
    kinds = ("7x6", "medium"), ("10", "easy"), ("10", "medium"), ("8", "hard")
    mixed = [made(*kind) for kind in kinds]
    named = {"easy": EASY, "wide": WIDE, "beyond": BEYOND_URL}
    samples = {
        **{name: playable(norigen.grade(grid)) for name, grid in named.items()},
        "mixed": [playable(each) for each in mixed],
        "deep": [playable(norigen.generate(6, level=level, seed="hints")) for level in (4, 5)],
        "cased": playable(norigen.grade(WITH_CASES)),
        "judged": list(judged_boards(mixed[0].grid)),
        **page_phrases(shipped("en", "en")),
    }
    print(json.dumps(samples))
