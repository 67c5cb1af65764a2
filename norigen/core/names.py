"""The names of the grades, and how long a user's own may be."""

from typing import Literal

Tier = Literal["easy", "medium", "hard"]
Grade = Literal["easy", "medium", "hard", "beyond"]

TIERS: tuple[Tier, ...] = ("easy", "medium", "hard")
GRADES: tuple[Grade, ...] = (*TIERS, "beyond")
LONGEST_TITLE = 200
