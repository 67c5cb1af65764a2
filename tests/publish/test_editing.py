"""Updating a finished set, and replacing its puzzles."""

import json
import shutil

import pytest

import norigen
from norigen import InputError, NorigenError, UnmetError
from norigen.publish import book, series
from tests.support.fonts import renamed_font
from tests.support.grids import MULTIPLE, WIDE
from tests.support.processes import ROOT


def a_set(count, size=6, name=None, more=""):
    named = f'name = "{name}"\n' if name else ""
    return f'[[set]]\n{named}size = {size}\ngrade = "easy"\ncount = {count}\n{more}\n'


def fours(count):
    """There are so few 4x4 puzzles that repeats come soon, and waiting for new answers is slow."""
    return a_set(count, 4, more='distinct = "grids"')


TWO = a_set(4, 5, "Small") + a_set(3)


def records(folder):
    return list(map(json.loads, (folder / "puzzles.jsonl").read_text().splitlines()))


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def ids(found):
    return [record["id"] for record in found]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "set"


@pytest.fixture
def make(tmp_path, folder):
    def run(text=TWO, into=folder, **options):
        (tmp_path / "recipe.toml").write_text(text, "utf-8")
        norigen.batch(tmp_path / "recipe.toml", into, **options)
        return records(into)

    return run


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/format-1/batches", tmp_path / "old")


def test_records_and_the_pack_know_their_places(make, folder, monkeypatch):
    drawn, real = [], book.Interior
    monkeypatch.setattr(book, "Interior", lambda p, *rest: drawn.append(p) or real(p, *rest))
    expected = [*(("Small", n) for n in (1, 2, 3, 4)), *(("2", n) for n in (1, 2, 3))]
    assert [(r["set"], r["number"]) for r in make("pack = true\n" + TWO)] == expected
    make("pack = true\n" + TWO)
    norigen.replace(folder, 2)
    assert [[(p.extra["set"], p.extra["number"]) for p in run] for run in drawn] == [expected] * 3
    assert [p.id for p in drawn[2]] == ids(records(folder))


def test_two_sets_cannot_share_a_name(make):
    with pytest.raises(InputError, match="set 2: set 1 is called '2' too"):
        make(a_set(1, name="2") + a_set(1))


def test_an_update_keeps_every_place(make):
    before, grown = make(), a_set(2, 7) + a_set(7, 5, "Small") + a_set(3)
    with pytest.raises(UnmetError, match="`update`"):
        make(grown)
    after = make(grown, update=True)
    assert after[2:6] + after[9:] == before and len(set(ids(after))) == 12
    assert [(r["set"], r["number"]) for r in after[6:9]] == [("Small", n) for n in (5, 6, 7)]
    assert make(grown) == make(grown, update=True) == after


@pytest.mark.parametrize(
    ("text", "message", "kept"),
    [
        (a_set(2, 5, "Small") + a_set(3), "2 of set 'Small' (numbers 3-4", [0, 1, 4, 5, 6]),
        (a_set(3), "4 of set 'Small' (numbers 1-4: not in", [4, 5, 6]),
        (a_set(4, 5, "Small") + a_set(3, 7), "3 of set '2'", [0, 1, 2, 3]),
    ],
)
def test_nothing_is_dropped_unannounced(make, folder, text, message, kept):
    before, stored, notes = make(), files(folder), []
    with pytest.raises(UnmetError) as refused:
        make(text, update=True)
    assert message in str(refused.value) and files(folder) == stored
    after = make(text, update=True, force=True, warn=notes.append)
    assert [r for r in before if r in after] == [before[at] for at in kept] and message in notes[0]


def test_a_set_put_before_one_of_its_kind_does_not_retrace_it(make, monkeypatch):
    monkeypatch.setattr(series, "MOST_REPEATS", 3)
    before = make(a_set(4, name="Old"))
    assert make(a_set(2, name="New") + a_set(4, name="Old"), update=True)[2:] == before


def test_a_narrower_request_keeps_what_fits(make):
    before = make(a_set(8))
    top = before[3]["score"]
    after = make(a_set(8, more=f"max_score = {top}"), update=True, force=True)
    assert after[:4] == before[:4] and len(after) == 8 and max(r["score"] for r in after) == top


def test_replace_moves_nothing_else(make, folder):
    before, page = make("page = true\n" + TWO), files(folder)["index.html"]
    new = norigen.replace(folder, [6, "2"])
    after = records(folder)
    assert [at for at in range(7) if before[at] != after[at]] == [1, 5]
    assert [p.id for p in new] == ids([after[5], after[1]])
    for at in (1, 5):
        assert all(before[at][k] == after[at][k] for k in ("set", "number", "width", "grade"))
        assert abs(before[at]["score"] - after[at]["score"]) <= 10
    assert (stored := files(folder))["index.html"] != page
    assert make("page = true\n" + TWO) == after and files(folder) == stored
    (folder / "puzzles.jsonl").unlink()
    with pytest.raises(UnmetError, match=r"changed or lost.*other puzzles"):
        make("page = true\n" + TWO)


