"""Stored matches, families and reviews."""
