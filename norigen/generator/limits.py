"""The smallest grids that can hold each level and style. Smaller ones are refused at once."""

# The grid's longer side must reach this.
LEAST_SIDE_FOR_LEVEL = {1: 4, 2: 4, 3: 4, 4: 4, 5: 4}

LEAST_CELLS_FOR_STYLE = {"natural": 16, "blocks": 16, "rooms": 16, "winding": 16}
