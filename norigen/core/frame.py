"""Sets of cells as Python integers.

Cell (row, column) is bit `row * stride + column`. The stride is one more than the
width, and that spare column keeps a sideways shift from wrapping to the next row.
Lower bits come first in reading order.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

Cell = tuple[int, int]


def cell_name(cell: Cell) -> str:
    """The name that people read: r1c1 is the top left cell."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def indices(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    found = []
    while mask:  # from the top, so that the number shrinks as it goes
        found.append(index := mask.bit_length() - 1)
        mask ^= 1 << index
    return reversed(found)


def first(mask: int) -> int:
    """The position of the lowest set bit."""
    return (mask & -mask).bit_length() - 1


@lru_cache(maxsize=1024)  # the steps of a walk name the same cells and regions many times
def _cells(mask: int, stride: int) -> tuple[Cell, ...]:
    return tuple(divmod(index, stride) for index in indices(mask))


class Frame:
    """The geometry shared by all grids of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self.full = sum(((1 << width) - 1) << row * self.stride for row in range(height))
        stride, full = self.stride, self.full
        self.rim = full & ~(full << 1 & full >> 1 & full << stride & full >> stride)
        self.around = [self.beside(1 << index) for index in range(height * self.stride)]

    def beside(self, mask: int) -> int:
        """The cells that share a side with a cell of `mask`."""
        stride = self.stride
        return (mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.full

    def beside_two(self, mask: int) -> int:
        """The cells that share a side with two or more cells of `mask`."""
        east, west, south, north = mask << 1, mask >> 1, mask << self.stride, mask >> self.stride
        return (east & west | south & north | (east | west) & (south | north)) & self.full

    def zone(self, mask: int) -> int:
        """The cells within two steps of `mask`, which is as far as one mark affects another."""
        stride = self.stride
        mask = (mask | mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.full
        return (mask | mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.full

    def flood(self, seed: int, within: int) -> int:
        """The cells of `within` that are connected to `seed` through `within`."""
        stride = self.stride
        while seed != within:
            grown = (seed | seed << 1 | seed >> 1 | seed << stride | seed >> stride) & within
            if grown == seed:
                break
            seed = grown
        return seed

    def box_area(self, mask: int) -> int:
        """The area of the smallest rectangle around the connected cells of `mask`."""
        stride = self.stride
        mask >>= first(mask) // stride * stride
        rows = columns = 0
        while mask:
            rows, columns, mask = rows + 1, columns | mask, mask >> stride
        return rows * (columns & (1 << stride) - 1).bit_count()

    def mask(self, cells: Iterable[Cell]) -> int:
        mask = 0
        for row, column in cells:
            mask |= 1 << row * self.stride + column
        return mask

    def cells(self, mask: int) -> tuple[Cell, ...]:
        return _cells(mask, self.stride)

    def rows(self, mask: int) -> tuple[str, ...]:
        """`mask` drawn as rows of `#` and `.`."""
        text = format(mask, f"0{self.height * self.stride}b")[::-1]
        text = text.replace("1", "#").replace("0", ".")
        return tuple(text[at : at + self.width] for at in range(0, len(text), self.stride))

    def read(self, rows: Iterable[str], mark: str = "#") -> int:
        """The cells at which `rows` hold `mark`."""
        digits = "".join("1" if char == mark else "0" for char in " ".join(rows))
        return int(digits[::-1], 2)


@lru_cache(maxsize=1024)  # a search asks about the same regions again and again
def surround(frame: Frame, region: int) -> int:
    """The cells beside a region and outside it."""
    return frame.beside(region) & ~region


@lru_cache(maxsize=16)
def frame_of(width: int, height: int) -> Frame:
    return Frame(width, height)
