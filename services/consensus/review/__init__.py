"""Reading and correcting a stored edition."""
