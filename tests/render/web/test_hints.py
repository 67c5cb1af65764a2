"""Hint and Nudge."""

import functools
import random

import pytest

import norigen
from norigen.render.web.puzzle_data import progress_key
from tests.support.browser import LANDSCAPE, PHONE, SAVED_ELSEWHERE
from tests.support.grids import BEYOND_URL, EASY, WIDE, made

# Presses Hint from each position until it is solved. For each it gives
# what a screen reader heard, or how it went wrong.
HINTS = """([key, positions]) => positions.map((marks) => {
  const byId = (id) => document.getElementById(id);
  const broken = () => document.querySelectorAll(".broken").length;
  (TAKE_UP)([key, marks]);
  const said = [];
  while (!byId("solved").open) {
    if (said.length > 3 * marks.length) return `stuck from ${marks}`;
    const before = broken();
    byId("hint").click();
    if (broken() && !before) return `broken by a hint from ${marks}`;
    said.push(byId("heard").textContent || byId("message").textContent);
  }
  byId("solved").close();
  return said;
})""".replace("TAKE_UP", SAVED_ELSEWHERE)


def hints_from(table, grid, *positions):
    found = table.page.evaluate(HINTS, [progress_key(grid), positions])
    assert [each for each in found if isinstance(each, str)] == []
    return found


@functools.cache
def at_level(level, size=6):
    return norigen.generate(size, level=level, seed="hints")


def from_one(cells):
    return {(row + 1, column + 1) for row, column in cells}


def cells_of(grid, *regions):
    places = ((r, c) for r in range(grid.height) for c in range(grid.width))
    return from_one((r, c) for r, c in places if grid.regions[r][c] in regions)


def reach(table, puzzle, wanted):
    """Press Hint up to the first step that is wanted, and return that step."""
    steps = norigen.explain(puzzle, order="simplest")
    at = next(at for at, step in enumerate(steps) if wanted(step))
    for _ in range(at + 1):
        table.page.locator("#hint").dispatch_event("click")
    return steps[at]


def test_a_hint_rings_its_cells_and_says_why(table):
    steps = norigen.explain(EASY, order="simplest")
    for step in steps[:4]:
        table.press("Hint")
        assert table.having(".hinted") == from_one(step.shade + step.dot)
    assert 30 < table.colour(min(table.having(".hinted[data-mark=dot]")), part="") < 55  # amber
    table.click((2, 2))
    assert table.having(".hinted") == set()


def test_a_region_is_tinted_for_the_eye_and_named_for_the_ear(table):
    table.press("Hint")
    sentence = "There are only two cells in the {}, so shade r1c4 and r1c5."
    assert table.text("message") == sentence.format("tinted region")
    assert table.drawn("#ground .tint") == {(1, 4), (1, 5)}
    spoken = table.page.locator("main").aria_snapshot()
    assert sentence.format("region at r1c4") in spoken and "tinted" not in spoken


@pytest.mark.parametrize(("level", "lang"), [(2, "en"), (4, "de"), (5, "ja"), (5, "en")])
def test_hints_from_a_blank_board_say_the_simplest_walk(play, level, lang):
    puzzle = at_level(level, 7)
    table = play(puzzle, lang=lang)
    steps = norigen.explain(puzzle, order="simplest", lang=lang)
    last = max(at for at, step in enumerate(steps) if step.shade)
    assert hints_from(table, puzzle.grid, "." * 49) == [[step.text for step in steps[: last + 1]]]
    assert tuple(row.replace("+", ".") for row in table.marks) == puzzle.solution
    assert table.page.locator("html").get_attribute("lang") == lang


@pytest.mark.parametrize(
    "kind", [("10", "easy"), ("10", "medium"), ("8", "hard"), ("7x6", "medium")]
)
def test_the_last_cell_comes_within_four_hints(play, kind):
    puzzle = made(*kind)
    table, solution = play(puzzle), "".join(puzzle.solution)
    for cell in (at for at, mark in enumerate(solution) if mark == "#"):
        [said] = hints_from(table, puzzle.grid, f"{solution[:cell]}.{solution[cell + 1 :]}")
        row, column = divmod(cell, puzzle.grid.width)
        assert 1 <= len(said) <= 4
        assert f"shade r{row + 1}c{column + 1}" in said[-1] and "{" not in "".join(said)


@pytest.mark.parametrize(("level", "size"), [(4, 6), (5, 6)])
def test_hint_alone_finishes_from_every_single_wrong_mark(play, level, size):
    puzzle = at_level(level, size)
    solution = "".join(puzzle.solution)
    wrong = [
        "." * at + ("+" if mark == "#" else "#") + "." * (len(solution) - at - 1)
        for at, mark in enumerate(solution)
    ]
    for mark, said in zip(solution, hints_from(play(puzzle), puzzle.grid, *wrong), strict=True):
        assert sum("was wrong" in text for text in said) == 1, (mark, said)


