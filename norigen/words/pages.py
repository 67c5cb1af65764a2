"""The words around steps: the rules, headings, the legend and what pictures show."""

from norigen.words.phrase import Phrase

RULES = (
    Phrase("rules.regions", "Shade exactly two cells in each region, the areas with bold borders."),
    Phrase(
        "rules.dominoes",
        "Each shaded cell must share a side with exactly one other, making a domino.",
    ),
)
NOTES = Phrase(
    "rules.notes",
    "Dominoes may touch at corners only. A domino may lie across a border, and a region's two"
    " shaded cells need not touch. Every puzzle has exactly one solution.",
)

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
NAMING = Phrase(
    "walk.naming",
    "The cell r2c5 is in row 2 and column 5. A region is named after the leftmost cell of its top"
    " row. A choice such as r2c5+r3c5 means shading both cells. A cell with no mark is open.",
)
STEPS = Phrase("walk.steps", "The steps")
STEP = Phrase("walk.step", "Step {number}: {name}")
SOLUTION = Phrase("walk.solution", "The solution")
STOPS = Phrase("walk.stops", "Where the techniques stop")
ALIKE = Phrase("walk.alike", "The same kind of failure follows from {choices}.")
ALIKE_AND_MORE = Phrase(
    "walk.alike-and-more",
    "The same kind of failure follows from {choices}, and from {count} more choice.",
    "The same kind of failure follows from {choices}, and from {count} more choices.",
)
SUPPOSE_SHADED = Phrase("walk.suppose-shaded", "Suppose we shade {cells}.")
SUPPOSE_DOT = Phrase("walk.suppose-dot", "Suppose we dot {cells}.")

GRID = Phrase("picture.grid", "Norinori grid, {width} by {height}")
AFTER = Phrase("picture.after", "The board after the step")
SUPPOSING = Phrase("picture.supposing", "The board with the supposed marks and what follows")

KEY_SHADED = Phrase("legend.shaded", "This cell is shaded.")
KEY_DOT = Phrase("legend.dot", "A dot: this cell stays empty.")
KEY_WRITTEN = Phrase("legend.written", "The step writes the mark in this frame.")
KEY_RELIED = Phrase("legend.relied", "The step relies on this earlier mark.")
KEY_REGION = Phrase("legend.region", "The step is about this region.")
KEY_OTHERS = Phrase("legend.others", "The step also uses this region.")
KEY_IF_SHADED = Phrase("legend.if-shaded", "Suppose this cell were shaded.")
KEY_IF_DOT = Phrase("legend.if-dot", "Suppose this cell were a dot.")
KEY_THEN_SHADED = Phrase("legend.then-shaded", "This cell would be shaded, by that numbered line.")
KEY_THEN_DOT = Phrase("legend.then-dot", "This cell would be empty, by that numbered line.")
KEY_AT_ONCE = Phrase("legend.at-once", "This cell would be empty, as its region would be full.")
KEY_FAILS = Phrase("legend.fails", "A rule would be broken here.")
