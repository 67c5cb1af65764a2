"""Packs, books, covers and worksheets as PDF. The designs in `designs/` say how they look."""
