import pytest

import norigen
from docs.make_lessons import DOCS, PICTURES, files
from norigen.logic.lessons import lessons
from norigen.logic.steps import steps_from
from norigen.logic.techniques import TABLE
from norigen.words.voice import ENGLISH


def test_each_technique_has_a_lesson():
    assert [lesson.step.technique for lesson in lessons()] == [each.name for each in TABLE]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.step.technique)
def test_a_lesson_is_a_real_use_where_nothing_simpler_works(lesson):
    board, step = lesson.board, lesson.step
    verdict = norigen.check(board.grid)
    assert verdict.verdict == "unique"
    solution, after = board.grid.frame.read(verdict.solutions[0]), board.after(step.shade, step.dot)
    assert after.open != board.open
    assert not after.shaded & ~solution and not after.dots & solution
    simplest = next(steps_from(board, solution, "simplest"))
    # The walk takes a trial that fails before it compares two that do not.
    assert simplest.technique == step.technique.replace("both-marks", "other-mark")
    assert ENGLISH(lesson.text).count(".") in (2, 3)


def test_the_manual_is_current():
    paths = [DOCS / "lessons.md", *(DOCS / PICTURES).iterdir()]
    stored = {path.relative_to(DOCS).as_posix(): path.read_text("utf-8") for path in paths}
    assert stored == files(), "run python -m docs.make_lessons"
