"""An update keeps no puzzle that has its set's grade but not its level."""

from pathlib import Path

import pytest

import norigen


def recipe(*levels):
    """A set of three for each level, where None asks only for the grade."""
    asks = [f"level = {level}" if level else 'grade = "easy"' for level in levels]
    Path("r.toml").write_text("".join(f"[[set]]\nsize = 6\n{ask}\ncount = 3\n" for ask in asks))
    return "batch", "r.toml", "-o", "set", "-j", 1


def graded(cli):
    """Each line's id and level, worked out afresh from its grid."""
    records = cli("grade", "set/puzzles.jsonl", "--format", "jsonl").records
    assert {record["grade"] for record in records} == {"easy"}
    return [(record["id"], record["level"]) for record in records]


@pytest.mark.parametrize(("old", "new"), [(1, 2), (2, 1)])
def test_another_level_of_one_grade_keeps_nothing(cli, old, new):
    cli(*recipe(old))
    before = graded(cli)
    cli(*recipe(new), "--update", code=1)
    assert graded(cli) == before
    cli(*recipe(new), "--update", "--force")
    assert [level for _, level in graded(cli)] == [new] * 3


def test_a_set_of_another_level_put_first_takes_none_of_the_old_puzzles(cli):
    cli(*recipe(1))
    before = graded(cli)
    cli(*recipe(2, 1), "--update", "--force")
    after = graded(cli)
    assert [level for _, level in after] == [2, 2, 2, 1, 1, 1] and after[3:] == before


@pytest.mark.parametrize("level", [1, 2])
def test_a_mixed_set_narrowed_to_one_level(cli, level):
    cli(*recipe(None))
    for number, each in ((1, 1), (2, 2)):
        own = norigen.convert(norigen.generate(6, level=each, seed="own"))
        cli("replace", "set", number, "--with", own)
    assert {each for _, each in graded(cli)} == {1, 2}
    cli(*recipe(level), "--update", code=1)
    cli(*recipe(level), "--update", "--force")
    assert [each for _, each in graded(cli)] == [level] * 3
