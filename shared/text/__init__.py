"""Folding: what counts as the same letter."""
