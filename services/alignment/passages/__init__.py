"""Parallel passages: `compare` and `find`."""
