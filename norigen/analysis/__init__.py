"""Proving and grading a grid, finding what a sketch forces, and repairing a grid."""
