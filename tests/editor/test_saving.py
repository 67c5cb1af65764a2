import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest

import norigen
from norigen.core.chance import Chance
from norigen.draw.terminal import BOX, draw
from norigen.editor.bodies import Draft, Drawing, Open, Save
from norigen.editor.document import Document, MustAsk
from tests.editor.drawings import drawing, of_grid

OLD, OTHER, NEW = (norigen.generate(6, seed=seed) for seed in "abc")
GRIDS = [norigen.generate(size, seed="d").grid for size in (5, 7, "6x5", "5x7")]
GRIDS += [OLD.grid, OTHER.grid, NEW.grid]
SKETCH = drawing("AA....", *["......"] * 5)
AMBIGUOUS = drawing("AABB", "AABB", "CCDD", "CCDD")


def record(puzzle, **fields):
    return json.loads(norigen.convert(puzzle, "jsonl")) | fields


class Tab:
    """One puzzle of a file, opened and saved as the page does it."""

    def __init__(self, path, number=None):
        self.document = Document(str(path), 4, 4, Path(click.get_app_dir("norigen"), "drafts"))
        self.opened = self.document.open(Open(number=number))
        self.place = self.opened["place"]

    def save(self, drawn, **fields):
        body = {"drawing": drawn, "place": self.place} | fields
        answer = self.document.save(Save.read(json.dumps(body)))
        self.place = answer.get("place", self.place)
        return answer


def written(format_):
    return lambda grid: norigen.convert(grid, format_).rstrip("\n")


def rows(grid, gap, margin=""):
    return "\n".join(margin + gap.join(map(str, row)) for row in grid.regions)


def graded(grid):
    return norigen.grade(grid).record() | {"note": "mine"}


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def janko(grid):
    areas = "\n".join(" ".join(str(at + 1) for at in row) for row in grid.regions)
    return f"rows {grid.height}\ncols {grid.width}\nauthor Ann\n[areas]\n{areas}"


NOTES = ("# Zoë's puzzles\n\n", "# Number {}\n", "\n", "\n", "\n# The end  ")
# For each format: a puzzle's text, then the file's head, what stands before and after each puzzle,
# what stands between two, and the file's tail.
FORMATS = {
    "url": (written("url"), "Zoë's\n", "No. {}: <", "> is nice", "\n\n", "\n"),
    "links in a line": (written("url"), "", "({}) ", "", " and ", ""),
    "penpa": (written("penpa"), *NOTES),
    "pzprv3": (written("pzprv3"), *NOTES),
    "grid": (written("grid"), *NOTES),
    "spaced": (lambda grid: rows(grid, " "), *NOTES),
    "commas": (lambda grid: rows(grid, ","), *NOTES),
    "quoted": (lambda grid: rows(grid, " ", "> "), *NOTES),
    "puzzlekit": (lambda grid: f"{grid.height} {grid.width}\n{rows(grid, ' ')}", *NOTES),
    "boxes": (lambda grid: "\n".join([*draw(grid, BOX, ()), norigen.convert(grid)]), *NOTES),
    "janko": (janko, "", "[begin]\ntitle {}\n", "\n[end]", "\n\n", "\n"),
    "jsonl": (lambda grid: compact(graded(grid)), *NOTES),
    "json": (lambda grid: json.dumps(graded(grid), indent=2), "[ ", "", "", " ,\n", "]"),
    "object": (lambda grid: compact(graded(grid)), '{"by": "Zoë", "puzzles": [', "", "", ",", "]}"),
    "python": (lambda grid: compact(grid.regions), "ALL = [\n", " ", ", # it's {}", "\n", "\n]\n"),
    "named links": (written("url"), "[", '["No. {}", "', '"]', ", ", "]"),
    "csv": (written("url"), "name;url;Notes\n", '"No. {}";', '; "a;\nZoë"', "\n", "\n"),
    "markdown": (written("url"), "| name | url |\n|---|---|\n", "| No. {} | ", " |", "\n", ""),
}
ENCODINGS = [("", "utf-8"), *(("\ufeff", f"utf-{x}") for x in ("8", "16-le", "16-be", "32-le"))]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("format_", FORMATS)
def test_a_save_changes_one_puzzle_and_no_other_byte(tmp_path, format_, seed):
    text_of, head, before, after, between, tail = FORMATS[format_]
    chance, path = Chance(f"{format_} {seed}"), tmp_path / "all.txt"
    (mark, encoding), newline = ENCODINGS[seed], chance.shuffled(["\n", "\r\n", "\r"])[0]

    def data(puzzles):
        parts = (before.format(name) + text_of(grid) + after.format(name) for name, grid in puzzles)
        return (mark + head + between.join(parts) + tail).replace("\n", newline).encode(encoding)

    first, second, added, *others = chance.shuffled(GRIDS)
    puzzles = list(enumerate(others))
    path.write_bytes(data(puzzles[:3]))
    name, _ = chance.shuffled(puzzles[:3])[0]
    tab = Tab(path, name + 1)
    assert (tab.opened["count"], tab.opened["drawing"]) == (3, of_grid(others[name]))
    # Before the second save, another program adds a puzzle and changes their order.
    for grid, on_disk in (first, puzzles[:3]), (second, chance.shuffled(puzzles)):
        path.write_bytes(data([(at, others[at]) for at, _ in on_disk]))
        others[name] = grid
        tab.save(of_grid(grid))
        assert path.read_bytes() == data([(at, others[at]) for at, _ in on_disk])

    old, grids = path.read_bytes().decode(encoding), norigen.read(path)
    assert Tab(path, 5).save(of_grid(added))["number"] == 5
    assert norigen.read(path) == [*grids, added]
    new = path.read_bytes().decode(encoding)
    assert any(new.startswith(old[:at]) and new.endswith(old[at:]) for at in range(len(old) + 1))


