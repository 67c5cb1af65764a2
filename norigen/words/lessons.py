"""Each technique's name and lesson, the worked example, and the help for the buttons."""

from norigen.words.phrase import Phrase

# These terms are explained first, because a book may leave out any one lesson.
TERMS = (
    Phrase(
        "lessons.dot",
        "When you know that a cell stays empty, put a dot in it. Dots are only notes, but they"
        " show you what to shade next. A cell with no mark yet is free.",
    ),
    Phrase(
        "lessons.partner",
        "A cell’s neighbours are the cells above, below, left and right of it. Only neighbours"
        " count as touching. The two cells of a domino are each other’s partner.",
    ),
)
# This term opens the lesson `one-way`, which is the first to need it.
CHOICE = Phrase("lessons.choice", "Each way to give a region its two shaded cells is a choice.")

_WORDS = {
    "two-cells": (
        "Two-cell region",
        "Every region needs two shaded cells. If a region has only two cells, shade both."
        " Look for these first.",
    ),
    "two-left": (
        "Two cells left",
        "Each dot leaves a region fewer cells to choose from. When only two are left without a"
        " dot, both must be shaded.",
    ),
    "already-two": (
        "Full region",
        "Once a region has two shaded cells, it is full, even if they do not touch. Put a dot in"
        " each of its other cells.",
    ),
    "beside-pair": (
        "Around a domino",
        "Two shaded cells that touch are a finished domino, and no third may join them. Put dots"
        " all around it. Do not dot the cells that meet it only at a corner.",
    ),
    "no-partner": (
        "No partner",
        "A shaded cell needs exactly one partner. A cell that touches two shaded cells would have"
        " too many, and a cell walled in by dots would have none. Both get a dot.",
    ),
    "only-partner": (
        "Only partner",
        "A shaded cell on its own still needs a partner. If just one of its neighbours is free,"
        " shade that one, even if it lies in another region.",
    ),
    "one-way": (
        "One choice left",
        "When a region has few free cells, test each choice. It fails if it joins three shaded"
        " cells, or leaves one with no partner. If only one choice works, shade it and put dots in"
        " the rest of the region.",
    ),
    "corner": (
        "Corner",
        "Look for a shaded cell whose partner must be one of two cells, at a right angle. Whichever"
        " it is, the other cell that touches both will lie beside the domino, so it gets a dot.",
    ),
    "inside": (
        "Room for one",
        "A region with one shaded cell has room for one more, but not for a whole new domino. So"
        " the new cell’s partner is either shaded already, or across the border. Put a dot in each"
        " cell of the region that can have no such partner.",
    ),
    "elbow": (
        "Elbow",
        "Look for a region that has just three cells without a dot, in an L. Two of them will be"
        " shaded, and a third shaded cell in the same 2×2 square would join them. So the square’s"
        " fourth cell gets a dot.",
    ),
    "neighbours-leave": (
        "Mind the next region",
        "A choice of two cells can look fine in its own region, and still make a region nearby"
        " impossible to finish. Rule it out. If only one choice is left, shade it and put dots in"
        " the rest of the region.",
    ),
    "every-pair": (
        "In every choice",
        "Try each choice of two cells in a region, and drop those that break a rule. If all the"
        " others use the same cell, shade it, whichever of them turns out to be right.",
    ),
    "no-pair": (
        "In no choice",
        "Pick a free cell, and try each choice of two cells in its region that includes it. If they"
        " all break a rule, that cell gets a dot.",
    ),
    "square": (
        "Full square",
        "A 2×2 square holds at most two shaded cells, as three would be joined. Count the shaded"
        " cells in it, and add those that its regions still have to place there."
        " If you reach two, there is no room for any other.",
    ),
    "dominoes": (
        "Whole dominoes",
        "Pick a small region, or a shaded cell with no partner yet, and picture every way to lay"
        " its dominoes, across borders too. If a cell is covered every time, shade it. If a cell"
        " is always beside a domino, or left over in a full region, put a dot in it.",
    ),
    "other-mark": (
        "Trial",
        "When nothing simpler works, try a mark in one cell and see what follows. If that breaks a"
        " rule, erase your trial marks and give that cell the other mark.",
    ),
    "both-marks": (
        "Either way",
        "Suppose that a cell is shaded and see what follows, then start again and suppose that it"
        " is empty. One of the two must be true. So if another cell comes out the same both times,"
        " you can mark it.",
    ),
}
NAMES = {key: Phrase(f"name.{key}", name) for key, (name, _) in _WORDS.items()}
LESSONS = {key: Phrase(f"lesson.{key}", text) for key, (_, text) in _WORDS.items()}

# The reason for the dots around both halves of a domino at once.
WHOLE_DOMINO = Phrase(
    "lessons.whole-domino", "{cells} form a domino, and no other shaded cell may touch it"
)

WORKED = Phrase("worked.title", "A puzzle from start to end")
WORKED_START = Phrase(
    "worked.start",
    "Here is a new puzzle. You never need to guess. Each of the next pictures adds a few marks.",
)
WORKED_END = Phrase(
    "worked.end",
    "Solved! Every region has two shaded cells, and each of them has one partner. The dots are no"
    " longer needed.",
)
# One sentence for all the steps of a technique that a picture adds.
WORKED_TOGETHER = {
    "two-cells": Phrase(
        "worked.two-cells", "Start with the regions that have only two cells, and shade them."
    ),
    "beside-pair": Phrase(
        "worked.beside-pair", "No other shaded cell may touch a domino, so put dots around each."
    ),
}

# Each argument is the name on a button of the player.
BUTTONS_TITLE = Phrase("buttons.title", "The buttons")
BUTTONS = (
    Phrase(
        "buttons.marks",
        "{shade} and {dot} choose the mark that a tap puts in a cell. Tap the cell again to clear"
        " it, or drag to mark several.",
    ),
    Phrase("buttons.nudge", "{nudge} shows you where to look next, and leaves the step to you."),
    Phrase("buttons.hint", "{hint} takes the next step for you, and explains why it is right."),
    Phrase(
        "buttons.check",
        "{check} shows any marks that break a rule. A wrong mark that breaks no rule yet will"
        " pass.",
    ),
)
