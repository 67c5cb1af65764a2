"""The names of the grades and the techniques."""

from typing import Literal

Tier = Literal["easy", "medium", "hard"]
Grade = Literal["easy", "medium", "hard", "beyond"]

TIERS: tuple[Tier, ...] = ("easy", "medium", "hard")
GRADES: tuple[Grade, ...] = (*TIERS, "beyond")

# In the order of the ladder.
TECHNIQUES: dict[str, Tier] = {
    "two-cells": "easy",
    "two-left": "easy",
    "already-two": "easy",
    "beside-pair": "easy",
    "no-partner": "easy",
    "only-partner": "easy",
    "one-way": "easy",
    "neighbours-leave": "medium",
    "every-pair": "medium",
    "no-pair": "medium",
    "other-mark": "hard",
    "both-marks": "hard",
}
