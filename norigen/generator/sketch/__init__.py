"""Puzzles around the regions that a setter has drawn."""
