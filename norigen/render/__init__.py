"""Drawings of a board, for terminals, pictures, paper and browsers."""
