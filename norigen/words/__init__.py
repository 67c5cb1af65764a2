"""Everything that a solver reads, as gettext messages."""
