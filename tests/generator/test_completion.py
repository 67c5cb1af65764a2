import pytest

import norigen
from norigen.formats.reading import read_sketch
from norigen.generator.sketch import completion

SKETCH = ["AAA....", "A......", "....BB.", "....B..", ".CC....", "......."]
FREE = ["....."] * 3


def keeps(puzzle, rows):
    return set(read_sketch("\n".join(rows)).drawn) <= set(puzzle.grid.masks)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_drawn_regions_are_kept_at_the_grade(grade):
    for seed in range(1 if grade == "hard" else 3):
        puzzle = norigen.complete(SKETCH, grade, seed=seed)
        again = norigen.grade(puzzle.grid)
        assert keeps(puzzle, SKETCH) and (again.grade, again.solution) == (grade, puzzle.solution)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_a_level_is_met(level):
    assert norigen.grade(norigen.complete(SKETCH, level=level, seed=1).grid).level == level


def test_a_region_may_enclose_a_pocket():
    ring = ["........", ".OOOOO..", ".O...O..", ".O...O..", ".OOOOO..", "........", "........"]
    assert keeps(norigen.complete(ring, seed=1), ring)


def test_a_seed_gives_one_puzzle_whatever_the_solver(monkeypatch):
    made = set()
    for backend in ("minicard", "glucose4", "minisat22"):
        monkeypatch.setenv("NORIGEN_SAT", backend)
        made.add(tuple(norigen.complete(SKETCH, seed=seed).grid for seed in range(4)))
    assert len(made) == 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            ["AA..B", ".....", *FREE],
            "needs 2 cells, but there are fewer cells in region 'B' at r1c5$",
        ),
        (
            [".A...", "AA...", *FREE],
            "needs 2 cells, but there are fewer cells in the pocket of free cells at r1c1$",
        ),
        (["AA.CC", "BB...", *FREE], "together: region 'A' at r1c1, region 'B' at r2c1;"),
        (["..AA.", "BBB..", *FREE], "together: the pocket .* at r1c1, region 'A' at r1c3;"),
        (["AA.AA", ".....", *FREE], "'A' is on two separate patches, at r1c1 and r1c4"),
        (["AABB", "AABB", "CCDD", "CCDD"], "no free cell .* differ at r1c1"),
        (["AA.", "...", "..."], "sides run from 4 to 50"),
    ],
)
def test_a_sketch_that_can_never_work_is_refused(rows, message):
    with pytest.raises(norigen.InputError, match=message):
        norigen.complete(rows)


def test_a_whole_puzzle_completes_to_itself_at_its_own_grade_only():
    grid = norigen.generate(6, "medium", seed=1).grid
    assert norigen.complete(grid.regions, "medium").grid == grid
    with pytest.raises(norigen.InputError, match=r"it is medium at level ., not 6x6 easy"):
        norigen.complete(grid.regions)


def test_giving_up_says_so(monkeypatch):
    monkeypatch.setattr(completion, "REPLANTINGS", 1)
    with pytest.raises(
        norigen.UnmetError, match=r"found no .* in \d+ attempts .* 'A' at r1c1 was most often in"
    ):
        norigen.complete(["A" * 10] * 9 + ["AAAAAAA..."], seed=1)


def test_the_command_makes_distinct_puzzles_that_say_how(cli, tmp_path):
    (tmp_path / "s.txt").write_text("\n".join(SKETCH), "utf-16")
    records = cli("complete", "s.txt", "-c", 3, "--seed", "x", "--format", "jsonl").records
    assert len({record["id"] for record in records}) == 3
    for record in records:
        again = norigen.complete(record["sketch"], seed=record["seed"], index=record["index"])
        assert record["sketch"] == SKETCH and norigen.read(record) == [again.grid]
    text = cli("complete", "-", "--seed", "x", stdin="\n".join(SKETCH)).stdout
    assert norigen.read(text) == norigen.read(records[0])
    assert "also an input" in cli("complete", "s.txt", "-o", "s.txt", code=2).stderr
    assert "level 3" in cli("complete", "s.txt", "--level", 3, "-g", "hard", code=2).stderr
