"""How much a user may give or ask for. The sides of a grid are limited in `core.grid`."""

from norigen.core.errors import InputError

MAX_TEXT = 1_000_000  # characters of one puzzle's text, and of any one line
MAX_LINES = 50_000  # of one puzzle's text
MAX_NESTING = 20  # brackets within brackets
MAX_INFLATED = 2_000_000  # bytes that a Penpa+ link may unpack to

MAX_PUZZLES = 1_000_000  # the most that one command or recipe may ask for
MAX_DAYS = 40_000  # the most that one command may ask for, which is over a century

MAX_FILE = 200_000_000  # bytes of a file that is read whole, such as a font or a PDF
MAX_COLLECTION = 1_000_000_000  # bytes of a file of records that `keep` adds to
MAX_SVG = 5_000_000  # bytes of an SVG picture, which takes far more memory once it is parsed
MAX_PIXELS = 81_000_000  # of a picture, such as 9,000 by 9,000
MAX_PAGES = 2_000  # of a PDF that goes into a book
MAX_ELEMENTS = 20_000  # paragraphs, table cells, links and the like in one Markdown file


class DeadEnd(InputError):
    """An error after which the rest of the file cannot be read, as the puzzle's end is unknown."""


class TooLong(DeadEnd):
    def __init__(self, subject: str, limit: str = f"{MAX_TEXT:,} characters") -> None:
        super().__init__(f"{subject} is longer than the limit of {limit}")
