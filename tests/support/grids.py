"""Grids that many tests use, and strategies for more."""

import random
from functools import cache

from hypothesis import strategies as st

import norigen
from norigen import Grid, InputError
from tests.support.shared import once_per_run

EASY = Grid(["AAABB", "CCCCC", "DCEEC", "DCCEF", "CCCCF"])
EASY_SOLUTION = ("##.##", ".....", "#.##.", "#...#", ".##.#")
HARD = Grid(["AAAAA", "AABBA", "CDBBE", "CDDEE", "CEEEE"])
BEYOND_URL = "https://puzz.link/p?norinori/8/8/g72hllnlu72gbuf3o4v07gu0"
WIDE = Grid(["00112", "03332", "00232", "00222"])
WIDE_URL = "https://puzz.link/p?norinori/5/4/b5q0ec2"
WIDE_SOLUTION = ("..##.", "##...", "...##", ".##..")
MULTIPLE = Grid(["AAAB", "AABB", "CCDD", "CCDD"])
NONE = Grid(["AABB", "CCDD", "EEEE"])
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


@cache
@once_per_run
def made(size, grade, index=0):
    return norigen.generate(size, grade, seed="tests", index=index)


@cache
def random_grid(width, height, regions, seed):
    chance = random.Random(seed)
    cells = [(r, c) for r in range(height) for c in range(width)]
    owner = {cell: n for n, cell in enumerate(chance.sample(cells, regions))}
    owned = list(owner)
    while len(owner) < len(cells):
        (r, c), (down, across) = chance.choice(owned), chance.choice(SIDES)
        y, x = r + down, c + across
        if 0 <= y < height and 0 <= x < width and (y, x) not in owner:
            owner[y, x] = owner[r, c]
            owned.append((y, x))
    return Grid([[owner[r, c] for c in range(width)] for r in range(height)])


def one_move_away(grid):
    """Each cell that can join a neighbouring region, with the grid that results."""
    for r, row in enumerate(grid.regions):
        for c, region in enumerate(row):
            near = [(r + down, c + across) for down, across in SIDES]
            takers = {
                grid.regions[y][x] for y, x in near if 0 <= y < grid.height and 0 <= x < grid.width
            }
            for taker in sorted(takers - {region}):
                rows = [list(each) for each in grid.regions]
                rows[r][c] = taker
                try:
                    yield (r, c), Grid(rows)
                except InputError:
                    continue


def spoiled(grid, solution, moves, seed):
    """The grid with some empty cells moved, so that it has other solutions too."""
    chance = random.Random(seed)
    for _ in range(500):
        found = grid
        for _ in range(moves):
            found = chance.choice(
                [g for (r, c), g in one_move_away(found) if solution[r][c] == "."]
            )
        if norigen.check(found).verdict == "multiple":
            return found
    raise AssertionError("the grid could not be spoiled")


def partial_marks(solution, seed, share=None):
    """A correct position, with each cell known by chance."""
    chance = random.Random(seed)
    share = chance.random() * 0.6 if share is None else share
    return [
        "".join(m if chance.random() < share else "." for m in row.replace(".", "+"))
        for row in solution
    ]


seeds = st.integers(0, 10**6)


@st.composite
def any_grids(draw, least=1, most=5):
    width, height = draw(st.integers(least, most)), draw(st.integers(least, most))
    regions = draw(st.integers(1, max(1, width * height // 3)))
    return random_grid(width, height, regions, draw(seeds))


def puzzles(sizes=("4x6", "5", "6x5", "6")):
    grades = st.sampled_from(["easy", "medium", "hard"])
    return st.builds(made, st.sampled_from(sizes), grades, st.integers(0, 7))
