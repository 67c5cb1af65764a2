"""`min_region`, `opens_with`, and the names off the ladder in `needs`."""

from collections import Counter

import pytest

import norigen
from norigen import InputError
from norigen.settings.request import Request

LEVEL_1 = {"two-cells", "two-left", "already-two", "beside-pair", "no-partner", "only-partner"}


def walk(puzzle):
    return [step.technique for step in norigen.explain(puzzle.grid, order="simplest")]


def check(puzzle, level, min_region=2, opens_with=None, needs=None, **_):
    again, names = norigen.grade(puzzle.grid), walk(puzzle)
    assert (again.solution, again.level) == (puzzle.solution, level)
    assert min(Counter(n for row in puzzle.grid.regions for n in row).values()) >= min_region
    assert needs is None or needs in names
    if opens_with:
        number, name = next(step for step in enumerate(names, 1) if step[1] not in LEVEL_1)
        assert name == opens_with and 4 * number <= len(names)


@pytest.mark.parametrize(
    "controls",
    [
        *({"level": level, "min_region": 3} for level in (3, 4, 5)),
        {"level": 4, "min_region": 3, "style": "winding"},
        {"level": 3, "min_region": 3, "opens_with": "elbow"},
        {"level": 2, "opens_with": "one-way"},
        {"level": 3, "opens_with": "corner"},
        {"level": 4, "opens_with": "elbow"},
        {"level": 4, "opens_with": "square"},
        {"level": 4, "opens_with": "every-pair"},
        {"level": 5, "opens_with": "dominoes"},
        {"level": 3, "needs": "elbow"},
        {"level": 4, "needs": "inside"},
        {"level": 5, "needs": "dominoes"},
    ],
    ids=str,
)
def test_a_puzzle_is_true_to_its_controls(controls):
    puzzle = norigen.generate(7, seed="sweep", **controls)
    check(puzzle, **controls)
    assert Request.parse({"size": 7, **controls}).admits(puzzle)


def test_a_request_admits_no_puzzle_that_opens_otherwise():
    puzzle = norigen.generate(7, level=3, opens_with="corner", seed="sweep")
    for controls in ({"opens_with": "elbow"}, {"min_region": 3}):
        assert not Request.parse({"size": 7, "level": 3, **controls}).admits(puzzle)


@pytest.mark.parametrize(
    ("controls", "cause"),
    [
        ({"min_region": 3}, "below level 3, but the grade is easy"),
        ({"min_region": 4, "level": 3}, "below level 4, but the level is 3"),
        ({"min_region": 6, "max_region": 5, "level": 4}, "max_region is 5"),
        ({"min_region": 10, "level": 4}, "the most for 6x6 is 9"),
        ({"min_region": 3, "level": 4, "opens_with": "corner"}, "cannot come first"),
        ({"min_region": 4, "level": 4}, "use min_region 3"),
        ({"opens_with": "elbow", "level": 2}, "of level 3, but the level is 2"),
        ({"opens_with": "inside", "level": 3, "style": "turn"}, "use corner or elbow"),
        ({"opens_with": "two-left"}, "above level 1"),
        ({"opens_with": "elbow,corner"}, "one technique"),
        ({"opens_with": "elbo"}, "unknown technique"),
        ({"opens_with": "one-way", "allow": "two-cells,beside-pair"}, "allow leaves out"),
        ({"needs": "square", "level": 3}, "of level 4, but the level is 3"),
    ],
)
def test_controls_that_contradict_each_other_are_refused(controls, cause):
    with pytest.raises(InputError, match=cause):
        norigen.generate(6, **controls)
