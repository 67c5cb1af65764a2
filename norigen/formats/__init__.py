"""Reading and writing grids, one module a format."""
