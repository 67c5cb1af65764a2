"""The smallest grids that can hold each level and style. Smaller ones are refused at once."""

# The grid's longer side must reach this.
LEAST_SIDE_FOR_LEVEL = {1: 4, 2: 5, 3: 5, 4: 5, 5: 5}

LEAST_CELLS_FOR_STYLE = {"natural": 16, "blocks": 25, "rooms": 25, "winding": 25}


def room_size(cells: int) -> int:
    """The least cells of the large region in the style `rooms`: a fifth, up to a 15x15's."""
    return min(45, -(-cells // 5))
