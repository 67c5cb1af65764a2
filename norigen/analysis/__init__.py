"""A grid proved and graded, the steps that solve it, and its repair."""
