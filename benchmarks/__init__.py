"""Timings and quality figures, run by hand from the project's folder."""
