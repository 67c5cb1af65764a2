"""What the styles measure in a region."""

from norigen.core.frame import Frame


def corners(frame: Frame, mask: int) -> int:
    """How many corners its outline has: four for a rectangle."""
    edges = mask ^ mask << 1
    return (edges ^ edges << frame.stride).bit_count()


def wide(frame: Frame, mask: int) -> int:
    """The cells that lie in a 2x2 within it."""
    across = mask & mask >> 1
    left = across & across >> frame.stride
    left |= left << frame.stride
    return left | left << 1
