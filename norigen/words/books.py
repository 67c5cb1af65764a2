"""The words inside packs and books."""

from norigen.words.phrase import Phrase

COUNT = Phrase("book.count", "{count} Norinori puzzle", "{count} Norinori puzzles")
CONTENTS = Phrase("book.contents", "Contents")
EXAMPLE = Phrase("book.example", "An example")
ITS_SOLUTION = Phrase("book.its-solution", "Its solution")
LESSONS = Phrase("book.lessons", "How to solve")
MORE_LESSONS = Phrase("book.more-lessons", "More techniques")
STARS = Phrase("book.stars", "The stars show how hard a puzzle is, from one to five.")
PUZZLES = Phrase("book.puzzles", "Puzzles")
NUDGES = Phrase("book.nudges", "Nudges")
ANSWERS = Phrase("book.answers", "Answers")
MONTH = Phrase("book.month", "{month} {year}")

# `numbers` is one number or a range with a dash.
PUZZLES_HEAD = Phrase("book.puzzles-head", "Puzzle {numbers}", "Puzzles {numbers}")
ANSWERS_HEAD = Phrase("book.answers-head", "Answer {numbers}", "Answers {numbers}")
HOLDS = Phrase("book.holds", "puzzle {numbers}", "puzzles {numbers}")

LABELS = {
    "easy": Phrase("book.easy", "{width}×{height} easy"),
    "medium": Phrase("book.medium", "{width}×{height} medium"),
    "hard": Phrase("book.hard", "{width}×{height} hard"),
    "beyond": Phrase("book.beyond", "{width}×{height} beyond"),
}

ANSWER_PAGE = Phrase("book.answer-page", "answer: page {page}")
ANSWER_SHEET = Phrase("book.answer-sheet", "answer: sheet {page}")
FROM_PAGE = Phrase("book.from-page", "from page {page}")
