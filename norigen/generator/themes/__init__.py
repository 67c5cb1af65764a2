"""Themes: the styles of regions, symmetric grids, and motifs."""
