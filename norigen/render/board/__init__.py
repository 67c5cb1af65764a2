"""One geometry of a board, as text, SVG and PNG."""
