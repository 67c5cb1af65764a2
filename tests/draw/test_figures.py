"""Pictures of steps, nudges and the walkthrough."""

import io
import re
from functools import cache
from html import escape, unescape

import pytest
from PIL import Image

import norigen
from norigen.core.board import Board
from norigen.draw.figures import each_choice, figures_of, nudge_figure
from norigen.draw.lesson_figures import key
from norigen.draw.picture import to_picture
from norigen.logic.coaching import coaching
from norigen.logic.walks import steps_from
from norigen.settings.language import voice_for
from norigen.web.teaching import to_walkthrough
from norigen.words.phrase import PHRASES
from norigen.words.voice import ENGLISH, Voice
from tests.support.processes import run


@cache
def puzzle(level):
    return norigen.generate(8, level=level, seed="p3")


@cache
def walk(level=5):
    board, found = Board(puzzle(level).grid), []
    for step in steps_from(board, None, "simplest"):
        found.append((board, step))
        board = board.after(step.shade, step.dot)
    return found


@pytest.mark.parametrize("level", [3, 4, 5])
def test_words_and_picture_have_the_same_letters(level):
    for board, step in walk(level):
        cells = {}
        first, *_ = figures = figures_of(board, step)
        for figure in figures:
            role, scene, words = figure.role, figure.scene, figure.words
            text = re.sub(r"\bA (?=2×2|square|domino)", "", " ".join(words))
            named, drawn = set(re.findall(r"\b[A-Z]\d?\b", text)), set(scene.letters.values())
            assert set() < named <= drawn  # a way also shows the cells that the step marks
            assert drawn - named <= set(first.scene.letters.values() if role == "way" else ())
            assert not re.search(r"r\d+c\d", text) and scene.marks == board.marks
            for (row, column), letter in scene.letters.items():
                assert row in scene.view[0] and column in scene.view[1]
                assert cells.setdefault(letter, (row, column)) == (row, column)


def test_every_case_is_drawn_with_its_own_choice():
    drawn = 0
    for board, step in walk():
        cases = [each for each in figures_of(board, step) if (each.role, each.depth) == ("case", 0)]
        choices = [each.shade for case in step.cases for each in (case, *case.more)]
        assert len(choices) == sum(1 + len(case.alike) for case in step.cases)
        assert len(cases) == len(choices) + len(step.trials) + len(step.dropped)
        for figure, case in zip(cases, each_choice(step.cases), strict=False):
            supposed = {cell for cell, shaded in figure.scene.ghosts if shaded}
            assert {(r, c) for r, c in case.shade if board.marks[r][c] == "."} <= supposed
        drawn += len(cases)
    assert drawn > 10


def test_screen_readers_get_coordinates_in_their_own_language():
    board, step = walk()[0]
    for code, name in {
        "en": "r6c8",
        "de": "Z6S8",
        "fr": "L6C8",
        "es": "F6C8",
        "ja": "6行8列",
    }.items():
        assert name in figures_of(board, step, voice_for(code))[0].description


def test_the_three_marks_of_the_key_differ_in_grey():
    pictures = [to_picture(sample.scene, "png", 30) for sample in key()]
    greys = [Image.open(io.BytesIO(picture)).convert("L") for picture in pictures]
    assert len({grey.point(lambda value: value // 16).tobytes() for grey in greys}) == 3


def test_a_walkthrough_has_every_figure_whatever_the_hash_seed(tmp_path):
    pages = set()
    for seed in "12":
        url = norigen.convert(puzzle(5))
        run("explain", url, "-o", tmp_path / "walk.html", env={"PYTHONHASHSEED": seed})
        pages.add((tmp_path / "walk.html").read_text("utf-8"))
    ((head, *items),) = (page.split("<h3>") for page in pages)
    assert "level 5 of 5" in head
    for item, (board, step) in zip(items, walk(), strict=True):
        figures = figures_of(board, step)
        assert item.count("<figure") == len(figures)
        assert all(escape(line) in item for figure in figures for line in figure.words)


def test_every_word_of_a_walkthrough_goes_through_its_voice():
    blank = Voice("en", dict.fromkeys(PHRASES, ("…",)), [0] * 200)
    steps = [step for _, step in walk()]
    body = to_walkthrough(puzzle(5).grid, steps, 5, blank).partition("<body>")[2]
    words = re.sub("<[^>]*>", " ", body) + " ".join(re.findall('aria-label="([^"]*)"', body))
    assert "…" in words and not re.findall("[A-Za-z]{2,}", unescape(words))


@pytest.mark.parametrize(("level", "most"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 3)])
def test_a_nudge_shows_a_hard_spot_and_not_its_answer(level, most):
    hard = {board.marks: step for board, step in walk(level) if step.level == level > 1}
    nudges = coaching(puzzle(level)).nudges
    assert len(nudges) == min(most, len(hard))
    assert [nudge.board.marks for nudge in nudges[:1]] == list(hard)[:1]
    for nudge in nudges:
        figure, step = nudge_figure(nudge, ENGLISH), hard[nudge.board.marks]
        assert figure.scene.marks == nudge.board.marks and figure.scene.ringed
        assert nudge.technique == step.technique
        for trial in step.trials:
            assert figure.scene.letters == {trial.cell: "A"}
            assert (
                figure.words[1]
                == {"shade": "Try shading A.", "dot": "Try leaving A empty."}[trial.mark]
            )


def test_each_way_that_whole_dominoes_drop_is_drawn_with_its_region_in_view():
    puzzle = norigen.grade("norinori/8/8/megfc8daqqi05plr8vhl1gog")
    board, seen = Board(puzzle.grid), 0
    for step in norigen.explain(puzzle, order="simplest"):
        if step.technique == "dominoes" and step.others:
            cases = [each for each in figures_of(board, step) if each.role == "case"]
            assert len(cases) == len(step.dropped) > 0
            for figure, way in zip(cases, step.dropped, strict=True):
                rows, columns = figure.scene.window
                assert all(r in rows and c in columns for r, c in way.fails_at)
            seen += 1
        board = board.after(step.shade, step.dot)
    assert seen


def test_a_nudge_shows_every_mark_of_a_large_grid():
    nudge = coaching(norigen.generate(13, level=2, seed="p3")).nudges[0]
    assert nudge_figure(nudge, ENGLISH).scene.view == (range(13), range(13))
