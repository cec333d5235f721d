"""Editions in the store."""
