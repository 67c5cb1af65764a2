"""The ladder of human techniques: steps, hints and grades."""
