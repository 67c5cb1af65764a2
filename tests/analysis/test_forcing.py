import json
import random
from functools import cache

import pytest

import norigen
from norigen import InputError
from tests.support.grids import random_grid

SKETCH = "AA...\n..BBB\n.....\n...CC"


def erased(grid, chance, share):
    gone = {region for region in range(len(grid.masks)) if chance.random() < share}
    return [["." if region in gone else region for region in row] for row in grid.regions]


def written(found):
    """The marks of the walk, each of which must be new and forced."""
    shade = [cell for step in found.steps for cell in step.shade]
    dot = [cell for step in found.steps for cell in step.dot]
    assert len({*shade, *dot}) == len(shade + dot)
    assert set(shade) <= set(found.shade) and set(dot) <= set(found.dot)
    return {*shade, *dot}


def regions_named(step):
    yield from [step.region, *step.others]
    for each in (*step.trials, *step.cases):
        yield each.region
        for link in each.chain:
            yield from regions_named(link)


@pytest.mark.parametrize("level", range(1, 6))
def test_erased_puzzles_agree_with_their_solution(level):
    chance, used = random.Random(level), set()
    for index in range(3):
        puzzle = norigen.generate(7, level=level, seed="erased", index=index)
        for share in (0.1, 0.1, 0.2, 0.2, 0.3, 0.5, 0.8):
            rows = erased(puzzle.grid, chance, share)
            found = norigen.analyse(rows)
            assert found.verdict == ("open" if found.free else "unique")
            assert all(puzzle.solution[r][c] == "#" for r, c in found.shade)
            assert all(puzzle.solution[r][c] == "." for r, c in found.dot)
            written(found)
            pockets = {found.grid.regions[r][c] for r, c in found.free}
            assert not pockets & {each for step in found.steps for each in regions_named(step)}
            used |= {step.level for step in found.steps if found.free}
        whole = norigen.analyse(puzzle)
        assert list(whole.steps) == norigen.explain(puzzle, order="simplest")
        assert whole.solutions == (puzzle.solution,)
        assert len(written(norigen.analyse(puzzle, level=level))) == 49
        if level > 1:
            lower = norigen.analyse(puzzle, level=level - 1)
            assert len(written(lower)) < 49 and lower.steps == whole.steps[: len(lower.steps)]
    assert max(used) >= level


@cache
def domino_shadings(width, height):
    cells, found = [(r, c) for r in range(height) for c in range(width)], []
    for bits in range(1 << len(cells)):
        on = {cell for at, cell in enumerate(cells) if bits >> at & 1}
        if all(len(on & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}) == 1 for r, c in on):
            found.append(on)
    return found


