"""From results to files for people and for other programs."""
