"""Lengths and sizes of paper, in points."""

INCH = 72.0
MM = INCH / 25.4

PAPERS = {
    "a4": (210 * MM, 297 * MM),
    "a5": (148 * MM, 210 * MM),
    "letter": (8.5 * INCH, 11 * INCH),
}
