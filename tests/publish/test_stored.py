"""What users stored in format 1 opens in every later release. Never regenerate these fixtures."""

import json
import shutil

import pytest

from norigen.settings.recipe import read_recipe
from tests.support.processes import ROOT


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "stored")


def test_the_set(cli, stored):
    path = stored / "set/puzzles.jsonl"
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert cli("convert", path, "--format", "jsonl").records == records
    regraded = cli("grade", path, "--format", "jsonl").records
    for key in ("id", "solution", "grade", "url", "seed"):
        assert [record[key] for record in regraded] == [record[key] for record in records]
    assert "4 puzzles" in cli("print", path, "-o", "pack.pdf").stderr


def test_the_recipe_and_manifest(cli, stored):
    assert read_recipe(stored / "recipe.toml").total == 4
    manifest = json.loads((stored / "set/manifest.json").read_text())
    assert cli(
        "batch", stored / "recipe.toml", "-o", stored / "set", "--format", "jsonl"
    ).records == [manifest]


def test_the_archive(cli, stored):
    records = [json.loads(path.read_text()) for path in sorted(stored.glob("archive/*.json"))]
    args = (
        "--archive",
        stored / "archive",
        "--date",
        "2026-01-01",
        "--days",
        3,
        "--format",
        "jsonl",
    )
    assert cli("daily", *args).records == records
    assert "3 days" in cli("site", stored / "archive", "-o", "site", "--date", "2026-01-03").stderr