def test_hint_alone_finishes_from_any_board(play):
    puzzle, chance = at_level(5, 7), random.Random(2)
    right = "".join(puzzle.solution)
    boards = [
        "".join(
            chance.choices([mark, "#", "+", "."], [share, noise, noise, 1])[0] for mark in right
        )
        for share in (0.1, 0.5, 2)
        for noise in (0, 0.05, 0.3, 5)
    ]
    assert all(hints_from(play(puzzle), puzzle.grid, *boards, "#" * 49, "+" * 49))


def test_a_step_is_still_offered_beside_a_wrong_mark(table):
    table.click((2, 1))
    table.press("Hint")
    assert table.marks[:2] == ["...##", "#...."]


def test_a_wrong_mark_in_the_way_is_announced_and_then_cleared(table):
    table.click((1, 3))
    table.press("Hint")
    assert "A wrong mark is in the way" in table.text("message")
    assert table.marks[0] == "..#.."
    table.press("Hint")
    assert table.text("message") == "The shading on r1c3 was wrong, and is cleared."
    assert (table.marks[0], table.having(".hinted")) == (".....", {(1, 3)})


def test_a_hint_says_when_it_overwrites_a_wrong_mark(play):
    table = play(WIDE)
    table.put(".+##+/.#++./...#./#....")
    table.press("Hint")
    assert table.marks == ["++##+", "##++.", "++.#.", "+#..."]
    assert table.text("message").endswith("This replaces what was wrong on r4c1.")


def test_where_the_ladder_stalls_hint_says_so_and_still_finishes(play):
    table, grid = play(BEYOND_URL), norigen.grade(BEYOND_URL).grid
    [said] = hints_from(table, grid, "." * grid.width * grid.height)
    at = len(norigen.explain(BEYOND_URL, order="simplest"))
    assert "No technique applies" in said[at] and "taken from the solution" in said[at + 1]


def test_cases_are_drawn_one_at_a_time(play):
    puzzle = at_level(4, 7)
    table = play(puzzle)
    step = reach(table, puzzle, lambda step: step.others and step.cases)
    assert table.drawn("#ground .tint") == cells_of(puzzle.grid, step.region)
    assert table.drawn("#ground .hatch") == cells_of(puzzle.grid, *step.others)
    assert "hatched" not in table.text("heard")
    assert not table.page.get_by_text("Follow the trial").is_visible()
    marks, case = table.marks, step.cases[0]
    table.press(*["Next step"] * (len(case.chain) + 1 + bool(case.chain)))
    assert table.drawn("#reason .fails") == from_one(case.fails_at)
    assert table.drawn("#reason .ghost.shade") | table.having("[data-mark=shade]") >= from_one(
        case.shade
    )
    assert table.having(".withheld") >= from_one(step.shade + step.dot)
    assert table.drawn("#reason .premise") <= table.having(":not([data-mark=open])")
    assert table.marks == marks
    table.click(min(table.having(".withheld")))
    assert table.having(".withheld") == set() and table.text("place").startswith("1/")


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE])
def test_a_trial_is_followed_on_one_screen_and_outlasts_taps(play, screen):
    puzzle = at_level(5, 7)
    table = play(puzzle, **screen)
    trial = reach(table, puzzle, lambda step: step.trials).trials[0]
    table.press("Next step")
    assert table.drawn("#reason .ghost") == from_one([trial.cell])
    for link in trial.chain:
        table.press("Next step")
        assert table.drawn("#reason .ghost") >= from_one(link.shade + link.dot)
        assert all(map(table.in_sight, ("#board", "#message", "#forward")))
    place, cell = table.text("place"), min(table.having("[data-mark=open]:not(.withheld)"))
    table.click(cell, cell)
    assert table.text("place") == place
    table.press("Next step")
    assert table.drawn("#reason .fails") == from_one(trial.fails_at)
    table.press("Put the reason away")
    assert table.page.locator("#reason *, #ground *").count() == 0


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE])
def test_a_whole_trial_can_be_read_at_once(play, screen):
    puzzle = at_level(5, 7)
    table = play(puzzle, **screen)
    [trial] = reach(table, puzzle, lambda step: step.trials).trials
    table.page.get_by_text("Follow the trial").click()
    _, *links, _ = table.page.locator("#chain li").all_inner_texts()
    assert links == [link.text for link in trial.chain]
    assert all(map(table.in_sight, ("#board", "#forward", "#hint")))
    table.press("Put the reason away")
    assert not table.page.get_by_text("Follow the trial").is_visible()


def test_a_nudge_shows_where_to_look_and_writes_nothing(table):
    table.press("Nudge")
    assert table.text("message") == "Look at the tinted region."
    assert table.drawn("#ground .tint") == {(1, 4), (1, 5)}
    assert table.having("[data-mark=open]") == cells_of(EASY, *range(9))
    table.press("Hint")
    for step in norigen.explain(EASY, order="simplest")[1:6]:
        before = table.marks
        table.press("Nudge")
        assert table.marks == before
        assert bool(table.drawn("#ground .tint")) == (step.region is not None)
        assert bool(table.having(".hinted")) == (step.region is None)
        table.press("Hint")
