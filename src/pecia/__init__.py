"""Find where texts reuse one another, and rebuild the best text from its copies."""
