"""The rules in words, and the small puzzle that illustrates them."""

from norigen.core.grid import Grid

RULES = (
    "Shade exactly two cells in each region, the areas with bold borders.",
    "Each shaded cell must share a side with exactly one other, making a domino.",
)
NOTES = (
    "Dominoes may touch at corners only. A domino may lie across a border, and a region's two"
    " shaded cells need not touch. Every puzzle has exactly one solution."
)
EXAMPLE = Grid(["AABBC", "AABBC", "DAAAA", "DEEDA", "DDDDA"])
EXAMPLE_SOLUTION = ("..#.#", "#.#.#", "#....", ".##..", "...##")
