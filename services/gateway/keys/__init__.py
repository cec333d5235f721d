"""Keys: making them, and checking them on each call."""
