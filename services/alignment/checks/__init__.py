"""Checks as people review them: reports, kept checks and dismissals."""
