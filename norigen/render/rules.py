"""The small puzzle that illustrates the rules."""

from norigen.core.grid import Grid

EXAMPLE = Grid(["AABBC", "AABBC", "DAAAA", "DEEDA", "DDDDA"])
EXAMPLE_SOLUTION = ("..#.#", "#.#.#", "#....", ".##..", "...##")
