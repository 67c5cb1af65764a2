"""A second export into one folder remembers the first, and loses nothing of it."""

import csv
import shutil
from pathlib import Path

import pytest

import norigen
from tests.publish.test_editing import a_set
from tests.support.folders import snapshot
from tests.support.processes import ROOT

DAYS = [f"2099-03-0{day}" for day in (1, 2, 3)]


def rows(folder="out"):
    with Path(folder, "index.csv").open(encoding="utf-8-sig", newline="") as stream:
        found = list(csv.DictReader(stream))
    listed = {row[key] for row in found for key in ("puzzle", "answer", "steps")} - {""}
    assert listed | {"index.csv"} == {path.name for path in Path(folder).glob("[!.]*")}
    return found


def by_file():
    return {row["puzzle"]: row["url"] for row in rows()}


@pytest.fixture
def month(cli):
    puzzles = (f'[[puzzle]]\nname = "{name}"\nsize = 5\n' for name in "ab")
    Path("c.toml").write_text('salt = "month"\n' + "".join(puzzles))
    norigen.daily_many(3, DAYS[0], archive="days", config="c.toml")


def levels(first, update=False, name="B"):
    sets = a_set(first) + 'name = "Warm up!"\n' + a_set(2, 6)
    Path(f"{name}.toml").write_text(sets)
    norigen.batch(f"{name}.toml", name, update=update)


@pytest.mark.parametrize("names", ["place", "set", "id"])
def test_one_changed_day_is_added(cli, month, names):
    cli("export", "days", "-o", "out", "--names", names)
    before, (new,) = rows(), norigen.replace("days", f"{DAYS[1]}/b")
    again = "export", "days", "-o", "out", "--names", names, "--from", DAYS[1], "--to", DAYS[1]
    assert "Wrote 2 puzzles" in cli(*again, "--add").stderr
    after = rows()
    assert after[:3] + after[4:] == before[:3] + before[4:]
    assert (after[3]["url"], after[3]["number"]) == (norigen.convert(new), "4")
    said = cli(*again, code=1).stderr
    assert "remove 8 exported files" in said and "--add" in said and rows() == after
    assert "remove 8 exported files" in cli(*again, "--force").stderr
    assert len(rows()) == 2


@pytest.mark.parametrize("flags", ["--names set", "--names id", "--add"])
def test_a_top_up_leaves_every_name_its_puzzle(cli, flags):
    levels(2)
    cli("export", "B", "-o", "out", *flags.split())
    before = by_file()
    levels(3, update=True)
    assert "Warning" not in cli("export", "B", "-o", "out", *flags.split()).stderr
    assert by_file().items() > before.items() and len(rows()) == 5
    assert ("warm-up-0003-puzzle.svg" in by_file()) == (flags == "--names set")


def test_a_name_that_changes_its_puzzle_needs_force(cli):
    levels(2)
    cli("export", "B", "-o", "out")
    levels(3, update=True)
    assert "2 exported names (000003, 000004)" in cli("export", "B", "-o", "out", code=1).stderr
    cli("export", "B", "-o", "out", "--force")
    assert [(row["number"], row["set_number"]) for row in rows()][2:4] == [("3", "3"), ("4", "1")]


@pytest.mark.parametrize("names", ["place", "set"])
def test_a_replaced_level_takes_its_row_and_another_batch_does_not(cli, names):
    levels(2), levels(2, name="C")
    norigen.export("B", "out", names=names)
    norigen.replace("B", 2)
    norigen.export("B", "out", names=names, add=True)
    norigen.export("C", "out", names=names, add=True)
    assert norigen.read(Path("out/index.csv")) == norigen.read(Path("B")) + norigen.read(Path("C"))


def test_a_released_export_is_added_to(cli, month):
    (index, *_) = sorted((ROOT / "tests/fixtures/9cb0438").rglob("index.csv"))
    before = rows(shutil.copytree(index.parent, "out"))
    norigen.export("days", "out", add=True, to=DAYS[0])
    assert len(rows()) == len(before) + 2
    assert all(new.items() >= old.items() for old, new in zip(before, rows(), strict=False))


