"""Manifests and journals that are not as a batch left them."""

import copy
import json
import re
import zlib

import pytest

import norigen
from norigen import InputError
from norigen.publish import series
from norigen.publish.batch.manifest import read_manifest

SET = '[[set]]\nsize = {}\ngrade = "easy"\ncount = {}\n'
OPTIONAL = {"answers", "generators", "max_region", "allow", "shortfall", "page", "pack", "per_page"}
OPTIONAL |= {"title", "scores"}
AS_IN_A_RECIPE = [("seed", 1), ("pack", True), ("page", True)]


@pytest.fixture
def recipe(tmp_path):
    (path := tmp_path / "recipe.toml").write_text(SET.format(4, 30) + SET.format(5, 4))
    return path


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), inner
            yield from places(inner, (*path, key))


def test_every_field_of_a_manifest_is_checked(recipe, tmp_path):
    controls = 'max_region = 9\nallow = ["two-cells", "two-left", "beside-pair"]\n'
    recipe.write_text(SET.format(6, 3) + controls + "[page]\n[pack]\nper_page = 2\n")
    whole, file = norigen.batch(recipe, tmp_path), tmp_path / "manifest.json"
    assert read_manifest(file) == whole and whole["sets"][0]["rejected"]
    whole["sets"][0]["shortfall"] = "ran out"
    for (*parents, key), value in places(whole):
        parent = damaged = copy.deepcopy(whole)
        for step in parents:
            parent = parent[step]
        named = key if isinstance(key, str) else parents[-1]
        for wrong in (True, 1, 0.5, "x", [], {}):
            if type(wrong) is not type(value) and (key, wrong) not in AS_IN_A_RECIPE:
                parent[key] = wrong
                file.write_text(json.dumps(damaged))
                with pytest.raises(InputError, match=rf"{named}.*`force`"):
                    read_manifest(file)
        if isinstance(key, str) and key not in OPTIONAL and "rejected" not in parents:
            del parent[key]
            file.write_text(json.dumps(damaged))
            with pytest.raises(InputError, match=f"{key} is missing"):
                read_manifest(file)


def test_a_damaged_manifest_is_named_and_force_replaces_it(cli, recipe, tmp_path):
    whole, file = norigen.batch(recipe, tmp_path), tmp_path / "manifest.json"
    text = json.dumps(whole)
    for damaged, cause in [
        (text.replace('"made"', '"maid"'), "sets 1: made is missing"),
        (
            re.sub(r'"scores": \[\d+,', '"scores": [', text),
            "sets 1: scores must be two whole numbers",
        ),
        ("[]", "must be a table"),
    ]:
        file.write_text(damaged)
        message = cli("batch", recipe, "-o", tmp_path, code=2).stderr
        assert "manifest.json" in message and cause in message and file.read_text() == damaged
    assert norigen.batch(recipe, tmp_path, force=True) == whole


def sealed(body):
    return b"%08x %s\n" % (zlib.crc32(body), body)


def interrupted(recipe, folder, after):
    """The journal's lines."""
    left = iter(range(after))

    def progress():
        if next(left, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        norigen.batch(recipe, folder, progress=progress)
    return (folder / ".journal").read_bytes().splitlines(keepends=True)


@pytest.mark.parametrize(
    ("number", "line"),
    [
        (0, b"my notes\n"),
        (0, sealed(b"[1]")),
        (0, sealed(b"{")),
        (2, sealed(b"{")),
        (2, sealed(b"7")),
        (2, sealed(b'["a", 1, "{}"]')),
        (2, sealed(b'["a", 1, "{}", {}]')),
        (2, sealed(b'["a", 1, "[]", {}]')),
        (2, sealed(b'["a", 1, "{\\"regions\\": 3}", {}]')),
        (2, sealed(b'["", 0, "none", {"stalled": "2"}]')),
    ],
)
def test_a_damaged_journal_is_named_and_force_replaces_it(recipe, tmp_path, number, line):
    recipe.write_text(SET.format(5, 5))
    lines = interrupted(recipe, tmp_path, 3)
    lines[number] = line
    (tmp_path / ".journal").write_bytes(b"".join(lines))
    with pytest.raises(InputError, match=r"\.journal: this is damaged.*`force`"):
        norigen.batch(recipe, tmp_path)
    assert (tmp_path / ".journal").read_bytes() == b"".join(lines)
    assert norigen.batch(recipe, tmp_path, force=True) == norigen.batch(recipe, tmp_path / "whole")


@pytest.mark.parametrize("line", [b"", b"\0\0\xff\n"], ids=["lost", "garbled"])
def test_a_spoilt_line_is_made_again(recipe, tmp_path, line):
    lines = interrupted(recipe, tmp_path, 32)
    lines[2] = line
    (tmp_path / ".journal").write_bytes(b"".join(lines))
    assert norigen.batch(recipe, tmp_path) == norigen.batch(recipe, tmp_path / "whole")


def test_a_journal_from_a_more_patient_release_keeps_its_sets_apart(recipe, tmp_path, monkeypatch):
    interrupted(recipe, tmp_path, 32)
    monkeypatch.setattr(series, "MOST_REPEATS", 1)
    resumed = norigen.batch(recipe, tmp_path)
    assert not resumed["complete"] and resumed == norigen.batch(recipe, tmp_path / "whole")


def test_a_journal_cut_short_in_its_first_line_counts_for_nothing(recipe, tmp_path):
    (journal := tmp_path / ".journal").write_bytes(b'0a1b2c3d "01')
    assert norigen.batch(recipe, tmp_path)["complete"]
    journal.write_bytes(b'0a1b2c3d "01')
    recipe.write_text(SET.format(5, 2))
    with pytest.raises(norigen.UnmetError, match="another recipe"):
        norigen.batch(recipe, tmp_path)
