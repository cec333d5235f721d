"""Versions of a passage in parallel columns."""
