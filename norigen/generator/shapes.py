"""Measures of a set of cells, for the costs of shapes."""

from norigen.core.frame import Frame


def corners(frame: Frame, mask: int) -> int:
    """How many corners its outline has: four for a rectangle."""
    edges = mask ^ mask << 1
    return (edges ^ edges << frame.stride).bit_count()


def beside_three(frame: Frame, mask: int) -> int:
    """The cells with three or four neighbours in it."""
    east, west, south, north = mask << 1, mask >> 1, mask << frame.stride, mask >> frame.stride
    return east & west & (south | north) | south & north & (east | west)


def wide(frame: Frame, mask: int) -> int:
    """The cells that lie in a 2x2 within it."""
    across = mask & mask >> 1
    left = across & across >> frame.stride
    left |= left << frame.stride
    return left | left << 1