def test_an_export_remembers_its_settings(cli, month):
    Path("mine.po").write_text(norigen.catalog("de"), "utf-8")
    flags = ["--as", "pdf", "--width-mm", 62, "--caption", "--block", "--lang", "mine.po"]
    cli("export", "days", "-o", "whole", "--to", DAYS[1], *flags)
    cli("export", "days", "-o", "out", "--to", DAYS[0], *flags)
    cli("export", "days", "-o", "out", "--add", "--to", DAYS[1])
    assert snapshot("out") == snapshot("whole")
    assert (
        "remove 4 exported files" in cli("export", "days", "-o", "out", "--no-block", code=1).stderr
    )


@pytest.mark.parametrize("names", ["place", "id"])
@pytest.mark.parametrize("source", [["days", "--from", DAYS[1], "--to", DAYS[1]], ["day.json"]])
def test_a_resend_renews_the_next_days_block(cli, month, names, source):
    cli("export", "days", "-o", "out", "--block", "--names", names)
    norigen.replace("days", f"{DAYS[1]}/a")
    shutil.copy(f"days/{DAYS[1]}.json", "day.json")
    forced = ["--force"] * (source == ["day.json"])  # a copy does not show what was retired
    cli("export", *source, "-o", "out", "--add", *forced)
    cli("export", "days", "-o", "anew", "--block", "--names", names)
    assert snapshot("out") == snapshot("anew")


def test_an_edited_picture_stays(cli, month):
    cli("export", "days", "-o", "out")
    Path(f"out/{DAYS[0]}-a-puzzle.svg").write_text("retouched")
    before = snapshot("out")
    for flags in ([], ["--add"], ["--as", "png"]):
        said = cli("export", "days", "-o", "out", *flags, code=1).stderr
        assert f"lose 1 file ({DAYS[0]}-a-puzzle.svg)" in said and snapshot("out") == before
    cli("export", "days", "-o", "out", "--add", "--from", DAYS[1])
    assert snapshot("out") == before


def test_edits_to_the_index_stay(cli, month):
    cli("export", "days", "-o", "out")
    head, first, *rest = (index := Path("out/index.csv")).read_text("utf-8").splitlines()
    index.write_text("\n".join([f"{head},page", f"{first},12", *rest]), "utf-8")
    for _ in range(2):
        assert "1 column (page)" in cli("export", "days", "-o", "out", code=1).stderr
        cli("export", "days", "-o", "out", "--add")
        assert rows()[0]["page"] == "12"
    index.write_text(index.read_text("utf-8").replace(",easy,", ",gentle,", 1), "utf-8")
    assert "1 column (grade)" in cli("export", "days", "-o", "out", "--add", code=1).stderr


@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_the_settings_of_an_earlier_release_are_read_from_its_files(cli, month, kind):
    flags = ["--as", kind, "--width-mm", 62, "--caption", "--block"]
    for folder, more in (("whole", []), ("out", ["--to", DAYS[0]]), ("de", ["--lang", "de"])):
        cli("export", "days", "-o", folder, *flags, *more)
        Path(folder, ".norigen-state").unlink()
    cli("export", "days", "-o", "out", "--add", *["--lang", "en"] * (kind == "png"))
    assert snapshot("out", "[!.]*") == snapshot("whole")
    assert "--lang" in cli("export", "days", "-o", "de", "--add", code=1).stderr
    cli("export", "days", "-o", "de", "--add", "--lang", "de")


