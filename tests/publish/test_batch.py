import json
import re
import shutil
from itertools import groupby
from pathlib import Path

import pytest

import norigen
from norigen import InputError, UnmetError
from norigen.publish import series
from norigen.settings.recipe import read_recipe
from tests.support.processes import ROOT

RECIPE = """name = "mine"
seed = "s"
[[set]]
size = "6x5"
grade = "medium"
count = 4
[[set]]
size = 5
grade = "easy"
count = 6
max_region = 8
"""
FOURS = '[[set]]\nsize = 4\ngrade = "easy"\ncount = {}\n'


@pytest.fixture
def make(tmp_path):
    def run(text=RECIPE, folder="set", **options):
        (tmp_path / "recipe.toml").write_text(text, "utf-8")
        manifest = norigen.batch(tmp_path / "recipe.toml", tmp_path / folder, **options)
        lines = (tmp_path / folder / "puzzles.jsonl").read_text().splitlines()
        return manifest, list(map(json.loads, lines))

    return run


def test_counts_order_and_manifest(make, tmp_path):
    manifest, records = make()
    sets = [
        list(run) for _, run in groupby(records, lambda r: (r["width"], r["height"], r["grade"]))
    ]
    assert [(s[0]["width"], s[0]["grade"], len(s)) for s in sets] == [
        (6, "medium", 4),
        (5, "easy", 6),
    ]
    for puzzles, report in zip(sets, manifest["sets"], strict=True):
        scores = [record["score"] for record in puzzles]
        assert scores == sorted(scores) and report["scores"] == [scores[0], scores[-1]]
    assert manifest == json.loads((tmp_path / "set/manifest.json").read_text())
    assert (manifest["count"], manifest["complete"], manifest["norigen"]) == (
        10,
        True,
        norigen.__version__,
    )
    assert manifest["recipe"]["set"][1] == {
        "size": "5x5",
        "grade": "easy",
        "max_region": 8,
        "count": 6,
    }


def test_a_record_says_how_to_make_it_again(make):
    for r in make()[1][3:6]:
        size, controls = (r["width"], r["height"]), r.get("controls", {})
        again = norigen.generate(size, r["grade"], seed=r["seed"], index=r["index"], **controls)
        assert norigen.convert(again) == r["url"]


def test_no_repeats_within_a_batch_or_against_an_earlier_volume(make, tmp_path):
    manifest, first = make(FOURS.format(25) + FOURS.format(10), "one")
    turned = (list(grid.orientations())[5] for grid in norigen.read(tmp_path / "one/puzzles.jsonl"))
    (tmp_path / "old.txt").write_text("\n".join(map(norigen.convert, turned)))
    later, second = make(FOURS.format(10), "two", exclude=[tmp_path / "old.txt"])
    assert len({record["id"] for record in first + second}) == 45
    assert manifest["sets"][0]["rejected"]["duplicate"] > 0
    assert later["sets"][0]["rejected"]["excluded"] >= 25


def test_a_size_that_runs_out_keeps_what_was_made(make, monkeypatch):
    monkeypatch.setattr(series, "MOST_REPEATS", 5)
    manifest, records = make(FOURS.format(100_000) + FOURS.format(2).replace("4", "5"))
    assert (
        not manifest["complete"] and "ran out of new 4x4 easy" in manifest["sets"][0]["shortfall"]
    )
    assert len(records) == manifest["sets"][0]["made"] + 2 > 10


def test_a_finished_set_is_kept(make, tmp_path, monkeypatch):
    before = make()
    written = (tmp_path / "set/puzzles.jsonl").stat().st_mtime_ns
    assert make() == before
    with pytest.raises(UnmetError, match="another recipe"):
        make(RECIPE.replace('"s"', '"t"'))
    with monkeypatch.context() as patch:
        patch.setattr("norigen.publish.batch.build.GENERATOR_VERSION", 99)
        assert make() == before
    assert (tmp_path / "set/puzzles.jsonl").stat().st_mtime_ns == written
    assert make(RECIPE.replace('"s"', '"t"'), force=True)[1] != before[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("puzzles.jsonl", "edited", "has been changed"),
        ("manifest.json", "{", "damaged"),
        ("manifest.json", '{"format": 2}', "upgrade norigen"),
    ],
)
def test_changed_files_are_not_overwritten(make, tmp_path, name, content, message):
    make()
    (tmp_path / "set" / name).write_text(content)
    with pytest.raises(norigen.NorigenError, match=message):
        make()
    assert (tmp_path / "set" / name).read_text() == content


