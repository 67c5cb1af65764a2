"""One geometry of a board, drawn as text, SVG, PNG and PDF."""
