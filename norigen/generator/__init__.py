"""Making puzzles: plant a solution, grow regions, reshape them until the ladder finishes."""