def test_a_pack_and_a_page_follow_the_recipe(make, tmp_path):
    manifest, records = make("page = true\n" + RECIPE + '[pack]\nanswers = "separate"\n')
    assert manifest["files"] == ["puzzles.jsonl", "pack.pdf", "answers.pdf", "index.html"]
    assert make("pack = true\n" + RECIPE)[1] == records
    assert {p.name for p in (tmp_path / "set").glob("[!.]*")} == {
        "puzzles.jsonl",
        "manifest.json",
        "pack.pdf",
    }


def test_a_page_that_no_batch_made_is_not_overwritten(make, tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/index.html").write_text("my home page")
    with pytest.raises(UnmetError, match=r"lose 1 file \(index\.html\)"):
        make("page = true\n" + RECIPE)
    assert (tmp_path / "set/index.html").read_text() == "my home page"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = ", "not valid TOML"),
        ("[[set]]\ngrade = easy", 'grade = "easy"'),
        ("[set]\n[set]", "a table that repeats"),
        (RECIPE + "[pack]\nseed = 'a'", "'seed'; move it to the top"),
        ("[[puzzle]]\nname = 'a'", "is a daily config"),
        ("name = “a”", "straight quotes"),
        ('name = "a"', r"at least one \[\[set\]\]"),
        (
            RECIPE.replace("count = 6", "cuont = 6"),
            "set 2: unknown key 'cuont'; did you mean 'count'",
        ),
        (RECIPE.replace("count = 4", "count = 0"), "set 1: count must be more than 0"),
        (RECIPE.replace("count = 4", ""), "count is missing"),
        (RECIPE + 'needs = ["no-pair"]', "but the grade is easy"),
        (RECIPE + '[pack]\npaper = "a3"', "pack: unknown paper"),
        (RECIPE + '[pack]\ntitle = "漢"', "`font`"),
        ("page = 3\n" + RECIPE, "true, false or a table"),
        ("format = 2\n" + RECIPE, "upgrade norigen"),
    ],
)
def test_a_bad_recipe_is_refused_before_any_work(make, tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        make(text)
    assert not (tmp_path / "set").exists()


def test_the_starter_recipe(tmp_path):
    manifest = norigen.batch(ROOT / "configs/starter.toml", tmp_path, jobs=2)
    wanted = {(f"{n}x{n}", grade) for n in (5, 6, 7, 8) for grade in ("easy", "medium", "hard")}
    assert {(s["size"], s["grade"]) for s in manifest["sets"]} == wanted - {("6x6", "hard")}
    assert manifest["files"] == ["puzzles.jsonl", "pack.pdf", "index.html", "report.html"]
    assert manifest["complete"] and manifest["answers"] == manifest["count"]


def test_the_book_recipe(tmp_path):
    assert read_recipe(ROOT / "configs/book.toml").total == 200
    recipe = shutil.copytree(ROOT / "configs", tmp_path / "configs") / "book.toml"
    recipe.write_text(re.sub(r"count = \d+", "count = 1", recipe.read_text()))  # a slim volume
    manifest = norigen.batch(recipe, tmp_path, jobs=2)
    assert manifest["count"] == 8 and (tmp_path / "pack.pdf").read_bytes().startswith(b"%PDF")
    assert manifest["files"] == ["puzzles.jsonl", "pack.pdf", "cover.pdf"]
    records = list(map(json.loads, (tmp_path / "puzzles.jsonl").read_text().splitlines()))
    assert [level for level, _ in groupby(r["level"] for r in records)] == [1, 2, 3, 4, 5]
    assert not any(r["set"].isdecimal() for r in records)


@pytest.mark.parametrize(
    "line",
    [
        'exclude = ["gone.x"]',
        *(f'pack.{key} = "gone.x"' for key in ("imprint", "font", "design", "front", "back")),
        *(
            f'pack = {{book = "a5", cover = true, {key} = "gone.x"}}'
            for key in ("blurb", "cover_art")
        ),
        *(f'{table}.lang = "gone.po"' for table in ("pack", "page")),
    ],
)
def test_a_missing_file_says_where_it_was_looked_for(cli, line):
    (recipe := Path("books/r.toml")).parent.mkdir()
    recipe.write_text(line + "\n" + FOURS.format(1))
    said = cli("batch", recipe, code=2).stderr
    assert "gone." in said and f"paths start from its folder, {recipe.parent.resolve()}" in said
    assert not Path("output").exists()
