"""The rules, the headings and introduction of a walkthrough, and descriptions of pictures."""

from norigen.words.phrase import Phrase

RULES = (
    Phrase(
        "rules.regions", "Shade exactly two cells in each region. Bold borders mark the regions."
    ),
    Phrase(
        "rules.dominoes",
        "Each shaded cell must share a side with exactly one other, making a domino.",
    ),
)
NOTES = Phrase(
    "rules.notes",
    "Dominoes may meet at corners, but never along a side. A domino may lie across a border, and"
    " a region’s two shaded cells need not touch. Every puzzle has exactly one solution.",
)

DEFAULT_TITLE = Phrase("page.title", "Norinori")
HOW_TO_PLAY = Phrase("page.how-to-play", "How to play")
TECHNIQUES = Phrase("page.techniques", "Techniques")
LEVEL = Phrase("page.level", "Level {level}")
TITLE = Phrase("walk.title", "Norinori {width}×{height}, step by step")
SUMMARY = Phrase(
    "walk.summary",
    "This puzzle is level {level} of 5, and takes {count} step.",
    "This puzzle is level {level} of 5, and takes {count} steps.",
)
SUMMARY_STUCK = Phrase(
    "walk.no-level", "This puzzle has no level: the techniques do not finish it."
)
READING = Phrase("walk.reading", "Reading the pictures")
LETTERS = Phrase(
    "walk.letters",
    "Each picture shows the grid before its step. Letters name the cells that the words speak of,"
    " and a shaded cell’s partner is the other half of its domino. A small picture may show"
    " only part of the grid.",
)
STEPS = Phrase("walk.steps", "The steps")
STEP = Phrase("walk.step", "Step {number}: {name}")
SOLUTION = Phrase("walk.solution", "The solution")
STOPS = Phrase("walk.stops", "Where the techniques stop")

GRID = Phrase("picture.grid", "Norinori grid, {width} by {height}")
AFTER = Phrase("picture.after", "The board after the step")
