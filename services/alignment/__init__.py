"""Parallel passages, word links and rewording."""
