"""Packs and books as PDF."""
