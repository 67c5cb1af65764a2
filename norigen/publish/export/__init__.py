"""A folder of files for other programs, with an index that lists every one of them."""
