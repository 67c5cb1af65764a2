from base64 import b64decode
from itertools import chain, combinations, product

import pytest

import norigen
from tests.editor.drawings import drawing, grid_of, of_grid

PUZZLE = norigen.generate(6, seed="editor")
FINISHED = of_grid(PUZZLE.grid)
SKETCH = drawing("AA....", *["......"] * 5)
AMBIGUOUS = drawing("AABB", "AABB", "CCDD", "CCDD")
TWO_MOVES_AWAY = drawing("AAAB", "AABB", "CCDD", "CCDD")


def test_a_new_grid_is_blank(editor):
    opened = editor("--size", "5x4").ask("open")
    assert opened["drawing"] == drawing(*["....."] * 4)
    assert opened["file"] is opened["place"] is None


def test_a_domino_region_is_forced(server):
    for name in ("analyse", "reason"):
        found = server.ask(name, drawing=SKETCH)
        assert (found["shade"], found["dot"]) == ([0, 1], [2, 6, 7])
    assert found["steps"][0]["region"] == [0, 1] and "puzzle" not in found


def test_patches_of_one_number_are_separate_regions(server):
    found = server.ask("analyse", drawing=drawing("AA.AA", "....."))
    assert found["shade"] == [0, 1, 3, 4]
    found = server.ask("analyse", drawing=drawing("..AA.", "..BB."))
    assert (found["verdict"], found["conflict"]) == ("none", [2, 3, 7, 8])


def test_a_unique_grid_is_graded_and_playable(server):
    assert server.ask("analyse", drawing=FINISHED)["verdict"] == "unique"
    found = server.ask("reason", drawing=FINISHED, level=5)
    assert (found["level"], found["effort"]) == (PUZZLE.level, norigen.effort(PUZZLE))
    assert found["puzzle"]["solution"] == "".join(PUZZLE.solution)


def test_suggestions_are_unique_and_respect_locks(server):
    moves = server.ask("suggest", drawing=FINISHED, level=None)["moves"]
    for move in moves:
        assert norigen.grade(grid_of(move["drawing"])).level == move["level"]
    cell = moves[0]["cells"][0]
    left = server.ask("suggest", drawing=FINISHED, locked=[cell], level=moves[-1]["level"])["moves"]
    assert all(cell not in move["cells"] and move["level"] == moves[-1]["level"] for move in left)
    assert "free cells" in server.call("suggest", drawing=SKETCH)[1]["error"]


def test_a_repair_of_several_moves_keeps_locked_regions(server):
    grid = grid_of(TWO_MOVES_AWAY)
    for cell in 0, 3:
        (move,) = server.ask("suggest", drawing=TWO_MOVES_AWAY, locked=[cell])["moves"]
        mended = grid_of(move["drawing"])
        assert len(move["cells"]) > 1 and norigen.check(mended)
        assert grid.masks[grid.regions[0][cell]] in mended.masks


@pytest.mark.parametrize("grid", [AMBIGUOUS, TWO_MOVES_AWAY, drawing(*["AAAA"] * 4)])
def test_rivals_are_counted_up_to_twenty(server, grid):
    found, regions = server.ask("analyse", drawing=grid), grid["regions"]
    choices = [combinations([c for c in range(16) if regions[c] == r], 2) for r in set(regions)]
    shadings = ({divmod(cell, 4) for cell in chain(*pairs)} for pairs in product(*choices))
    count = sum(
        all(sum(abs(r - y) + abs(c - x) == 1 for y, x in cells) == 1 for r, c in cells)
        for cells in shadings
    )
    assert (len(set(found["solutions"])), found["counted"]) == (min(count, 20), count <= 20)


@pytest.mark.parametrize("sketch", [SKETCH, drawing(*["......"] * 6)])
def test_completing_keeps_what_is_drawn(server, sketch):
    first, second = (server.ask("complete", drawing=sketch, level=3, seed=n) for n in (1, 2))
    assert first != second and norigen.grade(grid_of(first["drawing"])).level == 3
    if sketch is SKETCH:
        assert first["drawing"]["regions"].count(0) == 2 and first["drawing"]["regions"][1] == 0


def test_a_refusal_names_regions_by_their_places(server):
    status, answer = server.call(
        "complete", drawing=drawing("AA..", "BB..", "....", "...."), seed=1
    )
    assert status == 400 and "the region at r1c1, the region at r2c1" in answer["error"]


def test_completing_never_redraws_a_finished_grid(server):
    assert server.ask("complete", drawing=FINISHED, seed=1)["drawing"] == FINISHED


@pytest.mark.parametrize("kind", ["url", "penpa", "sketch"])
def test_exports_load_again(server, kind):
    text = server.ask("export", drawing=FINISHED, title="<b>", **{"as": kind})["text"]
    assert server.ask("load", text=text)["drawing"] == FINISHED


def test_pictures(server):
    def picture(kind, drawing=FINISHED, **more):
        return server.ask("export", drawing=drawing, **{"as": kind}, **more)["text"]

    assert b64decode(picture("png", AMBIGUOUS)).startswith(b"\x89PNG")
    assert picture("svg") == norigen.picture(PUZZLE).decode()
    assert picture("svg", answer=True) == norigen.picture(PUZZLE, solution=True).decode()
