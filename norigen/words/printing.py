"""The words of packs, books, covers, worksheets and exported pictures."""

from norigen.words.phrase import Phrase

COUNT = Phrase("book.count", "{count} Norinori puzzle", "{count} Norinori puzzles")
CONTENTS = Phrase("book.contents", "Contents")
EXAMPLE = Phrase("book.example", "An example")
ITS_SOLUTION = Phrase("book.its-solution", "Its solution")
LESSONS = Phrase("book.lessons", "How to solve")
MORE_LESSONS = Phrase("book.more-lessons", "More techniques")
STARS = Phrase("book.stars", "The stars show how hard a puzzle is, from one to five.")
TINTED = Phrase("book.tinted", "Tinted outlines in the puzzles are only decoration.")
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
NUDGE_PAGE = Phrase("book.nudge-page", "nudge: page {page}")
ANSWER_SHEET = Phrase("book.answer-sheet", "answer: sheet {page}")
FROM_PAGE = Phrase("book.from-page", "from page {page}")


# The nudges before a book's answers.

ABOUT_NUDGES = Phrase(
    "nudge.pictures",
    "Stuck? Each picture shows a puzzle at a hard spot, with the key cells outlined. Copy its"
    " marks, and then try the technique named below it. Puzzles with no hard spot are left out.",
)
NUDGE_TRY = {
    "shade": Phrase("nudge.try-shade", "Try shading {cell}."),
    "dot": Phrase("nudge.try-dot", "Try leaving {cell} empty."),
    "both": Phrase("nudge.try-both", "Try {cell} both shaded and empty."),
}


# A book's cover.

COVER_COUNT = Phrase("cover.count", "{count} puzzle", "{count} puzzles")
COVER_BLURB = (
    Phrase(
        "cover.blurb.rules",
        "Shade two cells in every region to make dominoes that never share a side.",
    ),
    Phrase(
        "cover.blurb.promise",
        "Those are all the rules of Norinori. You will learn them in a minute, and the puzzles will"
        " keep you busy for hours. Each has exactly one solution.",
    ),
)


# Worksheets, which a child of nine should be able to read.

SHEET_NAME = Phrase("sheet.name", "Name")
SHEET_NUMBER = Phrase("sheet.number", "Sheet {number}")
SHEET_DATE = Phrase("sheet.date", "Date")
SHEET_EXAMPLE = Phrase("sheet.example", "Like this")
SHEET_RULES = (
    Phrase("sheet.rooms", "Thick lines make rooms. Shade two squares in each room."),
    Phrase(
        "sheet.pairs", "Shaded squares come in pairs, like dominoes. A pair may cross a thick line."
    ),
    Phrase("sheet.corners", "Two pairs may touch at a corner, but never along a side."),
)


# The caption under an exported picture. `name` is its date or number.

PUZZLE_CAPTION = Phrase("caption.puzzle", "Norinori {name}")
LEVELLED_CAPTION = Phrase("caption.levelled", "Norinori {name}, level {level}")
ANSWER_CAPTION = Phrase("caption.answer", "Answer to {name}")


# The rules in a newspaper's block.

BLOCK_RULES = Phrase(
    "block.rules",
    "Shade two cells in each region. Each shaded cell shares a side with exactly one other.",
)
