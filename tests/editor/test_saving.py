import json

import pytest

import norigen
from norigen.core.chance import Chance
from norigen.editor.bodies import Drawing, Save
from norigen.editor.document import Document, MustAsk
from tests.editor.drawings import drawing, of_grid
from tests.support.processes import run

OLD, OTHER, NEW = (norigen.generate(6, seed=seed) for seed in "abc")
SKETCH = drawing("AA....", *["......"] * 5)
AMBIGUOUS = drawing("AABB", "AABB", "CCDD", "CCDD")


def record(puzzle, **fields):
    return json.loads(norigen.convert(puzzle, "jsonl")) | fields


def opened(path):
    return Document(str(path), 4, 4)


def save(document, drawn, force=False):
    return document.save(
        Save(drawing=Drawing(**drawn), stamp=document.open()["stamp"], force=force)
    )


def test_a_saved_sketch_opens_elsewhere(editor, tmp_path):
    server = editor(path := tmp_path / "new.txt")
    first = server.ask("open")
    assert (first["file"], first["stamp"], path.exists()) == ("new.txt", None, False)
    stamp = server.ask("save", drawing=SKETCH, stamp=None)["stamp"]
    assert server.ask("open") == first | {"drawing": SKETCH, "stamp": stamp}
    assert norigen.analyse(path).shade == ((0, 0), (0, 1))
    assert norigen.complete(path, seed=1).grid.masks[0] == 0b11

    path.write_text("# theirs\nAA..\n....\n")
    status, answer = server.call("save", drawing=SKETCH, stamp=stamp)
    assert (status, answer["ask"]) == (409, True) and path.read_text().endswith("\nAA..\n....\n")
    server.ask("save", drawing=SKETCH, stamp=stamp, force=True)
    assert path.read_text().startswith("# theirs\nAA....\n")


def test_a_link_opens_but_has_no_file():
    document = opened(norigen.convert(OLD))
    assert document.open()["drawing"] == of_grid(OLD.grid)
    with pytest.raises(norigen.InputError, match="no file"):
        save(document, SKETCH)


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
def test_any_drawing_reads_back(tmp_path, suffix):
    document, chance = opened(tmp_path / f"new{suffix}"), Chance(suffix)
    for width, height in [(4, 4), (5, 9), (12, 12), (2, 2), (7, 3)]:
        for free in (0, 1, 3, 20):
            labels = [0, 1, 2, *[None] * free] * width * height
            regions = chance.shuffled(labels)[: width * height]
            drawn = Drawing(width=width, height=height, regions=regions)
            save(document, drawn.model_dump())
            assert Drawing(**document.open()["drawing"]).sketch()[:2] == drawn.sketch()[:2]


@pytest.mark.parametrize("format_", ["jsonl", "url", "pzprv3", "grid", "text", "csv"])
def test_a_file_keeps_its_format_and_its_other_puzzles(tmp_path, format_):
    def written(name, *puzzles):
        (source := tmp_path / "source").write_text("\n".join(map(norigen.convert, puzzles)))
        assert run("convert", source, "--format", format_, "-o", tmp_path / name).returncode == 0
        return tmp_path / name

    path = written("both", OLD, OTHER)
    document, before = opened(path), path.read_bytes()
    with pytest.raises(MustAsk, match="will be kept"):
        save(document, of_grid(NEW.grid))
    with pytest.raises(MustAsk, match="LOST"):
        save(document, SKETCH)
    assert path.read_bytes() == before
    save(document, of_grid(NEW.grid), force=True)
    assert norigen.read(path) == [NEW.grid, OTHER.grid]
    after = path.read_bytes()
    assert after.splitlines()[-1] == before.splitlines()[-1]
    assert after.count(b"\n") == before.count(b"\n") and OLD.id.encode() not in after


def test_the_edited_puzzle_is_found_after_the_file_changed(tmp_path):
    (path := tmp_path / "list.json").write_text(json.dumps([record(OLD)], indent=2))
    document = opened(path)
    path.write_text(json.dumps([record(OTHER), record(OLD, name="mine")], indent=2))
    document.save(Save(drawing=Drawing.of(NEW.grid), force=True))
    first, second = json.loads(path.read_text())
    assert first == record(OTHER) and (second["id"], second["name"]) == (NEW.id, "mine")


@pytest.mark.parametrize("restart", [False, True])
def test_a_record_keeps_only_the_fields_that_hold(tmp_path, restart):
    (path := tmp_path / "one.jsonl").write_text(json.dumps(record(OLD, note="Zoë", effort=1)))
    save(document := opened(path), SKETCH)
    assert norigen.analyse(path).verdict == "open"
    save(document := opened(path) if restart else document, of_grid(NEW.grid))
    assert json.loads(path.read_text()) == record(norigen.grade(NEW.grid), note="Zoë")
    save(document, AMBIGUOUS)
    assert set(json.loads(path.read_text())) == {
        *("format", "id", "width", "height", "regions", "url", "note")
    }


def test_a_completed_record_opens_as_its_puzzle(tmp_path):
    puzzle = norigen.complete(["AA....", *["......"] * 5], seed=1)
    (path := tmp_path / "one.jsonl").write_text(norigen.convert(puzzle, "jsonl"))
    assert opened(path).open()["drawing"] == of_grid(puzzle.grid)


def test_a_table_keeps_the_setters_columns(tmp_path):
    path = tmp_path / "one.csv"
    path.write_text(
        f'name;grade;url;Notes\r\nAnn;hard;{norigen.convert(OLD)};"a;b"\r\n', newline=""
    )
    save(opened(path), of_grid(NEW.grid))
    assert path.read_bytes().decode().endswith(f'\nAnn;easy;{norigen.convert(NEW)};"a;b"\r\n')


def test_a_failed_save_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "one.txt").write_text(before := norigen.convert(OLD))
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        save(opened(path), SKETCH)
    assert path.read_text() == before and list(tmp_path.iterdir()) == [path]
