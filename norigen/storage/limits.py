"""How much one puzzle's input may hold. Sides are limited in `core.grid`."""

from norigen.core.errors import InputError

MAX_TEXT = 1_000_000  # characters of one puzzle's text, and of any one line
MAX_LINES = 50_000  # of one puzzle's text
MAX_NESTING = 20  # brackets within brackets
MAX_INFLATED = 2_000_000  # bytes that a Penpa+ link may unpack to


class DeadEnd(InputError):
    """Reading cannot go on after this, since the puzzle's end was never found."""


class TooLong(DeadEnd):
    def __init__(self, subject: str, limit: str = f"{MAX_TEXT:,} characters") -> None:
        super().__init__(f"{subject} is longer than the limit of {limit}")
