import pytest

import norigen

IMAGES = {
    "mirror": lambda y, x, height, width: (y, width - 1 - x),
    "turn": lambda y, x, height, width: (height - 1 - y, width - 1 - x),
}


def shares_with_an_image(puzzle, style):
    """Of the inner border segments, and of the shaded cells."""
    rows = puzzle.grid.regions
    cells = {(y, x): label for y, row in enumerate(rows) for x, label in enumerate(row)}

    def image(cell):
        return IMAGES[style](*cell, len(rows), len(rows[0]))

    borders = {
        frozenset({(y, x), other})
        for (y, x), label in cells.items()
        for other in ((y + 1, x), (y, x + 1))
        if cells.get(other, label) != label
    }
    shaded = {(y, x) for y, x in cells if puzzle.solution[y][x] == "#"}
    return (
        sum(frozenset(map(image, border)) in borders for border in borders) / len(borders),
        sum(image(cell) in shaded for cell in shaded) / len(shaded),
    )


@pytest.mark.parametrize(
    ("style", "size", "level"),
    [
        ("mirror", "6", 1),
        ("mirror", "10", 2),
        ("mirror", "6", 4),
        ("turn", "6", 3),
        ("turn", "7", 1),
        ("turn", "10", 3),
        ("turn", "9x10", 5),
    ],
)
def test_the_regions_are_nearly_symmetric_and_the_answer_is_not(style, size, level):
    puzzle = norigen.generate(size, level=level, style=style, seed="images")
    again = norigen.grade(norigen.read(norigen.convert(puzzle.grid))[0])
    assert (again.solution, again.level) == (puzzle.solution, level)
    borders, shaded = shares_with_an_image(puzzle, style)
    assert borders >= 0.9
    assert shaded <= 0.75


@pytest.mark.parametrize("style", IMAGES)
def test_a_natural_puzzle_fails_that_check(style):
    assert shares_with_an_image(norigen.generate(10, seed="images"), style)[0] < 0.9


def test_a_grid_under_six_by_six_is_refused_at_once():
    with pytest.raises(norigen.InputError, match="too small for the style mirror"):
        norigen.generate(5, style="mirror")


def test_a_small_hard_grid_is_the_same_whatever_the_solver(monkeypatch):
    made = set()
    for backend in ("minicard", "glucose4"):
        monkeypatch.setenv("NORIGEN_SAT", backend)
        made.add(norigen.generate(6, level=5, style="turn", seed=0).grid)
    assert len(made) == 1
