"""The library: the same jobs as the commands, as functions that neither print nor exit."""
