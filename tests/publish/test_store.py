"""Batches, archives, exports and sites share one store, which never leaves them half changed."""

import json
import os
import shutil
import signal
import stat
import tempfile
from pathlib import Path

import pytest
from PIL import Image

import norigen
from norigen import InputError, UnmetError
from tests.publish.test_editing import a_set, files
from tests.publish.test_editing_interruptions import stopped_at
from tests.support.grids import WIDE, WIDE_URL, made
from tests.support.processes import ROOT

DAYS = "2099-03-01", "2099-03-02"


@pytest.fixture
def batch(cli):
    Path("r.toml").write_text("page = true\n" + a_set(3))
    norigen.batch("r.toml", "B")
    return Path("B")


def hidden(folder):
    return [path.name for path in Path(folder).rglob(".*") if path.name != ".norigen-state"]


def test_an_unquoted_accent_opens_again(cli):
    Path("r.toml").write_text(a_set(2) + '[pack]\nbook = "6x9"\ncover = true\naccent = 336699')
    ids = norigen.batch("r.toml", "B")["sha256"]
    assert norigen.batch("r.toml", "B")["sha256"] == ids and norigen.replace("B", 1)


def test_the_released_folder_with_an_unquoted_accent_opens_again(cli):
    old = shutil.copytree(ROOT / "tests/fixtures/9cb0438", Path("old"))
    (recipe,) = old.rglob("numeric-accent.toml")
    before = norigen.read(folder := recipe.with_suffix(""))
    cli("batch", recipe, "-o", folder)
    cli("replace", folder, 1)
    assert norigen.read(folder)[1:] == before[1:]


def test_replace_finds_the_catalog_of_a_page(cli):
    Path("conf").mkdir()
    Path("conf/mine.po").write_text(norigen.catalog("de"), "utf-8")
    Path("conf/a.toml").write_text(a_set(2) + '[page]\nlang = "mine.po"')
    cli("batch", "conf/a.toml", "-o", "B")
    cli("replace", "B", 1)
    assert '<html lang="de">' in Path("B/index.html").read_text("utf-8")


@pytest.mark.parametrize("edit", ["replace", "update"])
def test_the_fingerprint_tells_a_lost_list_from_another_as_long(cli, edit):
    old = shutil.copytree(ROOT / "tests/fixtures/format-1/batches", Path("old"))
    right, recipe = old / "full/puzzles.jsonl", old / "second.toml"
    norigen.keep(norigen.generate_many(len(norigen.read(right)), 5, seed=1), "other.jsonl")
    first = recipe.read_text()
    recipe.write_text('seed = "another"\n' + first.replace("seed", "# seed"))
    norigen.batch(recipe, old / "second", update=True)  # needs no list, and must not spoil the test
    recipe.write_text(first + a_set(1, 7))

    def run(*exclude):
        if edit == "replace":
            return norigen.replace(old / "second", 1, exclude=exclude)
        return norigen.batch(recipe, old / "second", update=True, exclude=exclude)

    with pytest.raises(UnmetError, match="give the same `exclude`"):
        run("other.jsonl")
    run(right)
    run("other.jsonl")
    kept = set((old / "second/.excluded").read_text().split())
    assert kept == {grid.id for file in (right, Path("other.jsonl")) for grid in norigen.read(file)}


def test_replace_refuses_a_bad_output_before_it_replaces(cli, batch):
    before = files(batch)
    assert "r.toml" in cli("replace", batch, 1, "-o", "r.toml/new.txt", code=1).stderr
    assert files(batch) == before
    cli("replace", batch, 1, "-o", "B/new.txt")
    assert norigen.read(Path("B/new.txt")) == norigen.read(batch)[:1]


