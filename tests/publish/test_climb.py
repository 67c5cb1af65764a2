"""A climb's promises, judged by grading each of its grids afresh."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import norigen
from norigen.settings.recipe import read_recipe
from tests.support.packs import opened, text
from tests.support.processes import ROOT

RECIPE = '[[set]]\nsize = 6\nlevel = 1\nto_size = "7x6"\nto_level = 2\ncount = {}\n'


def check_climb(grids, first, last, fair=True):
    """`first` and `last` are a width, a height and a level."""
    puzzles = list(map(norigen.grade, grids))
    rungs = [(p.grid.width, p.grid.height, p.level, norigen.effort(p)) for p in puzzles]
    assert (rungs[0][:3], rungs[-1][:3]) == (first, last)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)
    for low, high in pairwise(rungs):
        assert all(a <= b for a, b in zip(low, high, strict=True)), (low, high)
        assert len(rungs) < 100 or 5 * high[3] <= max(6 * low[3], 5 * (low[3] + 4)), (low, high)
    shares, levels = Counter(puzzle.level for puzzle in puzzles), range(first[2], last[2] + 1)
    if fair and len(rungs) >= 100:
        assert all(shares[level] >= 0.9 * len(rungs) / len(levels) for level in levels), shares


def climbed(first, last, count, seed, **controls):
    (*size, level), (*to_size, to_level) = first, last
    top = {"to_size": tuple(to_size), "to_level": to_level}
    made = norigen.generate_many(count, tuple(size), level=level, seed=seed, **top, **controls)
    assert len(made) == count
    check_climb([puzzle.grid for puzzle in made], first, last)
    return made


@pytest.mark.parametrize("count", [2, 3, 7])
def test_a_short_climb(count):
    climbed((4, 4, 1), (7, 6, 4), count, seed=count)


def test_a_climb_takes_the_controls():
    made = climbed((6, 6, 1), (7, 7, 2), 6, "s", style="blocks", max_region=12)
    assert all(puzzle.origin.controls["style"] == "blocks" for puzzle in made)


def test_a_batch_stays_a_climb_through_top_ups_and_replacements(cli):
    def run(count, *flags):
        Path("r.toml").write_text(RECIPE.format(count))
        cli("batch", "r.toml", "-o", "B", *flags)
        return Path("B/puzzles.jsonl").read_text()

    before = run(100)
    check_climb(norigen.read(Path("B")), (6, 6, 1), (7, 6, 2))
    assert run(104, "--update").startswith(before)
    old = norigen.read(Path("B"))
    cli("replace", "B", 1, 50, 51, 70, 104)
    assert sum(a != b for a, b in zip(old, norigen.read(Path("B")), strict=True)) == 5
    check_climb(norigen.read(Path("B")), (6, 6, 1), (7, 6, 2), fair=False)
    mine = norigen.convert(norigen.generate(8, seed="mine"))
    assert "climb fall" in cli("replace", "B", 2, "--with", mine, code=1).stderr


def test_a_stopped_climb_resumes_on_other_workers_and_its_chapters_are_levels(cli):
    Path("r.toml").write_text(RECIPE.format(6) + "[pack]\nbook = '6x9'")

    def stop():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        norigen.batch("r.toml", "B", progress=stop)
    assert norigen.batch("r.toml", "B") == norigen.batch("r.toml", "C", jobs=2)
    words = " ".join(map(text, opened(Path("B/pack.pdf").read_bytes()).pages))
    assert all(f"Level {level}" in words for level in (1, 2))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-s 8 --to-size 10x6 -c 5", "shorter side"),
        ("--level 3 --to-level 2 -c 5", "starts at level 3"),
        ("--to-level 3", "2 or more"),
        ("-s 20 --level 3 --to-level 4 -c 100", "cannot be smooth"),
        ("-s 4 --to-level 3 -c 5", "too small for level 2"),
    ],
)
def test_a_climb_that_cannot_be_made_is_refused(cli, flags, cause):
    assert cause in cli("generate", *flags.split(), code=2).stderr


def test_stars_never_fall_in_a_new_or_reordered_set(cli):
    def order(count, *flags):
        Path("r.toml").write_text(f'[[set]]\nsize = 6\ngrade = "medium"\ncount = {count}')
        cli("batch", "r.toml", "-o", "B", *flags)
        records = list(map(json.loads, Path("B/puzzles.jsonl").read_text().splitlines()))
        assert [record["number"] for record in records] == list(range(1, count + 1))
        return [(record["level"], record["score"]) for record in records]

    first = order(8)
    assert first == sorted(first) and first[0][0] < first[-1][0]
    cli("replace", "B", 1, 8)
    grown = order(12, "--update")
    assert [level for level, _ in grown[:8]] == [level for level, _ in first]
    assert order(12, "--update", "--reorder") == sorted(grown) != grown


def test_the_app_recipe():
    (climb,) = read_recipe(ROOT / "configs/app.toml").set
    stages = [(stage.width, stage.level) for stage in climb.stages]
    assert (stages[0], stages[-1], climb.count) == ((5, 1), (12, 5), 300)


RANGES = [
    ((5, 5, 1), (12, 12, 5), 100),
    ((6, 4, 1), (10, 7, 4), 120),
    ((8, 8, 1), (8, 8, 5), 100),
    ((4, 4, 1), (14, 14, 1), 100),
    ((7, 9, 3), (9, 9, 5), 17),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_the_promises_over_many_seeds(seed):
    climbed(*RANGES[seed % len(RANGES)], seed)


@pytest.mark.slow
def test_a_thousand():
    climbed((5, 5, 1), (9, 8, 3), 1000, "many")
