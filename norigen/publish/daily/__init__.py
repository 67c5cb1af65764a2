"""The daily archive, and its site."""