def test_a_sketch_keeps_the_text_around_and_beside_it(tmp_path):
    text = "My first sketch\n# a note\n{}  # top row\n....\n# middle\n....\n\nSend it to Ann.\n"
    (path := tmp_path / "one.txt").write_text(text.format("AA.."))
    Tab(path).save(drawing("AABB", "....", "...."))
    assert path.read_text() == text.format("AABB")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("A;A;;\n;;;\n;;;\n;;;\n", "A;A;B;B\nA;A;B;B\nC;C;D;D\nC;C;D;D\n"),
        ("1 3\n- - -\n0 0 0\n", "4 4\n0 0 1 1\n0 0 1 1\n2 2 3 3\n2 2 3 3\n"),
        ("# My\r\nAB\nAB\r# end\n", "# My\r\nAABB\r\nAABB\r\nCCDD\nCCDD\r# end\n"),
        ("AAB/CCB/CCB\n", "AABB\nAABB\nCCDD\nCCDD\n"),
        ("1. AB\n2. AB\n3. CC\n4. CC\n", "1. AABB\n2. AABB\n3. CCDD\n4. CCDD\n"),
    ],
)
def test_typed_rows_keep_their_layout(tmp_path, before, after):
    (path := tmp_path / "one.txt").write_text(before, newline="")
    Tab(path).save(AMBIGUOUS)
    assert path.read_bytes().decode() == after


def test_a_sketch_among_other_puzzles_opens_with_its_free_cells(tmp_path):
    text = f"{norigen.convert(OLD)}\n\n# Unfinished\n{{}}\n....\n....\n\n{norigen.convert(NEW)}\n"
    (path := tmp_path / "all.txt").write_text(text.format("AA.."))
    tab = Tab(path, 2)
    assert tab.opened["drawing"] == drawing("AA..", "....", "....")
    tab.save(drawing("AABB", "....", "...."))
    assert path.read_text() == text.format("AABB")


def test_a_lone_record_becomes_a_list(tmp_path):
    (path := tmp_path / "one.json").write_text(json.dumps(first := {"url": norigen.convert(OLD)}))
    Tab(path, 2).save(of_grid(NEW.grid))
    assert json.loads(path.read_text()) == [first, record(norigen.grade(NEW.grid))]


def test_a_sketch_goes_beside_a_file_that_cannot_hold_it(tmp_path):
    (path := tmp_path / "all.txt").write_text(before := norigen.convert(OLD))
    (tmp_path / "all-2.txt").write_text("taken")
    with pytest.raises(MustAsk) as asked:
        Tab(path).save(SKETCH)
    assert Tab(path).save(SKETCH, way=asked.value.offer) == {"beside": "all-3.txt"}
    assert Tab(tmp_path / "all-3.txt").opened["drawing"] == SKETCH
    assert (path.read_text(), (tmp_path / "all-2.txt").read_text()) == (before, "taken")


def test_of_two_editors_that_save_at_once_one_is_asked(tmp_path):
    (path := tmp_path / "all.txt").write_text(norigen.convert(OLD))
    tabs = {OTHER.grid: Tab(path), NEW.grid: Tab(path)}
    with ThreadPoolExecutor() as threads:
        saves = {grid: threads.submit(tab.save, of_grid(grid)) for grid, tab in tabs.items()}
    (late,) = (grid for grid, save in saves.items() if save.exception())
    tabs[late].save(of_grid(late), way=saves[late].exception().offer)
    assert norigen.read(path) == [*(tabs.keys() - {late}), late]


