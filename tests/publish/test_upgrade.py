"""Folders that generator version 1 left, in the hands of this version."""

import json
import re
import shutil

import pytest

import norigen
from norigen.generator import GENERATOR_VERSION
from norigen.generator.themes import choose
from tests.publish.test_damage import interrupted, sealed
from tests.support.processes import ROOT


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/format-1/batches", tmp_path / "old")


def lines(folder):
    """Without the places in their sets, which a journal does not have."""
    text = (folder / "puzzles.jsonl").read_text()
    return re.sub(r',"set":"\d+","number":\d+', "", text).splitlines()


def journalled(folder):
    candidates = (folder / ".journal").read_bytes().splitlines()[1:]
    return {text for id_, _, text, _ in (json.loads(line[9:]) for line in candidates) if id_}


@pytest.mark.parametrize(("name", "code"), [("full", 0), ("second", 0), ("short", 1)])
def test_a_finished_folder_stays_as_it_is(cli, old, name, code):
    files = [old / name / "puzzles.jsonl", old / name / "manifest.json"]
    before = [path.read_bytes() for path in files]
    exclude = ["--exclude", old / "full/puzzles.jsonl"] if name == "second" else []
    cli("batch", old / f"{name}.toml", "-o", old / name, *exclude, code=code)
    assert [path.read_bytes() for path in files] == before


def test_its_pack_and_page_are_written_again(old):
    recipe, before = old / "full.toml", lines(old / "full")
    recipe.write_text(recipe.read_text().replace("page = true", 'page = {title = "New title"}'))
    (old / "full/pack.pdf").unlink()
    assert norigen.batch(recipe, old / "full")["generator"] == 1 and lines(old / "full") == before
    assert "New title" in (old / "full/index.html").read_text("utf-8")
    assert (old / "full/pack.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("recipe", "folder"), [("long", "second"), ("full", "killed-late")])
def test_other_work_is_still_refused(old, recipe, folder):
    with pytest.raises(norigen.UnmetError, match="another recipe"):
        norigen.batch(old / f"{recipe}.toml", old / folder)


def test_lost_puzzles_are_not_quietly_replaced_by_others(old):
    norigen.batch(old / "long.toml", old / "killed-late")
    for recipe, folder in (("full", "full"), ("long", "killed-late")):
        (old / folder / "puzzles.jsonl").unlink()
        with pytest.raises(norigen.UnmetError, match=r"changed or lost.*other puzzles"):
            norigen.batch(old / f"{recipe}.toml", old / folder)


@pytest.mark.parametrize(("recipe", "folder"), [("full", "full"), ("long", "killed-late")])
def test_force_makes_all_anew(old, recipe, folder):
    manifest = norigen.batch(old / f"{recipe}.toml", old / folder, force=True)
    assert manifest["generators"] == [GENERATOR_VERSION]


@pytest.mark.parametrize("name", ["killed-early", "killed-late"])
def test_an_unfinished_folder_keeps_what_it_had(old, name):
    recipe, folder, had = old / "long.toml", old / name, journalled(old / name)
    broken = shutil.copytree(folder, old / "broken")
    manifest = norigen.batch(recipe, folder)
    new = [json.loads(line) for line in set(lines(folder)) - had]
    assert len(new) == 13 - len(had) and {r["generator"] for r in new} == {GENERATOR_VERSION}
    assert manifest["generators"] == [1, GENERATOR_VERSION] and manifest["count"] == 13
    assert norigen.batch(recipe, folder) == manifest
    for after in (1, len(had), len(had) + 1):
        with (broken / ".journal").open("ab") as stream:
            stream.write(b'0123abcd ["half a li')
        interrupted(recipe, broken, after)
    assert norigen.batch(recipe, broken, jobs=2) == manifest and lines(broken) == lines(folder)


def test_a_set_that_had_run_short_costs_later_sets_nothing(old, monkeypatch):
    monkeypatch.setattr("norigen.generator.make.ATTEMPT_CELLS", 200)
    monkeypatch.setattr(choose, "make_any", choose.make_any.__wrapped__)
    had = journalled(old / "killed-short")
    manifest = norigen.batch(old / "short.toml", old / "killed-short")
    assert set() < had < set(lines(old / "killed-short")) and manifest["sets"][1]["made"] == 12


def test_a_spoilt_line_costs_only_its_own_puzzle(old):
    folder, had = old / "killed-late", journalled(old / "killed-late")
    journal = (folder / ".journal").read_bytes().splitlines(keepends=True)
    (folder / ".journal").write_bytes(b"".join([*journal[:2], sealed(b"7"), *journal[3:]]))
    with pytest.raises(norigen.InputError, match="holds no candidate"):
        norigen.batch(old / "long.toml", folder)
    (folder / ".journal").write_bytes(b"".join([*journal[:2], b"\0\n", *journal[3:]]))
    assert norigen.batch(old / "long.toml", folder)["count"] == 13
    assert len(had - set(lines(folder))) == 1


def test_archived_days_stay_beside_new_ones(tmp_path):
    archive = shutil.copytree(ROOT / "tests/fixtures/format-1/archive", tmp_path / "archive")
    before = {path: path.read_bytes() for path in archive.iterdir()}
    days = norigen.daily_many(4, "2026-01-01", archive=archive)
    assert [day.origin.generator for day in days] == [1, 1, 1, GENERATOR_VERSION]
    assert before == {path: path.read_bytes() for path in before}
