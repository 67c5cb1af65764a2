"""The rules, lessons, nudges and worksheet heads as data for a design."""

from collections.abc import Sequence

from norigen.book.boards import Data, board_data, figure_data
from norigen.draw.geometry import Scene
from norigen.draw.lesson_figures import EXAMPLE, EXAMPLE_SOLUTION, taught, terms, worked
from norigen.draw.step_figures import key
from norigen.logic.lesson_examples import Lesson
from norigen.words import pages, printing
from norigen.words.voice import Voice


def rules_section(voice: Voice) -> Data:
    shown = (((), printing.EXAMPLE), (EXAMPLE_SOLUTION, printing.ITS_SOLUTION))
    return {
        "kind": "rules",
        "title": voice(pages.HOW_TO_PLAY()),
        "rules": [voice(rule()) for rule in pages.RULES],
        "notes": [voice(pages.NOTES()), voice(printing.STARS())],
        "example": [
            {"board": board_data(Scene(EXAMPLE, marks)), "words": [voice(caption())]}
            for marks, caption in shown
        ],
    }


def _lesson(lesson: Lesson, voice: Voice) -> Data:
    heading, _, text, examples = taught(lesson, voice)
    shown = [
        {
            "before": figure_data(each.before),
            "after": figure_data(each.after),
            "words": each.words,
            "cases": list(map(figure_data, each.cases)),
            "ways_heading": each.ways[0].heading if each.ways else "",
            "ways": list(map(figure_data, each.ways)),
        }
        for each in examples
    ]
    return {"title": heading, "level": lesson.step.level, "text": text, "examples": shown}


def lessons_section(lessons: Sequence[Lesson], voice: Voice, first: bool) -> Data:
    """The `first` such section also explains the terms and marks, and works through a puzzle."""
    heading, figures = worked(voice)
    samples = [{"board": board_data(scene), "words": [name]} for scene, name in key(voice)]
    return {
        "kind": "lessons",
        "title": voice((printing.LESSONS if first else printing.MORE_LESSONS)()),
        "topics": None if first else [voice(lesson.name) for lesson in lessons],
        "terms": terms(voice) if first else [],
        "key": samples if first else [],
        "lessons": [_lesson(lesson, voice) for lesson in lessons],
        "worked": {"title": heading, "figures": list(map(figure_data, figures))} if first else None,
    }


def nudges_section(voice: Voice) -> Data:
    return {
        "kind": "nudges",
        "title": voice(printing.NUDGES()),
        "text": voice(printing.ABOUT_NUDGES()),
    }


def worksheet_head(voice: Voice) -> Data:
    """The top of each worksheet. `sheets.typ` describes the data."""
    return {
        "blanks": [voice(printing.SHEET_NAME()), voice(printing.SHEET_DATE())],
        "rules": [voice(rule()) for rule in printing.SHEET_RULES],
        "example": board_data(Scene(EXAMPLE, EXAMPLE_SOLUTION)),
        "caption": voice(printing.SHEET_EXAMPLE()),
    }