def test_copies_of_a_grid_are_told_apart(tmp_path):
    (path := tmp_path / "all.txt").write_text(f"{norigen.convert(OLD)}\n" * 2)
    first, second = Tab(path, 1), Tab(path, 2)
    second.save(of_grid(NEW.grid))
    with pytest.raises(MustAsk):
        first.save(of_grid(OTHER.grid))
    assert norigen.read(path) == [OLD.grid, NEW.grid]


def test_a_link_opens_but_has_no_file():
    tab = Tab(norigen.convert(OLD))
    assert tab.opened["drawing"] == of_grid(OLD.grid)
    with pytest.raises(norigen.InputError, match="no file"):
        tab.save(SKETCH)


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
def test_any_drawing_reads_back(tmp_path, suffix):
    chance = Chance(suffix)
    for width, height in [(4, 4), (5, 9), (12, 12), (2, 2), (7, 3)]:
        tab = Tab(path := tmp_path / f"new{width}{suffix}")
        for free in (20, 3, 1, 0):
            labels = [0, 1, 2, *[None] * free] * width * height
            regions = chance.shuffled(labels)[: width * height]
            regions[0] = None if free else regions[0]
            drawn = Drawing(width=width, height=height, regions=regions)
            tab.save(drawn.model_dump())
            assert Drawing(**Tab(path).opened["drawing"]).shape() == drawn.shape()


def test_a_record_keeps_only_the_fields_that_hold(tmp_path):
    (path := tmp_path / "one.jsonl").write_text(json.dumps(record(OLD, note="Zoë", effort=1)))
    Tab(path).save(of_grid(NEW.grid))
    assert json.loads(path.read_text()) == record(norigen.grade(NEW.grid), note="Zoë")
    Tab(path).save(AMBIGUOUS)
    assert set(json.loads(path.read_text())) == {
        *("format", "id", "width", "height", "regions", "url", "note")
    }


def test_a_finished_sketch_takes_up_the_fields_in_its_comment(tmp_path):
    (path := tmp_path / "one.jsonl").write_text('# {"note":"mine"}\nAA..\n....\n')
    Tab(path).save(of_grid(NEW.grid))
    assert json.loads(path.read_text()) == graded(NEW.grid)


def test_a_record_keeps_the_regions_that_were_drawn(tmp_path):
    sketch = ["AA....", *["......"] * 5]
    grid = norigen.complete(sketch, seed=1).grid
    Tab(path := tmp_path / "one.jsonl").save(of_grid(grid), sketch=sketch)
    assert json.loads(path.read_text())["sketch"] == sketch
    assert Tab(path).opened["drawing"] == of_grid(grid) | {"filled": list(range(2, 36))}


def test_a_grade_is_not_left_stale(tmp_path, cli):
    path = tmp_path / "one.csv"
    path.write_text(f"name;grade;level;url\nAnn;hard;for kids;{norigen.convert(OLD)}\n")
    Tab(path).save(of_grid(NEW.grid))
    assert path.read_text().endswith(f"\nAnn;easy;for kids;{norigen.convert(NEW)}\n")
    cli("generate", "--size", 6, "--format", "text", "-o", path := tmp_path / "one.txt")
    Tab(path).save(of_grid(NEW.grid))
    assert path.read_text().startswith("# 1. 6x6\n") and norigen.read(path) == [NEW.grid]


def test_an_empty_draft_does_not_override_the_size(tmp_path):
    draft = {"id": "1", "timeline": {"now": drawing("..", "..")}}
    Tab(path := tmp_path / "new.txt").document.keep(Draft.read(json.dumps(draft)))
    opened = Tab(path).opened
    assert "timeline" not in opened and opened["drawing"]["width"] == 4


def test_a_failed_save_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "one.txt").write_text(before := norigen.convert(OLD))
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        Tab(path).save(of_grid(NEW.grid))
    assert path.read_text() == before and list(tmp_path.iterdir()) == [path]


def test_an_added_grid_is_typed_like_the_last(tmp_path):
    (path := tmp_path / "one.txt").write_text("0,0,1\n2,2,1\n")
    Tab(path, 2).save(AMBIGUOUS)
    assert path.read_text() == "0,0,1\n2,2,1\n\n0,0,1,1\n0,0,1,1\n2,2,3,3\n2,2,3,3\n"
