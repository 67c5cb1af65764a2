"""The names of grades and designs, and the rules for the titles and set names that users give."""

import unicodedata
from typing import Literal

Tier = Literal["easy", "medium", "hard"]
Grade = Literal["easy", "medium", "hard", "beyond"]

TIERS: tuple[Tier, ...] = ("easy", "medium", "hard")
GRADES: tuple[Grade, ...] = (*TIERS, "beyond")
BUNDLED = ("classic", "modern")  # the designs that come with norigen
LONGEST_TITLE = 200


def set_label(value: object) -> str:
    """A set's name or number, normalised so that two can be compared."""
    return "" if value is None else unicodedata.normalize("NFC", " ".join(str(value).split()))