@pytest.mark.parametrize("rename", [1, 3, 4])
def test_two_days_are_each_replaced_once(cli, rename):
    norigen.daily_many(2, DAYS[0], archive="a")
    norigen.replace(shutil.copytree("a", "whole"), DAYS)
    assert stopped_at(rename, signal.SIGKILL, "replace", "a", *DAYS).returncode == -9
    norigen.replace("a", DAYS)
    assert norigen.read(Path("a")) == norigen.read(Path("whole"))
    assert len(Path("a/replaced.txt").read_text().splitlines()) == 2


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="needs a second file system")
def test_a_link_to_another_file_system(batch):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as elsewhere:
        page = Path(shutil.move(batch / "index.html", elsewhere))
        (batch / "index.html").symlink_to(page)
        before = page.read_bytes()
        norigen.replace(batch, 1), norigen.replace(batch, 2)
        assert (batch / "index.html").is_symlink() and page.read_bytes() != before
        assert not hidden(batch) and not hidden(elsewhere)


@pytest.mark.parametrize("flags", ["--append --keep", "--keep", "-o"])
@pytest.mark.parametrize("name", ["B/puzzles.jsonl", "B/manifest.json", f"a/{DAYS[0]}.json"])
def test_no_other_output_edits_a_store(cli, batch, flags, name):
    norigen.daily(DAYS[0], archive="a")
    before = Path(name).read_bytes()
    assert "belongs to a" in cli("check", WIDE_URL, *flags.split(), name, code=2).stderr
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(("rename", "count"), [(1, 3), (3, 2)])
def test_a_terminated_export_is_the_old_one_or_the_new(cli, batch, rename, count):
    norigen.export(batch, "out")
    norigen.keep(norigen.read(batch)[1:], "two.jsonl")
    done = stopped_at(rename, signal.SIGTERM, "export", "two.jsonl", "-o", "out", "--force")
    assert done.returncode == -signal.SIGTERM and not hidden("out")
    assert (
        len(norigen.read(Path("out/index.csv"))) == count == len(list(Path("out").glob("*r.svg")))
    )


def test_a_site_removes_its_old_logo(cli):
    norigen.daily(DAYS[0], archive="a")
    for logo in ("logo.png", "logo.gif", None):
        if logo:
            Image.new("L", (9, 9)).save(logo)
        Path("c.toml").write_text(f'[site]\nlogo = "{logo}"' if logo else "[site]")
        norigen.site("a", "s", date=DAYS[0], config="c.toml")
        assert [path.name[5:] for path in Path("s").glob("site-logo*")] == [logo] * bool(logo)


def test_any_user_of_a_shared_archive_can_take_its_lock(cli):
    modes = []

    def look():
        modes.extend(stat.S_IMODE(path.stat().st_mode) for path in Path("a").glob(".*lock"))

    norigen.daily_many(1, DAYS[0], archive="a", progress=look)
    assert modes == [0o666] and hidden("a") == [".checked"]
    Path("a/.lock").mkdir()  # as impossible to open as the one that another user's release left
    assert norigen.daily(DAYS[1], archive="a")


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ([3], [1, 3], [1]),
        ([3], [5, 3], [1]),
        ([3], [1, 4], [1]),
        ([2, 3], [3, 2], [1, 0]),
        ([2, 3], [3, 4], [0, 1]),
        ([2, 3], [1, 2, 3], [1, 2]),
    ],
)
def test_unnamed_sets_of_one_kind_keep_their_puzzles(cli, before, after, kept):
    def sets(counts, update):
        Path("r.toml").write_text("".join(map(a_set, counts)))
        manifest, grids = norigen.batch("r.toml", "B", update=update), iter(norigen.read(Path("B")))
        return [[next(grids) for _ in range(each["made"])] for each in manifest["sets"]]

    old, new = sets(before, False), sets(after, True)
    assert [new[at][: len(each)] for at, each in zip(kept, old, strict=True)] == old


def test_a_file_may_be_named_by_text(cli):
    norigen.keep([WIDE, made("5", "easy")], "set.jsonl")
    assert norigen.page("set.jsonl") == norigen.page(Path("set.jsonl"))
    assert norigen.export("set.jsonl", "out") == 2 and norigen.pack("set.jsonl").pdf


def test_a_change_cannot_name_files_outside_its_folder(batch):
    (stage := batch / ".norigen-staged").mkdir()
    change = {"written": {}, "removed": [f"..{os.sep}r.toml"], "note": None}
    (stage / "change.json").write_text(json.dumps(change))
    with pytest.raises(InputError, match="is damaged"):
        norigen.replace(batch, 1)
    assert Path("r.toml").exists()
