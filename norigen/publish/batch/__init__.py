"""A recipe's puzzles in a folder: made, brought up to date, and replaced."""
