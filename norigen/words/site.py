"""The daily site."""
