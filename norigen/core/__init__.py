"""Grids, boards, the rules, symmetry, randomness and errors."""
