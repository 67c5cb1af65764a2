"""One typed model for each table that a user writes. Flags and arguments go through them too."""
