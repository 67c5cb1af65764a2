"""The words of a newspaper's block, beside its captions."""

from norigen.words.phrase import Phrase

RULES = Phrase(
    "block.rules",
    "Shade two cells in each region. Each shaded cell shares a side with exactly one other.",
)