@pytest.mark.parametrize(("width", "height"), [(1, 1), (5, 1), (3, 3), (4, 4), (5, 3)])
def test_forced_cells_equal_brute_force(width, height):
    chance, verdicts = random.Random(width), set()
    cells = {(r, c) for r in range(height) for c in range(width)}
    for seed in range(120):
        grid = random_grid(width, height, chance.randint(1, max(1, len(cells) // 3)), seed)
        rows = erased(grid, chance, chance.choice([0, 0.3, 0.6]))
        found = norigen.analyse(rows)

        def solutions(labels, rows=rows):
            return [
                on
                for on in domino_shadings(width, height)
                if all(sum(rows[r][c] == label for r, c in on) == 2 for label in labels)
            ]

        every = solutions({label for row in rows for label in row} - {"."})
        verdicts.add(found.verdict)
        if not every:
            conflict = {rows[r][c] for r, c in found.conflict_cells}
            assert found.verdict == "none" and "." not in conflict and not found.steps
            assert not solutions(conflict) and all(solutions(conflict - {x}) for x in conflict)
            continue
        assert found.verdict == ("open" if found.free else "multiple" if every[1:] else "unique")
        assert set(found.shade) == set.intersection(*every)
        assert set(found.dot) == cells - set.union(*every)
        assert set(found.undecided) == cells - {*found.shade, *found.dot}
        for solution in found.solutions:
            assert {(r, c) for r, c in cells if solution[r][c] == "#"} in every
        written(found)
    assert "open" in verdicts and len(verdicts) > 1


@pytest.mark.parametrize(
    "form",
    [
        SKETCH.split(),
        [list(row) for row in SKETCH.split()],
        [" ".join(row) for row in SKETCH.split()],
        json.dumps(SKETCH.split()),
        json.dumps([list(row) for row in SKETCH.split()], indent=1),
        "A,A,,,\n,,B,B,B\n,,,,\n,,,C,C",
        f"# My sketch\n{SKETCH}",
        {"regions": "/".join(SKETCH.split())},
        json.dumps(norigen.analyse(SKETCH).record()),
    ],
)
def test_every_form_of_a_sketch(form):
    assert norigen.analyse(form) == norigen.analyse(SKETCH)


@pytest.mark.parametrize("name", ["url", "penpa", "pzprv3", "grid", "jsonl"])
def test_every_form_of_a_finished_grid(name, cli, tmp_path):
    (path := tmp_path / "grid.txt").write_text(norigen.convert("norinori/5/4/b5q0ec2", name))
    assert norigen.analyse(path).solutions == (("..##.", "##...", "...##", ".##.."),)
    assert cli("analyse", path, "--format", "jsonl").records[0]["verdict"] == "unique"


@pytest.mark.parametrize("bad", [{"level": 6}, {"level": "2"}, {"sketch": 5}, {"sketch": ""}])
def test_bad_arguments(bad):
    with pytest.raises(InputError):
        norigen.analyse(**{"sketch": SKETCH} | bad)


def test_the_command_draws_forced_cells_and_conflicts(cli):
    text = cli("analyse", "-", stdin=SKETCH).stdout
    assert "open: the 5x4 sketch has 13 free cells" in text and "1. two-cells" in text
    assert "r1 │███ ███│~•~" in text
    text = cli("analyse", "-", stdin="AA...\nBBB..\n.....\n...CC", code=1).stdout
    assert "the regions at r1c1, r2c1, marked !" in text and "r1 │ !   ! │ ~ " in text
    (record,) = cli("analyse", "-", "--format", "jsonl", stdin=SKETCH).records
    assert record == {"source": "stdin"} | norigen.analyse(SKETCH).record()


@pytest.mark.parametrize(
    ("text", "code"),
    [("AA...\nBBB..\nCCC..", 1), ("..AA.\nBBBBB\nCCCCC", 2), ("AAABB\nAAABB\nCCCCC\n.....", 1)],
)
def test_check_points_to_analyse(cli, text, code):
    assert "norigen analyse" in cli("check", "-", stdin=text, code=code).stderr


def test_check_says_nothing_of_a_full_stop(cli):
    text = "My first grid.\n\nAAABB\nAAABB\nCCCCC"
    assert "analyse" not in cli("check", "-", stdin=text, code=1).stderr


def test_the_command_takes_one_grid_of_several(cli):
    text = "norinori/5/4/b5q0ec2\n\nAAA\nAAA\n"
    assert "--number" in cli("analyse", "-", stdin=text, code=2).stderr
    assert "stdin: multiple" in cli("analyse", "-", "-n", 2, stdin=text).stdout
    assert "holds 1" in cli("analyse", "-", "-n", 2, stdin=SKETCH, code=2).stderr


def test_a_completed_record_is_analysed_as_finished(cli, tmp_path):
    (tmp_path / "start.txt").write_text("AA...\n.....\n.....\n.....\n.....\n")
    cli("complete", "start.txt", "--seed", 1, "-o", "done.jsonl")
    assert norigen.analyse(tmp_path / "done.jsonl").verdict == "unique"
    assert cli("analyse", "done.jsonl", "--format", "jsonl").records[0]["verdict"] == "unique"
