"""Hint and Nudge."""

import functools
import random
import re

import pytest

import norigen
from norigen.core.board import Board
from norigen.draw.figures import figures_of
from norigen.web.puzzle_data import progress_key
from norigen.words.catalogs import shipped
from norigen.words.phrase import Message
from tests.support.browser import LANDSCAPE, PHONE, SAVED_ELSEWHERE
from tests.support.grids import BEYOND_URL, EASY

WITH_TRIALS = "https://puzz.link/p?norinori/7/7/c63499b4g3uuffpf60"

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

# Presses Hint until the puzzle is solved, and gives every frame of every hint.
FRAMES = """() => {
  const byId = (id) => document.getElementById(id);
  const cellOf = (shape) => {
    const { x, y, width, height } = shape.getBBox();
    const scale = shape.tagName === "text" ? 100 : 1;
    return [y + height / 2, x + width / 2].map((at) => Math.floor(at / scale));
  };
  const drawn = (selector, value) =>
    [...byId("reason").querySelectorAll(selector)].map((each) => [cellOf(each), value(each)]);
  const frame = () => ({
    seen: byId("message").textContent,
    heard: byId("heard").textContent,
    letters: drawn("text", (each) => each.textContent),
    ghosts: drawn(".ghost", (each) => each.matches(".shade")),
  });
  const hints = [];
  while (!byId("solved").open && hints.length < 500) {
    byId("hint").click();
    hints.push([frame()]);
    while (!byId("forward").matches(".spent")) {
      byId("forward").click();
      hints.at(-1).push(frame());
    }
  }
  return hints;
}"""


def hints_from(table, grid, *positions):
    found = table.page.evaluate(HINTS, [progress_key(grid), positions])
    assert [each for each in found if isinstance(each, str)] == []
    return found


@functools.cache
def at_level(level, size=6, seed="hints"):
    return norigen.generate(size, level=level, seed=seed)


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


def test_cells_are_lettered_for_the_eye_and_named_for_the_ear(table):
    table.press("Hint")
    assert table.text("message") == "The grey region has only two cells. So shade A and B."
    assert table.having(".grey") == table.having(".lettered") == {(1, 4), (1, 5)}
    spoken = table.page.locator("main").aria_snapshot()
    assert "The region at r1c4 has only two cells. So shade r1c4 and r1c5." in spoken
    assert "grey" not in spoken


def check_figure(figure, frames, voice, place):
    """Take a figure's frames off the list. A frame holds one or more of its sentences."""
    seen, heard = voice.sentences(figure.words), figure.description
    if figure.role == "way":
        seen, heard = (
            voice(Message("coach.way", {**place, "cells": text})) for text in (seen, heard)
        )
    taken = [frames.pop(0)]
    while len(voice.sentences(each["seen"] for each in taken)) < len(seen) and frames:
        taken.append(frames.pop(0))
    assert voice.sentences(each["seen"] for each in taken) == seen
    assert voice.sentences(each["heard"] for each in taken) == heard
    assert {tuple(cell): text for cell, text in taken[-1]["letters"]} == figure.scene.letters
    assert {(tuple(c), shaded) for c, shaded in taken[-1]["ghosts"]} == set(figure.scene.ghosts)
    return taken


@pytest.mark.parametrize(
    ("level", "size", "seed", "lang"),
    [(2, 7, "hints", "en"), (4, 7, "hints", "de"), (5, 7, 2, "ja"), (5, 8, "p3", "en")],
)
def test_hints_from_a_blank_board_tell_the_walk_as_its_figures_do(play, level, size, seed, lang):
    puzzle, voice = at_level(level, size, seed), shipped(lang, lang)
    table, board = play(puzzle, lang=lang), Board(puzzle.grid)
    hints = table.page.evaluate(FRAMES)
    for step, frames in zip(norigen.explain(puzzle, order="simplest"), hints, strict=False):
        place, said = {"number": 0, "total": len(step.ways)}, []
        for figure in figures_of(board, step, voice):
            place["number"] += figure.role == "way"
            first = frames[0]["seen"]
            if figure.depth and first in said and not first.startswith(figure.words[0]):
                frames.pop(0)  # what the next cases prove, said again
            said += [each["seen"] for each in check_figure(figure, frames, voice, place)]
        assert frames == []
        board = board.after(step.shade, step.dot)
    assert tuple(row.replace("+", ".") for row in table.marks) == puzzle.solution
    assert table.page.locator("html").get_attribute("lang") == lang


def test_hint_alone_finishes_from_any_board(play):
    puzzle, chance = norigen.grade(WITH_TRIALS), random.Random(2)
    right = "".join(puzzle.solution)
    boards = [
        "".join(
            chance.choices([mark, "#", "+", "."], [share, noise, noise, 1])[0] for mark in right
        )
        for share in (0.1, 0.5, 2)
        for noise in (0, 0.05, 0.3, 5)
    ]
    assert all(hints_from(play(puzzle), puzzle.grid, *boards, "#" * 49, "+" * 49))


