"""What release 9cb0438 stored opens whole in every later one. Never regenerate these fixtures.

`edited` was built with `--exclude excluded.txt`. Then line 2 was replaced, line 3 was replaced
with `own.txt`, the first set grew by `--update`, and line 5 was replaced. The folders in
`interrupted` were killed on their way to `after.toml`, and the `.jsonl` files beside them come
from unbroken runs. In `archive`, 2099-03-01/Big was replaced and 2099-03-02/quick is `pinned.txt`.
"""

import json
import shutil
from pathlib import Path

import pytest

import norigen
from tests.support.packs import opened, text
from tests.support.stored import FIXTURES, ids, ids_of, index, manifest, records, visible

STORED = FIXTURES / "9cb0438"
CONFIG = ("--config", "daily.toml")
EDITED = ("batch", "edited.toml", "-o", "edited", "-j", 1)


@pytest.fixture(autouse=True)
def _a_copy(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


def unchanged(*paths):
    return all(Path(path).read_bytes() == (STORED / path).read_bytes() for path in paths)


def test_an_edited_batch_keeps_its_puzzles_and_gets_its_pack_and_page_again(cli):
    for name in ("pack.pdf", "index.html"):
        Path("edited", name).unlink()
    for flags in ((), ("--exclude", "excluded.txt"), ("--update",)):
        cli(*EDITED, *flags)
        assert unchanged("edited/puzzles.jsonl")
        for key in ("recipe", "replaced", "excluded", "sets", "files", "sha256"):
            assert manifest("edited")[key] == manifest(STORED / "edited")[key]
    assert "Edited page" in Path("edited/index.html").read_text("utf-8")
    assert "Edited pack" in text(opened(Path("edited/pack.pdf").read_bytes()).pages[0])


def test_a_replace_goes_on_without_the_recipe(cli):
    Path("edited.toml").unlink()
    before, retired = records("edited/puzzles.jsonl"), manifest("edited")["replaced"]
    cli("replace", "edited", 1)
    new, *others = records("edited/puzzles.jsonl")
    assert others == before[1:] and (new["set"], new["number"]) == ("First", 1)
    assert new["id"] not in {each["id"] for each in (*before, *retired)}
    gone = {"id": before[0]["id"], "set": "First", "number": 1}
    assert manifest("edited")["replaced"] == [*retired, gone]
    assert "Kleiner Wink" in Path("edited/index.html").read_text("utf-8")
    pages = opened(Path("edited/pack.pdf").read_bytes()).pages
    assert any("Printed at home." in text(page) for page in pages)


def test_what_was_excluded_stays_out(cli):
    for grid in norigen.read(Path("excluded.txt")):
        said = cli("replace", "edited", 1, "--with", norigen.convert(grid), code=1).stderr
        assert "is excluded" in said
    assert unchanged("edited/puzzles.jsonl")


def test_an_update_goes_on(cli):
    before, recipe = records("edited/puzzles.jsonl"), Path("edited.toml")
    recipe.write_text(recipe.read_text().replace("count = 4", "count = 7"))
    cli(*EDITED, "--update")
    after = records("edited/puzzles.jsonl")
    assert after[:4] + after[7:] == before and len({each["id"] for each in after}) == 9
    assert [after[2]["id"]] == ids_of(cli, "own.txt")


@pytest.mark.parametrize(
    "name", ["update-journal", "update-part-moved", "update-half-staged", "new-journal"]
)
def test_interrupted_work_is_finished_and_keeps_its_puzzles(cli, name):
    kind, folder = name.partition("-")[0], Path("interrupted", name)
    flags = ["--update"] if kind == "update" else []
    journals = folder.glob(".journal")
    lines = [line for path in journals for line in path.read_bytes().splitlines()[1:]]
    made = {json.loads(line[9:])[0] for line in lines if line.endswith(b"]")}
    cli("batch", "interrupted/after.toml", "-o", folder, "-j", 1, *flags)
    unbroken = Path(f"interrupted/{kind}-unbroken.jsonl")
    assert set() < made & set(ids(unbroken)) <= set(ids(folder / "puzzles.jsonl")) or not lines
    assert manifest(folder)["count"] == 12 and manifest(folder)["complete"]
    assert visible(folder) == {"puzzles.jsonl", "manifest.json", "index.html"}
    assert not {".journal", ".update", ".staged"} & {path.name for path in folder.iterdir()}
    cli("replace", folder, 12)


@pytest.mark.parametrize(("name", "count"), [("update-part-moved", 12), ("update-half-staged", 2)])
def test_a_staged_edit_counts_only_if_it_is_whole(cli, name, count):
    folder = Path("interrupted", name)
    cli("replace", folder, 1)
    assert manifest(folder)["count"] == count
    assert ids(folder / "puzzles.jsonl")[1:] == ids("interrupted/update-unbroken.jsonl")[1:count]


def test_an_archive_keeps_its_days_and_grows(cli):
    days = sorted(Path("archive").glob("*.json"), key=lambda path: path.stem)
    args = ("--archive", "archive", "--date", "2099-03-01", "--days", 4, "--format", "jsonl")
    found = cli("daily", *args, *CONFIG).records
    assert found[:6] == records(*days) and unchanged(*days)
    assert [each["name"] for each in found] == ["quick", "Big"] * 4
    assert len({each["id"] for each in found}) == 8
    assert [found[2]["id"]] == ids_of(cli, "pinned.txt")


def test_an_archives_replaced_puzzle_stays_out_and_others_can_follow(cli):
    retired = Path("archive/replaced.txt").read_text().split()[0]
    old = norigen.daily("2099-03-01", name="Big", config="daily.toml", archive="fresh")
    with Path("archive/replaced.txt").open("a") as stream:
        stream.write(f"{old.id} 2099-03-01/Big\n")
    Path("archive/2099-03-01--big.json").unlink()
    again = norigen.daily("2099-03-01", name="Big", config="daily.toml", archive="archive")
    assert again.id not in (old.id, retired)
    cli("replace", "archive", "2099-03-03/quick", *CONFIG)
    assert ids("archive/2099-03-03.json") != ids(STORED / "archive/2099-03-03.json")
    assert unchanged("archive/2099-03-03--big.json", "archive/2099-03-02.json")


@pytest.mark.parametrize("folder", ["export-numbered", "export-dated"])
def test_an_export_is_read_back_and_replaced(cli, folder):
    listed = [row["id"] for row in index(folder)]
    assert len(listed) == 2 and ids_of(cli, f"{folder}/index.csv") == listed
    assert [ids_of(cli, Path(folder, row["steps"]))[0] for row in index(folder)] == listed
    Path(folder, "notes.txt").write_text("mine")
    cli("export", "own.txt", "-o", folder, "--as", "png", "--no-steps", "--force")
    assert visible(folder) == {"index.csv", "notes.txt", "000001-puzzle.png", "000001-answer.png"}
    assert ids_of(cli, f"{folder}/index.csv") == ids_of(cli, "own.txt")


def test_a_site_is_extended(cli):
    published = sorted(Path("site/days").glob("*.json"))
    cli("site", "archive", "-o", "site", "--date", "2099-03-03", *CONFIG)
    assert len(published) == 4 and unchanged(*published, "site/site-logo.png")
    listing = Path("site/days.js").read_text("utf-8")
    for day in Path("archive").glob("*.json"):
        copy = Path("site/days", day.name)
        assert records(copy) == records(day) and copy.with_suffix(".js").exists()
        assert f'"{day.stem}"' in listing
    front = Path("site/index.html").read_text("utf-8")
    assert all(part in front for part in ("Stored daily", "Made at home", "site-logo.png"))


def test_a_catalogs_own_wording_is_used(cli):
    args = ("interrupted/update-unbroken.jsonl", "--lang", "mine.po")
    cli("export", "own.txt", *args[1:], "-o", "out", "--caption", "--steps")
    assert "So geht 1 auf" in Path("out/000001-answer.svg").read_text("utf-8")
    steps = json.loads(Path("out/000001-steps.json").read_bytes())["steps"]
    assert any("besteht aus bloß zwei Kästchen" in step["text"] for step in steps)
    cli("play", *args, "-o", "page.html")
    assert "Kleiner Wink" in Path("page.html").read_text("utf-8")
    cli("print", *args, "-o", "book.pdf", "--book", "6x9")
    assert "12 Knobeleien" in text(opened(Path("book.pdf").read_bytes()).pages[0])
