"""Splits, merges and moves of stored families."""
