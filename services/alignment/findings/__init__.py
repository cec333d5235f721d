"""The stored results of `find`, and their reviews."""