def test_a_wrong_mark_in_the_way_is_announced_and_then_cleared(table):
    table.click((1, 3))
    table.press("Hint")
    assert "A wrong mark is in the way" in table.text("message")
    assert table.marks[0] == "..#.."
    table.press("Hint")
    assert table.text("message") == "The shading on A was wrong, and is cleared."
    assert (table.marks[0], table.having(".hinted")) == (".....", {(1, 3)})


def test_where_the_ladder_stalls_hint_says_so_and_still_finishes(play):
    table, grid = play(BEYOND_URL), norigen.grade(BEYOND_URL).grid
    [said] = hints_from(table, grid, "." * grid.width * grid.height)
    at = len(norigen.explain(BEYOND_URL, order="simplest"))
    assert "No technique applies" in said[at] and "taken from the solution" in said[at + 1]


def test_cases_are_drawn_one_at_a_time(play):
    puzzle = at_level(4, 7)
    table = play(puzzle)
    step = reach(table, puzzle, lambda step: step.cases)
    assert table.having(".grey") == cells_of(puzzle.grid, step.region)
    assert not table.page.get_by_text("Follow the trial").is_visible()
    marks = table.marks
    table.press("Next step")
    supposed = table.drawn("#reason .ghost.shade")
    assert supposed | table.having("[data-mark=shade]") >= from_one(step.cases[0].shade)
    assert table.having(".withheld") >= from_one(step.shade + step.dot)
    assert table.marks == marks
    table.click(min(table.having(".withheld")))
    assert table.having(".withheld") == set() and table.text("place").startswith("1/")


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE])
def test_a_trial_is_followed_on_one_screen_and_outlasts_taps(play, screen):
    puzzle = norigen.grade(WITH_TRIALS)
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
    assert table.text("place") != place
    table.press("Put the reason away")
    assert table.page.locator("#reason *, .grey").count() == 0


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE])
def test_a_whole_trial_can_be_read_at_once(play, screen):
    puzzle = norigen.grade(WITH_TRIALS)
    table = play(puzzle, **screen)
    [trial] = reach(table, puzzle, lambda step: step.trials).trials
    table.page.get_by_text("Follow the trial").click()
    seen = table.page.locator("#chain li [aria-hidden]").all_inner_texts()
    assert len(seen) == len(trial.chain) + 2 and seen[0].startswith("Suppose")
    named = set(re.findall(r"\b[A-Z]\d?\b", " ".join(seen)))
    assert named == set(table.page.locator("#reason text").all_text_contents())
    assert all(map(table.in_sight, ("#board", "#forward", "#hint")))
    table.press("Put the reason away")
    assert not table.page.get_by_text("Follow the trial").is_visible()


@pytest.mark.parametrize("screen", [PHONE | {"viewport": {"width": 320, "height": 480}}, LANDSCAPE])
def test_a_long_reason_shows_whole_and_leaves_the_board_and_buttons_still(play, screen):
    table = play(at_level(4, 7), lang="de", **screen)
    seen = table.page.evaluate("""() => {
      const byId = (id) => document.getElementById(id);
      const box = (id) => byId(id).getBoundingClientRect();
      const seen = [];
      while (!byId("solved").open) {
        const [board, hint, message, room] = ["board", "hint", "message", "words"].map(box);
        const whole = message.top >= room.top && message.bottom <= room.bottom;
        const begun = message.top + 30 < innerHeight && board.top >= 0;
        seen.push([`${board.width} ${hint.top - board.top}`, whole && (begun || !message.height)]);
        byId("hint").click();
      }
      return seen;
    }""")
    places, readable = zip(*seen, strict=True)
    assert len(set(places)) == 1 and all(readable)


def test_the_cursor_leaves_a_hint_in_sight(table):
    def middle():
        x, y = table.centre(1, 4).values()
        return table.page.screenshot(clip={"x": x - 15, "y": y - 15, "width": 30, "height": 30})

    table.press("Hint")
    letter, whole = middle(), table.cell(1, 4).screenshot()
    table.keys("ArrowDown ArrowRight ArrowRight ArrowRight")
    assert middle() == letter and table.cell(1, 4).screenshot() != whole


def test_a_nudge_shows_where_to_look_and_writes_nothing(table):
    table.press("Nudge")
    assert table.text("message") == "Look at the grey region."
    assert table.having(".grey") == {(1, 4), (1, 5)}
    assert table.having("[data-mark=open]") == cells_of(EASY, *range(9))
    table.press("Hint")
    for step in norigen.explain(EASY, order="simplest")[1:6]:
        before = table.marks
        table.press("Nudge")
        assert table.marks == before
        assert bool(table.having(".grey")) == (step.region is not None)
        assert bool(table.having(".hinted")) == (step.region is None)
        table.press("Hint")
