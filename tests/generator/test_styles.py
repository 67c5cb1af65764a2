import re
from collections import defaultdict

import pytest

import norigen
from norigen.core.frame import frame_of
from norigen.generator.preferences import corners, wide
from norigen.generator.themes.choose import STYLES, make_any
from norigen.settings.request import Request
from tests.generator.test_symmetric import IMAGES, shares_with_an_image
from tests.support.processes import ROOT

LEVELS = {1: "easy", 2: "easy", 3: "medium", 4: "medium", 5: "hard"}


def regions_of(grid):
    found = defaultdict(set)
    for y, row in enumerate(grid.regions):
        for x, region in enumerate(row):
            found[region].add((y, x))
    return list(found.values())


def in_squares(region):
    squares = ({(y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)} for y, x in region)
    return {cell for square in squares if square <= region for cell in square}


def is_blocks(regions, cells):
    boxes = sum(len(r) == len({y for y, _ in r}) * len({x for _, x in r}) for r in regions)
    return boxes >= 0.75 * len(regions)


def is_rooms(regions, cells):
    room, _, third, *_ = sorted(regions, key=len, reverse=True)
    return len(in_squares(room)) >= min(cells / 5, 45) and len(third) <= len(room) / 2


def is_winding(regions, cells):
    strands = [len(region - in_squares(region)) for region in regions]
    return 5 * sum(strands) >= 4 * cells and 2 * sum(n for n in strands if n >= 6) >= cells


LOOKS = {"blocks": is_blocks, "rooms": is_rooms, "winding": is_winding}


def looks_of(grid):
    return [name for name, has in LOOKS.items() if has(regions_of(grid), grid.width * grid.height)]


@pytest.mark.parametrize("style", LOOKS)
@pytest.mark.parametrize("level", LEVELS)
def test_a_style_is_made_at_every_level(style, level):
    puzzle, _ = make_any(
        Request(size="7x7", grade=LEVELS[level], level=level, style=style), "styles", 0
    )
    again = norigen.grade(puzzle.grid)
    assert (again.solution, again.grade, again.level) == (puzzle.solution, LEVELS[level], level)
    assert style in looks_of(puzzle.grid)


@pytest.mark.parametrize("style", LOOKS)
@pytest.mark.parametrize("size", [(15, 15), (4, 20), (20, 13)])
def test_a_style_holds_on_large_and_narrow_grids(style, size):
    puzzle, _ = make_any(Request(size=size, grade="easy", style=style), "styles", 0)
    assert style in looks_of(puzzle.grid)


def test_a_flaw_is_found_exactly_where_the_style_is_missing():
    requests = [Request(size="8x8", grade="easy", style=style) for style in ("natural", *LOOKS)]
    grids = [make_any(each, "styles", index)[0].grid for each in requests for index in range(3)]
    for style in LOOKS:
        fits = [
            STYLES[style](requests[0], "styles", 0).flaw(list(grid.masks)) is None for grid in grids
        ]
        assert fits == [style in looks_of(grid) for grid in grids]
        assert set(fits) == {True, False}


def test_blocks_begin_as_rectangles_with_two_shaded_cells_each():
    request = Request(size="12x9", grade="easy", style="blocks")
    makers = [STYLES["blocks"](request, "tiles", index) for index in range(5)]
    drafts = [maker.draft(maker.preferences()) for maker in makers]
    assert any(drafts)
    for draft in filter(None, drafts):
        assert sum(draft.masks) == draft.frame.full
        shapes = {(corners(draft.frame, m), (m & draft.solution).bit_count()) for m in draft.masks}
        assert shapes == {(4, 2)}


def test_shapes_do_not_wrap_around_the_frame():
    frame = frame_of(4, 3)
    region = frame.read(["#.##", "#.##", "####"])
    assert corners(frame, region) == 8
    assert frame.rows(wide(frame, region)) == ("..##", "..##", "..##")


def test_the_manual_shows_a_sound_puzzle_of_each_style():
    text = (ROOT / "docs/styles.md").read_text("utf-8")
    shown = dict(re.findall(r"\(images/styles/([\w-]+)\.svg\)\]\((\S+)\)", text))
    assert set(shown) == {*STYLES, *IMAGES, "mixed", "motif", "min-region", "opens-with"}
    for style, url in shown.items():
        puzzle = norigen.grade(norigen.read(url)[0])
        if style in IMAGES:
            assert shares_with_an_image(puzzle, style)[0] >= 0.9
        elif style in STYLES:
            looks = looks_of(puzzle.grid)
            assert not looks if style == "natural" else style in looks
        assert (ROOT / f"docs/images/styles/{style}.svg").is_file()
