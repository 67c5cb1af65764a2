"""What release 28be7bc stored opens whole, and grows without `--force`. Never regenerate it.

Line 2 of `themes` was replaced, and its pack has the design `house`, a copy of `modern` with one
label changed. `archive` was made with `daily.toml`. Its 2099-03-01/Big was replaced, and its
2026-03-02/quick is `pinned.jsonl`. `site` publishes it up to 2026-03-02. `plain-archive` was made
without a config. Each export got its second puzzle by `--add`, and `export-desk` had `DESK` as its
flags. `mine.po` is the catalog for de-AT, with four entries reworded.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.packs import opened, text
from tests.support.stored import FIXTURES, ids, ids_of, index, manifest, records, visible

STORED = FIXTURES / "28be7bc"
CONFIG = ("--config", "daily.toml")
THEMES = ("batch", "themes.toml", "-o", "themes", "-j", 1)
DESK = ("--as", "pdf", "--width-mm", 62, "--caption", "--block")


@pytest.fixture(autouse=True)
def _a_copy(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


def unchanged(*paths):
    return all(Path(path).read_bytes() == (STORED / path).read_bytes() for path in paths)


def days_in(folder):
    return sorted(Path(folder).glob("2*.json"), key=lambda path: path.stem)


def words_in(path):
    return " ".join(text(page) for page in opened(Path(path).read_bytes()).pages)


def test_a_themed_batch_keeps_its_puzzles_and_gets_its_pack_again(cli):
    for flags in ((), ("--update",)):
        cli(*THEMES, *flags)
        assert unchanged("themes/puzzles.jsonl")
        assert manifest("themes")["replaced"] == manifest(STORED / "themes")["replaced"]
    Path("themes/pack.pdf").unlink()
    cli(*THEMES)
    assert all(part in words_in("themes/pack.pdf") for part in ("Themed pack", "House rules"))


def test_a_themed_batch_grows_and_takes_a_replacement(cli):
    before, recipe = records("themes/puzzles.jsonl"), Path("themes.toml")
    grown = recipe.read_text().replace("count = 4", "count = 5").replace("count = 2", "count = 3")
    recipe.write_text(grown)
    cli(*THEMES, "--update")
    after = records("themes/puzzles.jsonl")
    assert after[:4] + after[5:7] == before
    assert "theme" in after[4] and after[7]["controls"] == before[5]["controls"]
    cli("replace", "themes", 6)
    new = records("themes/puzzles.jsonl")[5]
    assert new["id"] != before[4]["id"] and new["controls"] == before[4]["controls"]


def test_an_archive_keeps_its_days_and_grows(cli):
    days = days_in("archive")
    args = ("daily", "--archive", "archive", *CONFIG, "--format", "jsonl")
    found = cli(*args, "--date", "2026-03-01", "--days", 3).records
    found += cli(*args, "--date", "2099-03-01", "--days", 4).records
    assert ids(*days) == [each["id"] for each in found[:4] + found[6:12]] and unchanged(*days)
    assert [each["name"] for each in found] == ["quick", "Big"] * 7
    assert len({each["id"] for each in found}) == 14


def test_an_archives_replaced_puzzle_stays_out_and_others_can_follow(cli):
    retired = Path("archive/replaced.txt").read_text()
    cli("replace", "archive", "2099-03-01/Big", *CONFIG)
    (new,) = ids("archive/2099-03-01--big.json")
    assert new not in retired and [new] != ids(STORED / "archive/2099-03-01--big.json")
    assert Path("archive/replaced.txt").read_text().startswith(retired)
    assert unchanged("archive/2099-03-01.json", "archive/2026-03-02.json")


def test_an_archive_without_a_config_grows_and_is_published(cli):
    days = days_in("plain-archive")
    args = ("--archive", "plain-archive", "--date", "2026-03-01", "--days", 3, "--format", "jsonl")
    found = cli("daily", *args).records
    assert len(found) == 3 and found[:2] == records(*days)
    cli("site", "plain-archive", "-o", "new-site")
    assert ids(*days_in("new-site/days")) == [each["id"] for each in found] and unchanged(*days)


def test_a_site_is_extended(cli):
    published = ids(*days_in("site/days"))
    cli("daily", "--archive", "archive", "--date", "2026-03-03", *CONFIG)
    cli("site", "archive", "-o", "site", *CONFIG)
    days = days_in("site/days")
    assert ids(*days) == ids(*days_in("archive")[:6]) and ids(*days[:4]) == published
    listing = Path("site/days.js").read_text("utf-8")
    assert all(f'"{day.stem}"' in listing and day.with_suffix(".js").exists() for day in days)
    front = Path("site/index.html").read_text("utf-8")
    for part in ("Stored daily", "Made at home", "site-logo.png", "privacy.html"):
        assert part in front
    assert unchanged("site/site-logo.png", "archive/2026-03-02.json")


def test_a_day_is_added_to_a_desks_export(cli):
    rows, names = index("export-desk"), visible("export-desk")
    cli("export", "archive/2099-03-03.json", "-o", "export-desk", *DESK, "--add")
    *earlier, new = index("export-desk")
    assert [{key: row[key] for key in rows[0]} for row in earlier] == rows
    assert [new["id"]] == ids("archive/2099-03-03.json")
    assert visible("export-desk") == names | {new["puzzle"], new["answer"], new["block"]}
    assert unchanged(*(f"export-desk/{name}" for name in names - {"index.csv"}))


def test_a_replaced_day_is_sent_to_the_desk_again(cli):
    names = visible("export-desk")
    cli("replace", "archive", "2099-03-02/quick", *CONFIG)
    cli("export", "archive/2099-03-02.json", "-o", "export-desk", *DESK, "--add")
    listed = [row["id"] for row in index("export-desk")]
    assert listed == ids("archive/2099-03-01.json", "archive/2099-03-02.json")
    assert visible("export-desk") == names
    assert not unchanged("export-desk/2099-03-02-quick-puzzle.pdf")


def test_a_puzzle_is_added_to_an_export_of_svgs(cli):
    names, listed = visible("export-svg"), ids_of(cli, "export-svg/index.csv")
    assert listed == [*ids_of(cli, "own.txt"), *ids("pinned.jsonl")]
    cli("export", "themes/puzzles.jsonl", "-o", "export-svg", "--add")
    assert ids_of(cli, "export-svg/index.csv") == listed + ids("themes/puzzles.jsonl")
    assert "000008-answer.svg" in visible("export-svg")
    assert unchanged(*(f"export-svg/{name}" for name in names - {"index.csv"}))


@pytest.mark.parametrize(
    "flags",
    [
        ("--book", "6x9", "--lessons", "--nudges", "--cover", "cover.pdf", "--front", "front.md"),
        ("--sheets",),
    ],
)
def test_a_copied_design_prints(cli, flags):
    Path("front.md").write_text("# Foreword\n\n| Day |\n| --- |\n| Monday |\n")
    cli("print", "themes", "-o", "out.pdf", "--design", "house", "--title", "Housed", *flags)
    assert "Housed" in words_in("out.pdf")
    if "--book" in flags:
        assert "House rules" in words_in("out.pdf") and "Monday" in words_in("out.pdf")
        assert "Housed" in words_in("cover.pdf")


@pytest.mark.parametrize("kept", ["book.typ", "teaching.typ", "tools.typ"])
def test_a_design_that_kept_only_some_files_prints(cli, kept):
    for path in Path("house").glob("*.typ"):
        if path.name not in ("design.typ", kept):
            path.unlink()
    flags = ("--design", "house", "--book", "6x9", "--lessons", "--nudges")
    cli("print", "pinned.jsonl", "-o", "out.pdf", "--title", "Housed", *flags)
    assert "Housed" in words_in("out.pdf")


def test_a_catalogs_own_wording_is_used(cli):
    cli("export", "pinned.jsonl", "--lang", "mine.po", "-o", "out", "--caption", "--steps")
    assert "So geht" in Path("out/000001-answer.svg").read_text("utf-8")
    steps = json.loads(Path("out/000001-steps.json").read_bytes())["steps"]
    assert any("besteht aus bloß zwei Kästchen" in step["text"] for step in steps)
    cli("play", "themes", "--lang", "mine.po", "-o", "page.html")
    assert "Kleiner Wink" in Path("page.html").read_text("utf-8")
    cli("print", "themes", "--lang", "mine.po", "-o", "book.pdf", "--book", "6x9")
    assert "6 Knobeleien" in words_in("book.pdf")


def test_a_site_that_has_lost_a_script_is_mended(cli):
    (script := Path("site/days/2026-03-02.js")).unlink()
    cli("site", "archive", "-o", "site", *CONFIG, "--date", "2026-03-02")
    assert script.is_file()
