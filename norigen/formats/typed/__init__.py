"""Grids typed by hand: rows of labels, among titles, rulers and prose."""
