"""Work that lasts on disk: sets, the daily archive and its site."""
