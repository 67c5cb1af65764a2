"""The name that a solver knows each technique by, and its lesson."""

from norigen.words.phrase import Phrase

_WORDS = {
    "two-cells": (
        "Two-cell region",
        "Every region has two shaded cells. So in a region of just two cells, shade both.",
    ),
    "two-left": (
        "Two cells left",
        "Dots rule cells out. When all but two cells of a region are dots, those two are shaded.",
    ),
    "already-two": (
        "Full region",
        "A region with two shaded cells is finished. Dot the rest of it.",
    ),
    "beside-pair": (
        "Around a domino",
        "Two shaded cells side by side are a whole domino. No other shaded cell may share a side"
        " with it, so dot every cell that does.",
    ),
    "no-partner": (
        "No partner",
        "A shaded cell needs exactly one shaded neighbour. Dot a cell that has only dots around"
        " it, or that would join two shaded cells.",
    ),
    "only-partner": (
        "Only partner",
        "Every shaded cell needs a partner beside it. When a lone one has just one open neighbour,"
        " shade that neighbour, even across a border.",
    ),
    "one-way": (
        "One way left",
        "Try each way to finish a region. A choice fails if it joins three shaded cells, or leaves"
        " one with no partner. When only one choice is left, shade it and dot the rest.",
    ),
    "corner": (
        "Corner",
        "Look for a lone shaded cell with just two open neighbours, at a right angle. One of them"
        " is its partner. The cell that touches both lies beside the domino either way, so dot it.",
    ),
    "inside": (
        "Inside",
        "A region with one shaded cell has room for just one more. That one must pair with a"
        " shaded cell, or with a cell across the border. Dot the cells that can do neither.",
    ),
    "elbow": (
        "Elbow",
        "Look for a region that is down to three cells in an L. Two of them are shaded, and three"
        " shaded cells in a 2×2 square are always joined. So dot the fourth cell of the square.",
    ),
    "neighbours-leave": (
        "Room for the neighbours",
        "A choice may suit its own region and still spoil one nearby. Rule out each choice that"
        " does. When only one is left, shade it and dot the rest.",
    ),
    "every-pair": (
        "In every choice",
        "List the ways to finish a region, and drop those that spoil it or a region nearby. If all"
        " that remain share a cell, shade it. You need not know which of them is right.",
    ),
    "no-pair": (
        "In no choice",
        "Pick a cell, and try each way to finish its region that uses it. If each one spoils that"
        " region or one nearby, dot the cell.",
    ),
    "square": (
        "Full square",
        "A 2×2 square holds at most two shaded cells, as three would be joined. A region with"
        " just one cell outside the square must shade one inside. Once two are spoken for, nothing"
        " else in the square can be shaded.",
    ),
    "dominoes": (
        "Whole dominoes",
        "Pick a small region or a lone shaded cell, and picture every way to lay its dominoes,"
        " across borders too. Shade a cell that they all cover. Dot a cell that they all rule out.",
    ),
    "other-mark": (
        "Trial",
        "When nothing simpler works, suppose a mark and follow what it forces. If that breaks a"
        " rule, the cell takes the other mark. Rub out everything else that you supposed.",
    ),
    "both-marks": (
        "Either way",
        "Suppose that a cell is shaded and follow what that forces, then do the same with a dot."
        " One of the two is right. So write any mark that both lead to.",
    ),
}
NAMES = {key: Phrase(f"name.{key}", name) for key, (name, _) in _WORDS.items()}
LESSONS = {key: Phrase(f"lesson.{key}", text) for key, (_, text) in _WORDS.items()}
