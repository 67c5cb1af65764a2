"""Making puzzles: plant a solution, grow regions, reshape them until the ladder finishes."""

# Raise this whenever any seed's output changes. tests/generator/test_pins.py notices.
GENERATOR_VERSION = 3
