"""The names of the grades."""

from typing import Literal

Tier = Literal["easy", "medium", "hard"]
Grade = Literal["easy", "medium", "hard", "beyond"]

TIERS: tuple[Tier, ...] = ("easy", "medium", "hard")
GRADES: tuple[Grade, ...] = (*TIERS, "beyond")
