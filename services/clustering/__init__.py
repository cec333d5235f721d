"""Groups of near-duplicate texts."""
