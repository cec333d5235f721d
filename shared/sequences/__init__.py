"""Seeds, chains and extension over folded letters."""
