"""A voice for sentences that stand beside a picture: it names cells by letters."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.words import reasons
from norigen.words.voice import Voice

LETTERS = ascii_uppercase.replace("I", "").replace("O", "")  # I and O look like marks


def letter(number: int) -> str:
    """A to Z, and then A2 to Z2, and so on."""
    turn, at = divmod(number, len(LETTERS))
    return f"{LETTERS[at]}{turn + 1 if turn else ''}"


class Lettering(Voice):
    """A cell gets the next letter when it is first named, and keeps it throughout one step."""

    def __init__(self, voice: Voice, grid: Grid, grey: int | None) -> None:
        vars(self).update(vars(voice))
        self._grid, self._grey = grid, grey
        self._letters: dict[Cell, str] = {}
        self._named: dict[Cell, str] = {}
        self._subject: list[Cell] = []

    def begin(self, cells: Iterable[Cell]) -> dict[Cell, str]:
        """Start a picture about `cells`. The returned dict gains each cell that is then named."""
        self._named, self._subject = {}, list(cells)
        return self._named

    def cell(self, cell: Cell) -> str:
        name = self._letters.setdefault(cell, letter(len(self._letters)))
        self._named[cell] = name
        return name

    def regions(self, starts: Sequence[Cell]) -> str:
        """Say "the grey region", or name each region by a cell, preferably one with a letter."""
        owner = self._grid.regions
        numbers = [owner[row][column] for row, column in starts]
        if numbers == [self._grey]:
            return self.part(reasons.GREY())
        known = [*self._named, *self._subject, *self._letters, *starts]
        cells = [next((r, c) for r, c in known if owner[r][c] == number) for number in numbers]
        return self.part((reasons.REGIONS_OF if cells[1:] else reasons.REGION_OF)(cells=cells))
