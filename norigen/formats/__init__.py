"""Reading and writing grids, with one module for each format."""
