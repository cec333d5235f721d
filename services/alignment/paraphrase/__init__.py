"""Rewording: whether one text restates another, by structure and by words."""