def test_a_replaced_puzzle_never_comes_back(make, folder, monkeypatch):
    monkeypatch.setattr(series, "MOST_REPEATS", 30)
    first, gone = make(fours(3))[0], []
    for line in (1, 2, 3, 1, 1, 1):
        gone.append(records(folder)[line - 1]["id"])
        assert norigen.replace(folder, line)[0].id not in gone
    assert not set(gone) & set(ids(make(fours(60), update=True)))
    with pytest.raises(UnmetError, match="replaced before"):
        norigen.replace(folder, 1, first["url"])
    assert norigen.replace(folder, 1, first["url"], force=True)[0].id == first["id"]


def test_answers_stay_distinct(make, folder):
    make('distinct = "solutions"\n' + a_set(6, 5))
    norigen.replace(folder, [1, 2, 3])
    after = make('distinct = "solutions"\n' + a_set(12, 5), update=True)
    assert len({series.answer_key(r["solution"]) for r in after}) == 12


def test_my_own_puzzle(cli, make, folder, tmp_path):
    make("pack = true\n" + TWO)
    (tmp_path / "mine.txt").write_text(norigen.convert(WIDE))
    result = cli("replace", folder, 3, "--with", tmp_path / "mine.txt", "--format", "jsonl")
    mine = records(folder)[2]
    assert result.records == [mine] and "in a set of 5x5 easy" in result.stderr
    assert (mine["id"], mine["score"], mine["number"]) == (WIDE.id, norigen.grade(WIDE).score, 3)
    assert make(a_set(5, 5, "Small") + a_set(3), update=True)[2] == mine


def test_bad_requests_change_nothing(make, folder, tmp_path):
    turned = list(norigen.grade(make()[0]).grid.orientations())[3]
    stored = files(folder)
    for which, own, message in [
        ([1, 8], None, "no line 8"),
        (0, None, "no line 0"),
        ([2, 2], None, "named twice"),
        ("2027-01-01", None, "is no line"),
        ([1, 2], [WIDE], "one grid for each"),
        ([1, 2], [WIDE, WIDE], "already line 1"),
        (1, [MULTIPLE], "more than one"),
        (2, turned, "already line 1"),
    ]:
        with pytest.raises(NorigenError, match=message):
            norigen.replace(folder, which, own)
        assert files(folder) == stored
    with pytest.raises(InputError, match="neither"):
        norigen.replace(tmp_path / "missing", 1)
    (folder / "puzzles.jsonl").write_text("edited")
    with pytest.raises(UnmetError, match="has been changed"):
        norigen.replace(folder, 1)


@pytest.mark.parametrize("head", ["", 'exclude = ["one/puzzles.jsonl"]\n'])
def test_excluded_files_are_needed_once(make, folder, tmp_path, head):
    first = make(fours(15), tmp_path / "one")
    second = make(head + fours(3), exclude=[] if head else tmp_path / "one")
    shutil.rmtree(tmp_path / "one")
    assert make(head + "page = true\n" + fours(3)) == second
    norigen.replace(folder, [1, 2, 3])
    assert not set(ids(first)) & set(ids(second + make(head + fours(15), update=True)))


def test_a_font_is_found_from_anywhere(make, folder, tmp_path, monkeypatch):
    renamed_font(tmp_path / "mine.ttf", "Vera")
    make('pack = {font = "mine.ttf"}\n' + a_set(1))
    monkeypatch.chdir(folder)
    norigen.replace(".", 1)
    assert b"Vera" in files(folder)["pack.pdf"]


def test_a_folder_of_the_release(old):
    folder, recipe = old / "full", old / "full.toml"
    before = records(folder)
    norigen.replace(folder, 3)
    assert (middle := records(folder))[:2] == before[:2] and middle[2]["id"] != before[2]["id"]
    assert norigen.batch(recipe, folder)["generators"][0] == 1 and records(folder) == middle
    recipe.write_text(recipe.read_text().replace("count = 2", "count = 3"))
    norigen.batch(recipe, folder, update=True)
    after = records(folder)
    assert ids(after[:2] + after[3:]) == ids(middle)
    assert [(r["set"], r["number"]) for r in after] == [("1", 1), ("1", 2), ("1", 3), ("2", 1)]


def test_a_folder_of_the_release_that_excluded_others(old):
    folder, recipe = old / "second", old / "second.toml"
    recipe.write_text("page = true\n" + recipe.read_text())
    assert "index.html" in norigen.batch(recipe, folder)["files"]
    with pytest.raises(UnmetError, match="`exclude` once more"):
        norigen.replace(folder, 1)
    norigen.replace(folder, 1, exclude=old / "full")
    assert norigen.replace(folder, 2)[0].id == records(folder)[1]["id"]


def test_a_set_that_ran_short_stays_so(old):
    before = records(old / "short")
    assert not norigen.batch(old / "short.toml", old / "short", update=True)["complete"]
    assert ids(records(old / "short")) == ids(before)


def test_force_names_the_replacements_that_go(make, folder):
    first, notes = make(), []
    (new,) = norigen.replace(folder, 6)
    assert make(force=True, warn=notes.append) == first
    loss = f"`force` lets this drop your replacement on line 6 ({norigen.convert(new)})"
    assert notes[1:] == [loss]
