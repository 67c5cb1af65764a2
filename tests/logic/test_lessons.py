import re

import pytest

import norigen
from docs.make_lessons import DOCS, PICTURES, files, messages_section
from norigen.core.board import Board
from norigen.core.frame import indices
from norigen.draw.figures import figures_of
from norigen.draw.lesson_figures import taught, worked
from norigen.formats.records import step_record
from norigen.logic.lesson_examples import lesson_for, lessons, steps_on, worked_puzzle
from norigen.logic.techniques import STAGE_OF
from norigen.logic.walks import steps_from
from norigen.words.voice import ENGLISH
from tests.support.grids import made

EXAMPLES = [example for lesson in lessons() for example in lesson.examples]
each_example = pytest.mark.parametrize(
    ("board", "step"), EXAMPLES, ids=[step.technique for _, step in EXAMPLES]
)


def solution_of(grid):
    verdict = norigen.check(grid)
    assert verdict.verdict == "unique"
    return grid.frame.read(verdict.solutions[0])


def told(board, step):
    return [figure.description for figure in figures_of(board, step)]


def test_each_technique_has_a_short_lesson():
    assert [lesson.step.technique for lesson in lessons()] == list(STAGE_OF)
    for lesson in lessons():
        assert ENGLISH(lesson.text).count(".") in (2, 3)
        for example in taught(lesson).examples:
            assert len(example.cases) <= 4 and len(example.ways) <= 3
            assert all(len(case.words) <= 4 for case in example.cases)
            assert example.before.scene.marks != example.after.scene.marks


@each_example
def test_an_example_agrees_with_a_real_puzzle(board, step):
    solution, after = solution_of(board.grid), board.after(step.shade, step.dot)
    assert after.open != board.open
    assert not after.shaded & ~solution and not after.dots & solution


@each_example
def test_an_example_needs_each_of_its_marks(board, step):
    for index in indices(board.shaded | board.dots):
        fewer = Board(board.grid, board.shaded & ~(1 << index), board.dots & ~(1 << index))
        assert told(board, step) not in [told(fewer, s) for s in steps_on(fewer, step.technique)]


def test_a_lesson_shows_its_whole_idea():
    assert len(lesson_for("beside-pair").step.dot) == 6
    forms = [step.message.id for _, step in lesson_for("no-partner").examples]
    assert forms == ["no-partner.between", "no-partner.ringed"]


def test_the_worked_puzzle_goes_from_blank_to_its_solution_in_a_few_pictures():
    end, (_, figures) = worked_puzzle()[-1].after, worked()
    assert end.shaded == solution_of(end.grid)
    assert len(figures) <= 6
    assert set("".join(figures[0].scene.marks)) == {"."}
    assert figures[-1].scene.marks == Board(end.grid, end.shaded).marks
    for figure in figures:
        assert set(re.findall(r"\b[A-Z]\b", figure.words[0])) == set(figure.scene.letters.values())


def test_the_manual_lists_the_ids_that_steps_hold():
    walk = steps_from(Board(made(6, "hard").grid), None, "simplest")
    records = str([step_record(step) for step in [*walk, lesson_for("both-marks").step]])
    held = set(re.findall(r"'id': '(.+?)'", records))
    assert held and held <= set(re.findall("`(.+?)`", messages_section()))


def test_the_manual_is_current():
    paths = [DOCS / "lessons.md", DOCS / "languages.md", *(DOCS / PICTURES).iterdir()]
    stored = {path.relative_to(DOCS).as_posix(): path.read_text("utf-8") for path in paths}
    assert stored == files(), "run python -m docs.make_lessons"