def test_an_earlier_releases_pictures_keep_their_edits_and_their_style(cli, month):
    flags = ["--width-mm", 62, "--caption", "--block", "--names", "id"]
    cli("export", "days", "-o", "whole", *flags)
    cli("export", "days", "-o", "out", *flags, "--to", DAYS[0])
    Path("out/.norigen-state").unlink()
    (edited := min(Path("out").glob("*-puzzle.svg"))).write_text("retouched")
    before = snapshot("out")
    assert edited.name in cli("export", "days", "-o", "out", "--add", "--no-caption", code=1).stderr
    assert snapshot("out") == before
    cli("export", "days", "-o", "out", "--add")
    assert edited.read_text() == "retouched"
    cli("export", "days", "-o", "out", "--add", "--force")
    assert snapshot("out", "[!.]*") == snapshot("whole", "[!.]*")


def test_names_keep_their_puzzles_when_the_index_is_sorted_or_lost(cli):
    levels(2), levels(2, name="C")
    cli("export", "B", "-o", "out", "--block")
    before, index = snapshot("out", "*.svg"), Path("out/index.csv")
    head, *lines = index.read_text("utf-8").splitlines()
    index.write_text("\n".join([f"{head},Print Date", "A note", *reversed(lines)]), "utf-8")
    cli("export", "B", "-o", "out", "--add")
    assert all(text in index.read_text("utf-8") for text in ("Print Date", "A note"))
    index.unlink()
    cli("export", "C", "-o", "out", code=1)
    assert snapshot("out", "*.svg") == before


def test_a_block_does_not_lose_its_answer(cli, month):
    cli("export", "days", "-o", "out", "--block", "--from", DAYS[2])
    shutil.copy(f"days/{DAYS[2]}.json", "day.json")
    assert "take the answer out" in cli("export", "day.json", "-o", "out", "--add", code=1).stderr


def test_days_are_chosen_for_packs_and_pages(cli, month):
    assert "Wrote 4 puzzles" in cli("print", "days", "-o", "a.pdf", "--from", DAYS[1]).stderr
    cli("play", "days", "-o", "a.html", "--to", DAYS[0])
    first = norigen.page(sorted(Path("days").glob(f"{DAYS[0]}*"), key=lambda path: path.stem))
    assert Path("a.html").read_text("utf-8") == first


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("days --from 2100-01-01", "run from 2099-03-01 to 2099-03-03"),
        (
            "days --from 2099-03-02 --to 2099-03-01",
            "--from is 2099-03-02, which is later than --to",
        ),
        ("days --to March", "--to: 'March' is not a date"),
        ("norinori/5/4/b5q0ec2 --from 2099-03-01", "it has no date"),
        ("norinori/5/4/b5q0ec2 --names set", "no set and number"),
    ],
)
def test_refusals(cli, month, words, cause):
    assert cause in cli("export", *words.split(), "-o", "out", code=2).stderr
    assert not Path("out").exists()


def test_replace_says_how_to_name_a_whole_day(cli, month):
    assert f"{DAYS[0]}/a {DAYS[0]}/b" in cli("replace", "days", DAYS[0], code=2).stderr
    Path("c.toml").write_text('size = 5\n[[puzzle]]\nname = "b"\nsize = 5')
    norigen.daily(DAYS[0], archive="mixed", config="c.toml")
    assert f"name {DAYS[0]} {DAYS[0]}/b" in cli("replace", "mixed", DAYS[0]).stderr


@pytest.mark.parametrize("kind", ["svg", "pdf"])
def test_an_earlier_releases_caption_and_width_go_on_under_a_tall_grid(cli, kind):
    puzzles = norigen.generate_many(2, "5x12", seed=1)
    for folder, some in (("whole", puzzles), ("out", puzzles[:1])):
        norigen.export(some, folder, kind=kind, caption=True, width_mm=90.25)
        Path(folder, ".norigen-state").unlink()
    norigen.export(puzzles, "out", add=True)
    assert snapshot("out", "[!.]*") == snapshot("whole")


def test_a_missing_font_is_refused_even_for_svg(cli, month):
    assert "gone.ttf" in cli("export", "days", "-o", "out", "--font", "gone.ttf", code=2).stderr
    assert not Path("out").exists()
