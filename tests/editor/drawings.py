"""Grids in the form that the editor's calls take."""

from norigen import Grid


def drawing(*rows):
    regions = [None if label == "." else ord(label) - ord("A") for row in rows for label in row]
    return {"width": len(rows[0]), "height": len(rows), "regions": regions}


def of_grid(grid):
    return {"width": grid.width, "height": grid.height, "regions": list(sum(grid.regions, ()))}


def grid_of(drawn):
    regions, width = drawn["regions"], drawn["width"]
    return Grid([regions[at : at + width] for at in range(0, len(regions), width)])
