"""The setter's editor: a page, and the local server that answers it from the library."""
